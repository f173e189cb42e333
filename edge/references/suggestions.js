// A problem suggests only what the edition has.
import { ends } from "./spans.js";
import { Problem } from "../store.js";
import { fromRef } from "./written-spans.js";

/** @import { SourceTable } from "../schemas.js" */

/** @param {import("./spans.js").Span} span @param {SourceTable} outline */
export function isReal(span, { books, chapters }) {
  if (span.chapter === undefined) return Boolean(books[span.book]);
  return ends(span).every(({ book, chapter, first = 1, last = first }) => first > 0 && last <= chapters[`${book}.${chapter}`]?.last);
}

/** @param {string} ref a canonical list @param {SourceTable} outline */
export const ifReal = (ref, outline) => (ref.split(",").every((each) => isReal(fromRef(each), outline)) ? ref : undefined);

/** What `read` gives. @template T @param {SourceTable} outline @param {() => T} read */
export function withRealSuggestion(outline, read) {
  try {
    return read();
  } catch (problem) {
    if (problem instanceof Problem && problem.values.suggestion) problem.values.suggestion = ifReal(String(problem.values.suggestion), outline);
    throw problem;
  }
}
