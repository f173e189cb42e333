// The same passage in other editions, which may number it differently. It is worked out here, so no host learns what is asked.
import * as addresses from "../../edge/addresses.js";
import { fromRef } from "../../edge/references/written-spans.js";
import { parallelsOf } from "../../generator/features/parallel/lining-up.js";
import { cached } from "./cached.js";
import { editionsOf, file, here, isLibrary, pageOf, siteFile } from "./site.js";

/** @import { Chapter, Counterpart } from "../../edge/schemas.js" */

const numberingTable = cached(() => siteFile(addresses.NUMBERING_TABLE));
const listOf = cached((book, ...wanted) => editionsOf(book, wanted));

/** A chapter's document, which is a file on every host. It takes the chapter's ref and the edition. */
export const chapterOf = cached(async (chapter, source) => /** @type {Chapter} */ (await file(addresses.chapter(chapter), source)));

/** By edition. It is empty if `source` has no such book.
 * @param {string} ref a chapter, or verses of one @param {string[]} wanted @returns {Promise<Map<string, Counterpart>>} */
export async function counterpartsOf(ref, wanted, source = here) {
  const span = fromRef(ref);
  const editions = (/** @type {string} */ book) => listOf(book, ...(isLibrary ? [source, ...wanted] : []));
  const [table] = await Promise.all([numberingTable(), editions(span.book)]);
  const found = await parallelsOf({ ...span, source }, table, editions);
  return new Map(found?.map((counterpart) => [counterpart.source, counterpart]));
}

/** Cuts a canonical passage at the ends of its chapters. A missing `first` or `last` is the chapter's own.
 * @param {string} passage such as ps.9-10, ps.22.1-3 or 1sm.20.42-21.1, or several with commas between
 * @returns {{chapter: string, first?: number, last?: number}[]} */
export function partsOf(passage) {
  const spans = passage.split(",").map(fromRef);
  return spans.flatMap(({ book, chapter, lastChapter, first, last }) =>
    Array.from({ length: lastChapter - chapter + 1 }, (_, n) => ({
      chapter: `${book}.${chapter + n}`,
      first: n === 0 ? first : undefined,
      last: chapter + n === lastChapter ? last : undefined,
    })),
  );
}

/** The page where a passage starts, with its verses marked. @param {string} passage @param {string} source */
export function pageOfPassage(passage, source) {
  const [{ chapter, first, last }] = partsOf(passage);
  return pageOf(first ? `${chapter}.${first}${last && last > first ? `-${last}` : ""}` : chapter, source);
}

/** @param {string | null | undefined} passage @param {string} source */
export async function versesOf(passage, source) {
  const parts = (passage ? partsOf(passage) : []).map(async ({ chapter, first = 1, last = Infinity }) =>
    (await chapterOf(chapter, source)).verses.filter(({ verse }) => first <= verse && verse <= last),
  );
  return (await Promise.all(parts)).flat();
}
