// Finds the name of a book just before a number.

/** `names` has `|` between them, and starts with the English name and the edition's own. `lastVerses` has
 * a character for each chapter, which is as far after "0" as its last verse. A list of numbers would add 600 bytes.
 * @typedef {{id: string, names: string, lastVerses: string, oneChapter?: boolean}} Book */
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
 * @param {Book[]} books @param {string[][]} ordinals
 * @returns {(text: string, from: number, end: number) => Name | undefined} */
export function nameFinder(books, ordinals) {
  /** @type {Map<string, {book: Book, full: boolean, key: string}>} */
  const known = new Map();
  for (const book of books) {
    book.names.split("|").forEach((name, place) => {
      const key = keyOf(name);
      const spelt = (ordinals[Number(key[0]) - 1] ?? []).map((word) => keyOf(`${word} ${key.slice(1)}`));
      for (const each of [key, ...spelt]) if (!known.has(each)) known.set(each, { book, full: place < 2, key });
    });
  }
  return (text, from, end) => {
    const offset = Math.max(from, end - MAX_NAME_LENGTH);
    const before = text.slice(offset, end);
    if (!/[\p{L}\p{M}]\.?\s*$/u.test(before)) return undefined;
    // Chinese has no spaces, so there a name may start anywhere. One character is too little to go by, though.
    for (const { index } of before.matchAll(/(?<![\p{L}\p{M}\d])[\p{L}\d]|\p{sc=Han}(?=\p{sc=Han})/gu)) {
      const written = before.slice(index).trimEnd();
      const found = known.get(keyOf(written));
      // In English, "1. John 3:16" is the first item of a list.
      const isEnumerated = found && /^\d\.\s+John/i.test(written);
      if (found && !isEnumerated) return { ...found, written, start: offset + index };
    }
    return undefined;
  };
}
