// A run of verses or chapters within one book.
import { format, numbers } from "./span-format.js";

/** @import { Reference } from "./references.js" */

/** From `chapter`:`first` to `lastChapter`:`last`. Whole chapters have neither verse.
 * @typedef {{book: string, chapter: number, lastChapter: number, first?: number, last?: number}} Span */

export { format, numbers };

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
