// Finds the references in a run of text. It knows nothing of the page.
import { isListItem, isReference } from "./look-alikes.js";
import { nameFinder } from "./names.js";

/** @import { Span } from "../../edge/references/spans.js" */
/** @import { Book, Books, Prose } from "./names.js" */

/** From `start` to `end` of the text. Each item of a list is a mention of its own.
 * @typedef {{start: number, end: number, span: Span}} Mention */

/** What is known of an edition. `ordinals` are the words for the 1, 2 and 3 in a book's name.
 * @typedef {{books: Books, ordinals: string[][], verseComma: boolean, prose: Prose}} Vocabulary */

const CONTEXT = 24;

/** The same text with plain digits and punctuation, each in its own place. @param {string} text */
const withPlainNumbers = (text) =>
  text
    .replace(/[٠-٩۰-۹０-９]/g, (digit) => `${digit.charCodeAt(0) % 16}`)
    .replace(/[०-९]/g, (digit) => `${digit.charCodeAt(0) - 0x966}`)
    .replace(/[：，；]/g, (mark) => mark.normalize("NFKC"))
    .replace(/[\u2010-\u2014\u2212－～]/g, "-");

/** @param {boolean} verseComma whether `Lk 2,7` is one verse @param {string} verseWord */
function itemPattern(verseComma, verseWord) {
  // After a comma, as in Ps 22,1-11.19, a dot starts the next item.
  const toVerse = String.raw`(?: ?:[ \u200f]?|[章篇]第?|[장편] ?|${verseWord}|(?<!,\d+-\d+)\.${verseComma ? "|," : ""})`;
  const number = String.raw`([1-9]\d{0,2})(?!\d)`;
  const place = `${number}(?:${toVerse}${number})?`;
  const part = "a?b?c?d?e?";
  return new RegExp(String.raw`${place}${part}(?:[節节절]?(?: ?- ?|[至到~]第?|(?<=(?::|verses? )\d+) (?:to|through) (?=\d+(?: ?[^\s\p{L}\d]|$)))${place}${part})?(?:ff?|[節节章篇절장편])?(?![\d\p{sc=Latn}])`, "uy");
}

/** Nothing if the book cannot have it. @param {Book} book @param {RegExpExecArray} item
 * @param {number} [within] the chapter in which a number alone is a verse @returns {Span | undefined} */
function spanOf({ id, lastVerses }, item, within) {
  const [opening, openingVerse, closing, closingVerse] = item.slice(1).map((digits) => Number(digits) || undefined);
  const chapter = (openingVerse ? opening : (within ?? opening)) ?? 0;
  const first = openingVerse ?? (within ? opening : closingVerse && 1);
  const lastChapter = (closingVerse || !first ? closing : chapter) ?? chapter;
  let last = first && (closingVerse ?? closing ?? first);
  // 43-8 is 43-48.
  if (first && last && !closingVerse && last < first) last = Number(`${first}`.slice(0, -`${last}`.length) + last);
  const lastVerse = (/** @type {number} */ n) => lastVerses.charCodeAt(n - 1) - "0".charCodeAt(0);
  const exists = (first ?? 1) <= lastVerse(chapter) && (last ?? 1) <= lastVerse(lastChapter);
  const forwards = (lastChapter - chapter || (last ?? 0) - (first ?? 0)) >= 0;
  return exists && forwards ? { book: id, chapter, lastChapter, first, last } : undefined;
}

/** Gives a generator of a text's mentions. It also yields nothing now and then, so that a caller can pause.
 * @param {Vocabulary} vocabulary */
export function detector({ books, ordinals, verseComma, prose }) {
  const nameBefore = nameFinder(books, ordinals, prose);
  const verseWord = `,? (?:${prose.verse}|Verse?)\\.? ?`;
  const pattern = itemPattern(verseComma, verseWord);
  /** @param {string} text @param {number} at */
  const itemAt = (text, at) => Object.assign(pattern, { lastIndex: at }).exec(text);

  /** The rest of a list, as in "John 3:16, 18; 4:1". @param {string} text @param {Book} book @param {Mention} previous
   * @returns {Mention | undefined} */
  function nextItem(text, book, { end: from, span }) {
    const separators = verseComma ? /^(?:\.|[,;]\s?)(?=\d)/ : /^(?:,?\s(?:and|&)\s|[,;、،؛]\s?)(?=\d)/;
    const separator = separators.exec(text.slice(from, from + CONTEXT))?.[0];
    const item = separator && itemAt(text, from + separator.length);
    if (!item) return undefined;
    const end = item.index + item[0].length;
    const after = text.slice(end, end + CONTEXT);
    // The number may start the next name, as in "Psalm 23, 1 John 4".
    const startsName = nameBefore(text, item.index, end + after.search(/\d|$/))?.start === item.index;
    // In "Genesis 1:1; 3", and in the German "Joh 3, 16", it may be a verse or a chapter.
    const unclear = !item[2] && (span.first ? /[;؛]/.test(separator) : verseComma && separator[0] === ",");
    const startsThousands = /^,0\d\d/.test(after) || (/\s/.test(separator) && /^,\d{3}(?!\d)/.test(after));
    if (startsName || startsThousands || unclear || !isListItem(Boolean(item[2]), separator[0] === "," && Number(item[1]) > (span.last ?? Infinity), after)) return undefined;
    const next = spanOf(book, item, span.first && span.lastChapter);
    return next && { start: item.index, end, span: next };
  }

  /** @param {string} written @returns {Generator<Mention | undefined>} */
  return function* (written) {
    const text = withPlainNumbers(written);
    let done = 0;
    for (const { index } of text.matchAll(/\d+/g)) {
      yield undefined;
      const name = index >= done && nameBefore(text, done, index);
      const item = name && itemAt(text, index);
      if (!item) continue;
      const end = index + item[0].length;
      const [before, after] = [text.slice(Math.max(0, name.start - CONTEXT), name.start), text.slice(end, end + CONTEXT)];
      // More numbers make a date, a version or a sum. A chapter with no space is a product or a login, such as PS5.
      const runsOn = (verseComma && item[0].includes(",") ? /^[:/-]\d/ : /^(?:[.:/-]\d|,0\d\d)/).test(after) && !/^\/\d ?\p{L}+\.? \d/u.test(after);
      const joined = !item[2] && /[a-z]/i.test(text[index - 1]);
      const listed = done > 0 && /^[,;/]?\s*(?:and\s)?$/.test(text.slice(done, name.start));
      if (runsOn || joined || !isReference(name, item[0].replace(new RegExp(verseWord), ":"), before, after, listed, prose.everyday)) continue;
      const span = spanOf(name.book, item, name.book.oneChapter ? 1 : undefined);
      /** @type {Mention | undefined} */
      let mention = span && { start: name.start, end, span };
      for (; mention; mention = nextItem(text, name.book, mention)) {
        done = mention.end;
        yield mention;
      }
    }
  };
}
