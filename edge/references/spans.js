// A run of verses or chapters within one book.

/** @import { Reference } from "./references.js" */

/** From `chapter`:`first` to `lastChapter`:`last`. Whole chapters have neither verse.
 * @typedef {{book: string, chapter: number, lastChapter: number, first?: number, last?: number}} Span */

/** @param {Span} span */
export const format = (span) => `${span.book}.${numbers(span, ".")}`;

/** Such as 5-7, 3:16-18 or 52:13-53:12. @param {Span} span @param {string} beforeVerse */
export function numbers({ chapter, lastChapter, first, last }, beforeVerse) {
  const start = first === undefined ? `${chapter}` : `${chapter}${beforeVerse}${first}`;
  if (chapter === lastChapter) return first === last ? start : `${start}-${last}`;
  return `${start}-${lastChapter}${last === undefined ? "" : beforeVerse + last}`;
}

/** @param {Span} span */
export const isRange = ({ chapter, lastChapter, first, last }) => chapter !== lastChapter || first !== last;

/** @param {Span} span */
export const isBackwards = ({ chapter, lastChapter, first = 0, last = 0 }) => (lastChapter - chapter || last - first) < 0;

/** The canonical form of a list. @param {Span[]} spans */
export const join = (spans) => spans.map(format).join(",");

/** What must exist for the span to exist. @param {Span} span @returns {Reference[]} */
export function ends({ book, chapter, lastChapter, first, last }) {
  if (chapter === lastChapter) return [{ book, chapter, first, last: last === first ? undefined : last }];
  return [
    { book, chapter, first },
    { book, chapter: lastChapter, first: last },
  ];
}
