// Turns references in the reader's own form into the form that the parser reads.
import { choose, exact, isName, key, meanings } from "./book-names.js";
import { onePsalmNumber, withOptionalVerses, withoutStops } from "./lectionary.js";
import { allMatches, compiled, matchWhole, rewrite } from "../patterns.js";
import { ownProperty } from "../store.js";

/** @import { CanonTable, SourceTable } from "../schemas.js" */

/** @type {Record<string, number>} */
const ROMAN = { i: 1, v: 5, x: 10, l: 50, c: 100 };
/** @type {Record<string, number>} */
const HAN_UNITS = { 十: 10, 百: 100 };

/** @param {string} text One reference or a whole list, already in lower case and tidied.
 * @param {CanonTable} canon @param {SourceTable} outline */
export function plainForm(text, canon, outline) {
  const grammar = canon.grammar.plainForm;
  const inDigits = hanChapters(text.replace(/(?![0-9])\p{Nd}/gu, digit), canon, outline).replace(
    compiled(grammar.hanNumber, "g"),
    (numeral) => hanNumber(numeral, grammar.hanDigits),
  );
  const worded = romanChapters(rewrite(inDigits, grammar.wording), canon, outline);
  const isInPsalms = (/** @type {string} */ before) => bookAtEnd(before.replace(/[^\p{L}\p{M}]+$/u, ""), "", canon, outline) === "ps";
  const parts = onePsalmNumber(worded, grammar, outline.numbering?.ps, isInPsalms).split(";");
  const withColons = outline.verseComma ? parts.map((part) => verseComma(part, canon, outline)) : parts;
  return withoutStops(withOptionalVerses(withColons.join(";"), grammar), grammar);
}

/** Unicode keeps each script's ten digits in a row, from zero. @param {string} character */
function digit(character) {
  let before = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(Number(character.codePointAt(0)) - before - 1))) before++;
  return String(before % 10);
}

/** 一百一十九 and 一一九 are both 119. @param {string} numeral @param {string} digits */
function hanNumber(numeral, digits) {
  let [total, waiting] = [0, 0];
  for (const character of numeral) {
    if (HAN_UNITS[character]) [total, waiting] = [total + (waiting || 1) * HAN_UNITS[character], 0];
    else waiting = 10 * waiting + Math.max(digits.indexOf(character), 0);
  }
  return String(total + waiting);
}

/** 創一1 is Genesis 1:1. But 約三 is also the name of 3 John, so the verse must tell which of the two is meant.
 * @param {string} text @param {CanonTable} canon @param {SourceTable} outline */
function hanChapters(text, canon, outline) {
  const grammar = canon.grammar.plainForm;
  return text.replace(compiled(grammar.hanChapter, "g"), (written, name, numeral, colon, verse, start) => {
    const book = exact(name, canon, outline);
    if (!book && (/[^ ]/.test(name) || !start)) return written;
    const chapter = hanNumber(numeral, grammar.hanDigits);
    const other = book && !colon && exact(name + numeral, canon, outline);
    if (other) {
      const places = { [book]: [Number(chapter), Number(verse)], [other]: [Number(verse)] };
      const isOwnName = key(outline.books[other]?.name ?? "") === key(name + numeral);
      if (isOwnName || choose(name + numeral, places, canon, outline) === other) return written;
    }
    return `${name}${chapter}:`;
  });
}

/** A numeral is a chapter after a book's name, and from then on wherever it cannot be a name, as Lv can.
 * @param {string} text @param {CanonTable} canon @param {SourceTable} outline */
function romanChapters(text, canon, outline) {
  let [plain, done] = ["", 0];
  for (const found of allMatches(compiled(canon.grammar.plainForm.roman, "g"), text)) {
    const { numeral, verse } = found.groups ?? {};
    const before = plain + text.slice(done, found.index);
    const book = bookAtEnd(before, numeral, canon, outline);
    const continues = done && /[;-] ?$/.test(before) && verse;
    if (!numeral || !(book || (continues && !isName(numeral, canon, outline)))) continue;
    // "Jude v. 9" is verse 9.
    const chapter = numeral === "v" && verse && book && canon.oneChapter.includes(book) ? 1 : roman(numeral);
    [plain, done] = [`${before}${chapter}${verse ? ":" : ""}`, found.index + found[0].length];
  }
  return plain + text.slice(done);
}

/** The book whose name ends the text, unless the numeral is the rest of a name, as in "Samuel II".
 * @param {string} text @param {string} numeral @param {CanonTable} canon @param {SourceTable} outline
 * @returns {string | undefined} */
function bookAtEnd(text, numeral, canon, outline) {
  const found = /(?:(?<![0-9:])[1-5])?[^0-9;,&]*$/.exec(text);
  const name = (found?.[0].split(" and ").at(-1) ?? "").replace(/^ +| +$/g, "");
  return numeral && ownProperty(outline.names, key(name + numeral)) ? undefined : meanings(name, canon, outline)[0];
}

/** @param {string} numeral */
function roman(numeral) {
  const values = [...numeral].map((letter) => ROMAN[letter]);
  return values.reduce((sum, value, i) => sum + (value < (values[i + 1] ?? 0) ? -value : value), 0);
}

/** `Lk 2,7.9` becomes `Lk 2:7,9`. What starts in another way, as `Lk 2:7,9` does, is left as it is.
 * @param {string} part @param {CanonTable} canon @param {SourceTable} outline */
function verseComma(part, canon, outline) {
  const grammar = canon.grammar.plainForm;
  const found = matchWhole(grammar.commaFirst, part);
  if (!found) return part;
  // "Judas 3,4" is two verses.
  if (found.chapter !== "1" && canon.oneChapter.includes(exact(found.name, canon, outline) ?? "")) return part;
  const rest = found.rest.replace(compiled(found.space ? grammar.spacedChapterComma : grammar.chapterComma, "g"), ":");
  return found.name + found.chapter + `:${rest}`.replace(compiled(grammar.verseDot, "g"), ",");
}
