// Finds the name of a book just before a number.

/** A list for each fact, as that compresses best. A book's `names` have `|` between them, and start with the English one
 * and the edition's own. Its `lastVerses` have a character for each chapter, which is as far after "0" as its last verse.
 * @typedef {Record<"ids" | "names" | "lastVerses" | "oneChapter", string[]>} Books */
/** @typedef {{id: string, lastVerses: string, oneChapter: boolean}} Book */
/** How the edition's language writes around a name: patterns for "chapter" and "verse", further places where a name
 * may start, and the keys of the names that are also everyday words.
 * @typedef {Record<"chapter" | "verse" | "starts" | "everyday", string>} Prose */
/** `start` is its place in the text, and `full` says that it is no abbreviation.
 * @typedef {{book: Book, full: boolean, key: string, written: string, start: number}} Name */

const MAX_NAME_LENGTH = 48;

/** Unlike the API's key, it keeps the spaces between words, or "is a 3:1 ratio" would cite Isaiah. @param {string} name */
function keyOf(name) {
  const key = name.normalize("NFKD").toLowerCase().replace(/[\s.'’-]+/g, " ").trim().replace(/^(\d) /, "$1");
  const bare = key.replace(/[\u0300-\u036f\u0591-\u05c7\u064b-\u0655]/g, "");
  // In a very short name the accent matters: Portuguese has Jó for Job and Jo for John.
  return bare.length > 2 ? bare : key;
}

/** Gives a function that finds the longest name which ends at `end`, and starts no sooner than `from`.
 * @param {Books} books @param {string[][]} ordinals @param {Prose} prose
 * @returns {(text: string, from: number, end: number) => Name | undefined} */
export function nameFinder(books, ordinals, prose) {
  const chapterWord = new RegExp(`[》」]?第?$|,? (?:${prose.chapter})\\.? $`, "iu");
  // Chinese has no spaces, so there a name may start anywhere.
  const starts = new RegExp(String.raw`(?<![\p{L}\p{M}\d])[\p{L}\d]|\p{sc=Han}(?=\p{sc=Han})${prose.starts}`, "gu");
  /** @type {Map<string, {book: Book, full: boolean, key: string}>} */
  const known = new Map();
  for (const [n, id] of books.ids.entries()) {
    const book = { id, lastVerses: books.lastVerses[n], oneChapter: books.oneChapter.includes(id) };
    books.names[n].split("|").forEach((name, place) => {
      const key = keyOf(name);
      const spelt = (ordinals[Number(key[0]) - 1] ?? []).map((word) => keyOf(`${word} ${key.slice(1)}`));
      for (const each of [key, ...spelt]) if (!known.has(each)) known.set(each, { book, full: place < 2, key });
    });
  }
  return (text, from, end) => {
    const offset = Math.max(from, end - MAX_NAME_LENGTH);
    const before = text.slice(offset, end).replace(chapterWord, "");
    if (!/[\p{L}\p{M}]\.?\s*$/u.test(before)) return undefined;
    for (const { index } of before.matchAll(starts)) {
      const written = before.slice(index).trimEnd();
      const found = known.get(keyOf(written));
      // In English, "1. John 3:16" is the first item of a list.
      const isEnumerated = found && /^\d\.\s+John/i.test(written);
      if (found && !isEnumerated) return { ...found, written, start: offset + index - Number(/[《「]/.test(before[index - 1])) };
    }
    return undefined;
  };
}
