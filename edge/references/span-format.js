// A span's canonical form. It is apart from spans.js, as /embed.js needs this alone.

/** @import { Span } from "./spans.js" */

/** @param {Span} span */
export const format = (span) => `${span.book}.${numbers(span, ".")}`;

/** Such as 5-7, 3:16-18 or 52:13-53:12. @param {Span} span @param {string} beforeVerse */
export function numbers({ chapter, lastChapter, first, last }, beforeVerse) {
  const start = first === undefined ? `${chapter}` : `${chapter}${beforeVerse}${first}`;
  if (chapter === lastChapter) return first === last ? start : `${start}-${last}`;
  return `${start}-${lastChapter}${last === undefined ? "" : beforeVerse + last}`;
}
