// Reads a reference as people type it. When it could mean two things, it is refused.
import { bare, exact, find, key, known, nearest } from "./book-names.js";
import { allMatches, compiled, matchWhole, rewrite, splitAt } from "../patterns.js";
import { plainForm } from "./plain-form.js";
import { Problem, ownProperty } from "../store.js";
import { withRealSuggestion } from "./suggestions.js";

/** @import { CanonTable, SourceTable } from "../schemas.js" */

/** No book is the corpus, no chapter is a book, no first verse is a chapter, and a last verse makes a range.
 * @typedef {{book?: string, chapter?: number, first?: number, last?: number}} Reference */

/** The numbers of "3:16-3:18" in turn. @typedef {{opening?: number, start: number, closing?: number, end?: number}} Span */

/** @param {Reference} reference */
export function format({ book, chapter, first, last }) {
  const ref = [book, chapter, first].filter((part) => part !== undefined).join(".");
  return last === undefined || last === first ? ref : `${ref}-${last}`;
}

/** @param {string} text @param {CanonTable} canon */
export const tooLong = (text, { limits }) => text.length > 2 * limits.characters || [...text].length > limits.characters;

/** @param {string} given @param {CanonTable} canon @param {SourceTable} outline @returns {Reference} */
export function parse(given, canon, outline) {
  if (tooLong(given, canon)) throw new Problem("too_long");
  const canonical = matchWhole(canon.grammar.canonical, given);
  if (canonical && ownProperty(canon.books, canonical.book)) {
    const book = known(canonical.book, canon, outline);
    return { book, chapter: number(canonical.chapter), first: optional(canonical.verse) };
  }
  return withRealSuggestion(outline, () => parsePlain(plain(given, canon, outline), given, canon, outline));
}

/** @param {string} given @param {CanonTable} canon @param {SourceTable} outline */
export function plain(given, canon, outline) {
  return matchWhole(canon.grammar.alreadyPlain, given) ? given.toLowerCase() : plainForm(tidy(given, canon), canon, outline);
}

/** `tidied` is all or part of what `plain` gave. A problem quotes `given`.
 * @param {string} tidied @param {string} given @param {CanonTable} canon @param {SourceTable} outline @returns {Reference} */
export function parsePlain(tidied, given, canon, outline) {
  const { grammar } = canon;
  if (matchWhole(grammar.likeAQuartet, tidied)) return parseQuartet(tidied, canon);
  const ordinalFirst = matchWhole(grammar.ordinalFirst, tidied);
  const text = ordinalFirst ? `${ordinalFirst.name ?? "psalm"} ${ordinalFirst.chapter}` : tidied;
  const cuts = allMatches(/\d+/g, text).map((digits) => digits.index).filter(Boolean);
  const name = text.slice(0, cuts[0]);
  const numbers = text.slice(name.length);
  // Superscripts and fractions would run into the number before them.
  if (!/\p{L}/u.test(name) || /\p{No}/u.test(given)) throw new Problem("unreadable", { input: given });
  // In some languages a book's name has its number inside or at the end.
  const longer = cuts.length > 1 && ownProperty(outline.names, key(text.slice(0, cuts[1])));
  if (longer) return passage(longer, text.slice(cuts[1]), given, canon);
  // Psalm 151 is a book of its own in an edition that has that book.
  const end = cuts[1] ?? text.length;
  if (/^ps(alms?)?151$/.test(key(text.slice(0, end))) && outline.books.aps) return passage("aps", text.slice(end), given, canon);
  const book = find(name, numbers, canon, outline) ?? oneChapterBook(name, canon, outline);
  if (book) {
    const reference = passage(known(book, canon, outline), numbers.replaceAll(name, ""), given, canon);
    // A book that is named again is followed by a chapter: "Genesis 1:1, Genesis 2" does not end at verse 2.
    const endsInChapter = numbers.includes(name) && /^[\d ,-]+$/.test(numbers.slice(numbers.lastIndexOf(name) + name.length));
    if (endsInChapter && reference.first !== undefined && !canon.oneChapter.includes(book)) throw new Problem("chapters", { input: given });
    return reference;
  }
  if (!numbers) throw new Problem("unreadable", { input: given });
  return guess(name, numbers, given, canon, outline);
}

/** Only such a book may go straight on to a verse: "Jude, verse 7".
 * @param {string} name @param {CanonTable} canon @param {SourceTable} outline */
function oneChapterBook(name, canon, outline) {
  const book = exact(name.replace(compiled(canon.grammar.verseAfterName), ""), canon, outline);
  return book && canon.oneChapter.includes(book) ? book : undefined;
}

/** @param {string} text @param {CanonTable} canon @returns {Reference} */
export function parseQuartet(text, canon) {
  const found = matchWhole(canon.grammar.quartet, text);
  if (!found || Math.max(...Object.values(found).map(Number)) > canon.limits.number) throw new Problem("quartet");
  const [ordinal, chapter, verse] = [found.ordinal, found.chapter, found.verse].map(Number);
  if (!ordinal && !chapter && verse === 1) return {};
  const book = byOrdinal(ordinal, text, canon);
  return chapter ? { book, chapter, first: verse || undefined } : { book };
}

/** @param {string} given @param {CanonTable} canon @param {SourceTable} outline @returns {string} */
export function parseBook(given, canon, outline) {
  if (tooLong(given, canon)) throw new Problem("too_long");
  if (ownProperty(canon.books, given)) return known(given, canon, outline);
  const text = tidy(given, canon);
  if (/^\d+$/.test(text)) return byOrdinal(number(text), given, canon);
  const named = matchWhole(canon.grammar.likeAQuartet, text) ? parseQuartet(text, canon).book : exact(text, canon, outline);
  const book = named ?? find(text, "", canon, outline);
  if (book) return known(book, canon, outline);
  const numbered = ownProperty(canon.numbered, key(text));
  if (numbered) throw new Problem("which_book", { input: given, suggestion: numbered[0] });
  throw new Problem("no_book", { input: given, suggestion: nearest(key(text), canon, outline) });
}

/** @param {string} given @param {CanonTable} canon */
const tidy = (given, canon) => rewrite(rewrite(given, canon.grammar.codes).normalize("NFKD").toLowerCase(), canon.grammar.tidying);

/** Any number over 255 is out of range. The cap keeps the arithmetic exact. @param {string} digits */
export const number = (digits) => Math.min(Number(digits), 9999);

/** @param {string} [digits] */
export const optional = (digits) => (digits ? number(digits) : undefined);

/** @param {number} ordinal @param {string} given @param {CanonTable} canon */
function byOrdinal(ordinal, given, canon) {
  const book = Object.keys(canon.books).find((id) => canon.books[id].ordinal === ordinal);
  if (!book) throw new Problem("no_book", { input: given });
  return book;
}

/** @param {string} numbers @param {string} input @param {CanonTable} canon @returns {Span[]} */
function spansOf(numbers, input, { grammar }) {
  return splitAt(grammar.separator, numbers).map((part) => {
    const found = matchWhole(grammar.span, part);
    if (!found) throw new Problem("unreadable", { input });
    const { opening, start, closing, end } = found;
    return { opening: optional(opening), start: number(start), closing: optional(closing), end: optional(end) };
  });
}

/** @param {string} book @param {string} typed @param {string} input @param {CanonTable} canon @returns {Reference} */
function passage(book, typed, input, canon) {
  const single = canon.oneChapter.includes(book);
  if (!typed) {
    if (single) return { book, chapter: 1 };
    throw new Problem("no_chapter", { input, suggestion: `${book}.1` });
  }
  const numbers = rewrite(typed, canon.grammar.rewordings);
  const spans = spansOf(numbers, input, canon);
  const [{ opening, start, closing, end }] = spans;
  if (opening === undefined && !(single && numbers !== "1")) {
    if (spans.length > 1 || closing !== undefined || (end ?? start) !== start) {
      // "3,16" is a verse in much of Europe, and two chapters elsewhere.
      const verse = spans.length === 2 && end === undefined ? `.${spans[1].start}` : "";
      throw new Problem("chapters", { input, suggestion: `${book}.${start}${verse}` });
    }
    return { book, chapter: start };
  }
  const [chapter, first] = [opening ?? 1, start];
  let last = first - 1;
  for (const span of spans) {
    const suggestion = format({ book, chapter, first, last: Math.max(first, last) });
    if ((span.opening ?? chapter) !== chapter || (span.closing ?? chapter) !== chapter) {
      throw new Problem("chapters", { input, suggestion });
    }
    if (span.start !== last + 1) throw new Problem("list", { input, suggestion });
    last = span.end ?? span.start;
    if (last < span.start) {
      throw new Problem("backwards", { input, suggestion: format({ book, chapter, first: last, last: span.start }) });
    }
  }
  return { book, chapter, first, last: spans.length > 1 || end !== undefined ? last : undefined };
}

/** For a name that is no book's.
 *
 * With its number left off, a whole chapter is the first book's that has it, as people mean by "Corinthians 13".
 * Verses are given only if just one of the books has them. The rest is refused, with a suggestion.
 * @param {string} name @param {string} numbers @param {string} given @param {CanonTable} canon @param {SourceTable} outline */
function guess(name, numbers, given, canon, outline) {
  const numbered = ownProperty(canon.numbered, bare(name, canon));
  const books = numbered ?? [nearest(bare(name, canon), canon, outline)].filter((book) => book !== undefined);
  /** @type {Reference[]} */
  let readings;
  try {
    readings = books.map((book) => passage(book, numbers, given, canon));
  } catch {
    readings = books.map((book) => ({ book }));
  }
  const possible = readings.filter(
    ({ book, chapter, first, last }) => (last || first || 1) <= outline.chapters[`${book}.${chapter}`]?.last,
  );
  const settled = possible.length === 1 || (possible.length && possible[0].first === undefined);
  if (numbered && settled && books.every((book) => outline.books[book])) return possible[0];
  const suggestion = readings.length ? format(possible[0] ?? readings[0]) : undefined;
  throw new Problem(numbered ? "which_book" : "no_book", { input: name.replace(/^ | $/g, ""), suggestion });
}
