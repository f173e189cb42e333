// A search whose query is a reference.
import * as passages from "../../../../edge/passages.js";
import { compiled } from "../../../../edge/patterns.js";
import { join } from "../../../../edge/references/spans.js";
import { unlessRefused } from "../../../../edge/store.js";

/** @import { PublishedSource } from "../../../../edge/scripture.js" */
/** @import { Findings, Narrowing } from "../routes.js" */

/** Nothing if the query is not a reference. A translation that the site lacks is listed in `unmatched`.
 * @param {PublishedSource} asked @param {string} query @param {Narrowing} narrowing
 * @returns {Promise<Findings | undefined>} */
export async function byReference(asked, query, { books, offset, limit }) {
  if (!compiled(asked.site.grammar.numbered).test(query.toLowerCase())) return;
  const citation = await unlessRefused(passages.read(asked, query));
  if (!citation) return;
  const { source, cited, translation } = citation;
  const found = (await unlessRefused(passages.document(source, cited)))?.passages ?? [];
  // A named edition may have books that this one lacks.
  const narrowed = books.length < Object.keys(asked.outline.books).length;
  const verses = found.flatMap((passage) => passage.verses).filter((verse) => !narrowed || books.includes(verse.book.id));
  return {
    source: source.id,
    mode: "reference",
    ref: join(cited),
    total: verses.length,
    hits: verses.slice(offset, offset + limit).map((verse) => ({ ...verse, score: 0, matched: [], marks: [] })),
    words: [],
    unmatched: translation && !translation.source ? [translation.name] : [],
  };
}
