// Finds the page that a loosely written address means, such as /foundation/john/3/16.
import * as addresses from "./addresses.js";
import { matchWhole } from "./patterns.js";
import { optional, parseBook } from "./references/references.js";
import { PublishedSource } from "./scripture.js";
import { Problem } from "./store.js";

/** @import { Call } from "./router.js" */

const LOOSE_PAGE =
  `${addresses.FOUNDATION}(?:/(?<book>[^/]+?)(?:/(?<chapter>[0-9]{1,3})` +
  "(?:[/:.]v?(?<first>[0-9]{1,3})(?:-(?<last>[0-9]{1,3}))?)?)?)?(?:\\.html)?";

/** Undefined unless the address is clear and the edition has what it names. @param {Call} call */
export async function meantPage(call) {
  const parts = matchWhole(LOOSE_PAGE, call.path.toLowerCase());
  if (!parts) return undefined;
  if (!parts.book) return addresses.FOUNDATION;
  const [chapter, first, last] = [parts.chapter, parts.first, parts.last].map(optional);
  if ([chapter, first, last].includes(0) || (first && last && last < first)) return undefined;
  const source = await PublishedSource.open(call.store, call.source);
  try {
    const book = parseBook(parts.book.replace(/[-_]/g, " "), call.site, source.outline);
    source.check({ book, chapter, first, last });
    if (!chapter) return addresses.bookPage(book);
    return addresses.chapterPage(book, chapter) + (first ? addresses.anchor(last ? `${first}-${last}` : first) : "");
  } catch (error) {
    if (error instanceof Problem) return undefined;
    throw error;
  }
}
