// Spans from their canonical form, and lists of them as they are printed.
import { numbers } from "./span-format.js";

/** @import { Span } from "./spans.js" */

/** The span whose canonical form this is. @param {string} ref @returns {Span} */
export function fromRef(ref) {
  const [[book, ...start], closing] = ref.split("-").map((part) => part.split("."));
  const end = closing ?? start.slice(-1);
  const [chapter, first] = start.map(Number);
  if (first === undefined) return { book, chapter, lastChapter: Number(end[0]) };
  return { book, chapter, lastChapter: end.length > 1 ? Number(end[0]) : chapter, first, last: Number(end.at(-1)) };
}

/** With no book or chapter said twice: "Psalm 72:1-7, 18-19". @param {Span[]} spans @param {(book: string) => string} nameOf */
export function label(spans, nameOf) {
  const parts = spans.map((span, n) => {
    const before = spans[n - 1];
    const all = numbers(span, ":");
    // A chapter alone would be read as a verse of the chapter before it.
    if (before?.book !== span.book || (before.first && !span.first)) {
      const chapters = new Set(spans.filter(({ book }) => book === span.book).flatMap((each) => [each.chapter, each.lastChapter]));
      const name = nameOf(span.book) === "Psalms" && chapters.size === 1 ? "Psalm" : nameOf(span.book);
      return `${before ? "; " : ""}${name} ${all}`;
    }
    return before.first && before.lastChapter === span.chapter ? `, ${all.slice(all.indexOf(":") + 1)}` : `; ${all}`;
  });
  return parts.join("");
}
