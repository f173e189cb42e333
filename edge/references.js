// Reads a reference as people type it. When it could mean two things, it is refused.
import { bare, exact, key, nearest } from "./names.js";
import { Problem, own } from "./store.js";

/** @typedef {import("./store.js").Table} Table */
/** No book is the corpus, no chapter is a book, no first verse is a chapter, and a last verse makes a range.
 * @typedef {{book?: string, chapter?: number, first?: number, last?: number}} Reference */

export const MOST_CHARACTERS = 200;

const CANONICAL = /^([1-3]?[a-z]{2,3})\.(\d+)(?:\.(\d+))?$/;
const QUARTET = /^127\.(\d{1,3})\.(\d{1,3})\.(\d{1,3})$/;
const LIKE_A_QUARTET = /^(?:127\.|\d+(?:\.\d+){3,}$)/;
const ORDINAL_FIRST = /^(?:the )?(\d+)(?:st|nd|rd|th) (?:chapter of (.+)|(psalm))$/;
/** @type {[RegExp, string][]} */
const REWORDINGS = [
  [/[ .,;:!?)]+$/g, ""],
  [/(?:through|thru|to)/g, "-"],
  [/(?:and|&)/g, ","],
  [/[ ,]*(?:verses?|ver|vss?|vv?)\.?/g, ":"],
  [/(\d) ?[a-e](?![a-z0-9])/g, "$1"],
  [/ ?([-,]) ?/g, "$1"],
  [/[ :./]+/g, ":"],
];
const SPAN = /^(?:(\d+):)?(\d+)(?:-(?:(\d+):)?(\d+))?$/;

/** @param {Reference} reference */
export function format({ book, chapter, first, last }) {
  const ref = [book, chapter, first].filter((part) => part !== undefined).join(".");
  return last === undefined || last === first ? ref : `${ref}-${last}`;
}

/** @param {string} text */
export const tooLong = (text) => text.length > 2 * MOST_CHARACTERS || [...text].length > MOST_CHARACTERS;

/** @param {string} given @param {Table} canon @param {Table} outline @returns {Reference} */
export function parse(given, canon, outline) {
  if (tooLong(given)) throw new Problem("too_long");
  const canonical = CANONICAL.exec(given);
  if (canonical && own(canon.books, canonical[1])) {
    return { book: canonical[1], chapter: number(canonical[2]), first: canonical[3] ? number(canonical[3]) : undefined };
  }
  const tidied = tidy(given);
  if (LIKE_A_QUARTET.test(tidied)) return parseQuartet(tidied, canon);
  const text = tidied.replace(ORDINAL_FIRST, "$2$3 $1");
  const cuts = [...text.matchAll(/\d+/g)].map((digits) => digits.index).filter(Boolean);
  const name = text.slice(0, cuts[0]);
  const numbers = text.slice(name.length);
  // Superscripts and fractions would run into the number before them.
  if (!/\p{L}/u.test(name) || /\p{No}/u.test(given)) throw new Problem("unreadable", { input: given });
  // In some languages a book's name has its number inside or at the end.
  const longer = cuts.length > 1 && own(outline.names, key(text.slice(0, cuts[1])));
  if (longer) return passage(longer, text.slice(cuts[1]), given, canon);
  const book = exact(name, canon, outline) ?? exact(bare(name), canon, outline);
  if (book) return passage(book, numbers.replaceAll(name, ""), given, canon);
  if (!numbers) throw new Problem("unreadable", { input: given });
  return guess(name, numbers, given, canon, outline);
}

/** @param {string} text @param {Table} canon @returns {Reference} */
export function parseQuartet(text, canon) {
  const parts = QUARTET.exec(text)?.slice(1).map(Number);
  if (!parts || Math.max(...parts) > 255) throw new Problem("quartet");
  const [ordinal, chapter, verse] = parts;
  if (!ordinal && !chapter && verse === 1) return {};
  const book = byOrdinal(ordinal, text, canon);
  return chapter ? { book, chapter, first: verse || undefined } : { book };
}

/** @param {string} given @param {Table} canon @param {Table} outline @returns {string} */
export function parseBook(given, canon, outline) {
  if (tooLong(given)) throw new Problem("too_long");
  if (own(canon.books, given)) return given;
  const text = tidy(given);
  if (/^\d+$/.test(text)) return byOrdinal(number(text), given, canon);
  const named = LIKE_A_QUARTET.test(text) ? parseQuartet(text, canon).book : exact(text, canon, outline);
  const book = named ?? exact(bare(text), canon, outline);
  if (book) return book;
  const numbered = own(canon.numbered, key(text));
  if (numbered) throw new Problem("which_book", { input: given, suggestion: numbered[0] });
  throw new Problem("no_book", { input: given, suggestion: nearest(key(text), canon) });
}

/** @param {string} given */
const tidy = (given) =>
  given
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{Cf}/gu, "")
    .replace(/[\p{Pd}−~]+/gu, "-")
    .replace(/[\p{Z}\t\n\r+_]+/gu, " ")
    .replace(/^ | $/g, "");

/** Any number over 255 is out of range. The cap keeps the arithmetic exact. @param {string} digits */
const number = (digits) => Math.min(Number(digits), 9999);

/** @param {number} ordinal @param {string} given @param {Table} canon */
function byOrdinal(ordinal, given, canon) {
  const book = Object.keys(canon.books)[ordinal - 1];
  if (!book) throw new Problem("no_book", { input: given });
  return book;
}

/** @param {string} book @param {string} typed @param {string} input @param {Table} canon @returns {Reference} */
function passage(book, typed, input, canon) {
  const single = canon.oneChapter.includes(book);
  if (!typed) {
    if (single) return { book, chapter: 1 };
    throw new Problem("no_chapter", { input, suggestion: `${book}.1` });
  }
  const numbers = REWORDINGS.reduce((text, [pattern, words]) => text.replace(pattern, words), typed);
  const spans = numbers.split(/[,;]:?/).map((part) => SPAN.exec(part)?.slice(1) ?? []);
  if (spans.some((span) => !span.length)) throw new Problem("unreadable", { input });
  const [opening, start, closing, end] = spans[0];
  if (!opening && !(single && numbers !== "1")) {
    if (spans.length > 1 || closing || (end && number(end) !== number(start))) {
      // "3,16" is a verse in much of Europe, and two chapters elsewhere.
      const verse = spans.length === 2 && !end ? `.${number(spans[1][1])}` : "";
      throw new Problem("chapters", { input, suggestion: `${book}.${number(start)}${verse}` });
    }
    return { book, chapter: number(start) };
  }
  const chapter = number(opening ?? "1");
  const first = number(start);
  let last = first - 1;
  for (const [opening, start, closing, end] of spans) {
    const suggestion = format({ book, chapter, first, last: Math.max(first, last) });
    if ([opening, closing].some((other) => other && number(other) !== chapter)) {
      throw new Problem("chapters", { input, suggestion });
    }
    if (number(start) !== last + 1) throw new Problem("list", { input, suggestion });
    last = number(end ?? start);
    if (last < number(start)) {
      throw new Problem("backwards", { input, suggestion: format({ book, chapter, first: last, last: number(start) }) });
    }
  }
  return { book, chapter, first, last: spans.length > 1 || end ? last : undefined };
}

/** For a name that is no book's.
 *
 * With its number left off, a whole chapter is the first book's that has it, as people mean by "Corinthians 13".
 * Verses are given only if just one of the books has them. The rest is refused, with a suggestion.
 * @param {string} name @param {string} numbers @param {string} given @param {Table} canon @param {Table} outline */
function guess(name, numbers, given, canon, outline) {
  const numbered = own(canon.numbered, bare(name));
  /** @type {string[]} */
  const books = numbered ?? [nearest(bare(name), canon)].filter(Boolean);
  /** @type {Reference[]} */
  let readings;
  try {
    readings = books.map((book) => passage(book, numbers, given, canon));
  } catch {
    readings = books.map((book) => ({ book }));
  }
  const possible = readings.filter(
    ({ book, chapter, first, last }) => (last || first || 1) <= outline.chapters[`${book}.${chapter}`]?.[0],
  );
  const settled = possible.length === 1 || (possible.length && possible[0].first === undefined);
  if (numbered && settled && books.every((book) => outline.books[book])) return possible[0];
  const suggestion = readings.length ? format(possible[0] ?? readings[0]) : undefined;
  throw new Problem(numbered ? "which_book" : "no_book", { input: name.replace(/^ | $/g, ""), suggestion });
}
