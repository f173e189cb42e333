// The documents that hold scripture. generator/protocol/documents.py is the twin, and gives the same bytes.
import * as addresses from "./addresses.js";

/** @import { BookHead, Chapter, Passage, Verse } from "./schemas.js" */

/** Where a chapter is. `home` is the URL of the source's home page, with its closing slash.
 * @typedef {{source: string, home: string, book: BookHead, n: number}} ChapterPlace */

/** @param {ChapterPlace} place @param {number} n @param {string} text @param {string} sha256 @returns {Verse} */
export function verse({ source, home, book, n: chapter }, n, text, sha256) {
  return {
    ref: `${book.id}.${chapter}.${n}`,
    display: `${book.name} ${chapter}:${n}`,
    book,
    chapter,
    verse: n,
    text,
    source,
    sha256,
    quartet: addresses.quartet(book.ordinal, chapter, n),
    url: home + addresses.chapterPage(book.id, chapter) + addresses.anchor(n),
  };
}

/** The verses of a chapter from `first` to `last`, or all of them.
 * @param {Chapter} chapter @param {number} [first] @param {number} [last] @returns {Passage} */
export function passage(chapter, first, last) {
  let { ref, display, quartet, verses, missing = [] } = chapter;
  if (first && last) {
    verses = verses.filter(({ verse }) => first <= verse && verse <= last);
    missing = missing.filter((n) => first <= n && n <= last);
    const numbers = first === last ? first : `${first}-${last}`;
    [ref, display, quartet] = [`${ref}.${numbers}`, `${display}:${numbers}`, verses[0].quartet];
  }
  const document = { ref, display, quartet, source: chapter.source, count: verses.length, verses };
  return missing.length ? { ...document, missing } : document;
}
