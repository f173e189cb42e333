// Reads lists, and spans across chapters.
//
// The text is cut where a book is named. references.js reads each book, and each piece that is a single reference.
import { find, key, known } from "./book-names.js";
import { compiled, matchWhole, rewrite } from "../patterns.js";
import { number, optional, parsePlain, parseQuartet, plain, tooLong } from "./references.js";
import { isBackwards, isRange, join } from "./spans.js";
import { Problem, ownProperty } from "../store.js";
import { ifReal, isReal } from "./suggestions.js";
import { fromRef } from "./written-spans.js";

/** @import { Reference } from "./references.js" */
/** @import { CanonTable, SourceTable } from "../schemas.js" */
/** @import { Span } from "./spans.js" */

/** What can be mended goes into `doubts`, and the reading goes on with the likeliest meaning, to suggest the whole list.
 * @typedef {{given: string, canon: CanonTable, outline: SourceTable, doubts: Problem[]}} Reading */

/** A book's name and all the numbers after it. `followsDash` is for "John 3:16 - John 4:2".
 * @typedef {{name: string, numbers: string, followsDash?: boolean}} Piece */

/** The refusals of a single reference that do not settle the matter. @param {unknown} problem */
const mayBeAList = (problem) =>
  problem instanceof Problem && ["chapters", "list", "unreadable", "backwards", "no_book", "which_book", "either_book"].includes(problem.name);

/** @param {Reading} reading */
const unreadable = ({ given }) => new Problem("unreadable", { input: given });

/** @param {string} given @param {CanonTable} canon @param {SourceTable} outline @returns {Span[]} */
export function parse(given, canon, outline) {
  if (tooLong(given, canon)) throw new Problem("too_long");
  /** @type {Reading} */
  const reading = { given, canon, outline, doubts: [] };
  let spans;
  try {
    spans = merged(canonical(reading) ?? typed(reading));
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    reading.doubts.push(problem);
  }
  if (spans && !reading.doubts.length) return spans;
  const [{ name, values }] = reading.doubts;
  throw new Problem(name, { ...values, suggestion: spans && ifReal(join(spans), outline) });
}

/** 127.43.3.16-21 or 127.43.3.16-4.2. Nothing if the text has neither form.
 * @param {string} text @param {CanonTable} canon @returns {Required<Span> | undefined} */
export function parseQuartetSpan(text, canon) {
  const found = matchWhole(canon.grammar.passages.quartetSpan, text);
  if (!found) return undefined;
  const { book, chapter, first } = parseQuartet(found.start, canon);
  const [lastChapter, last] = [Number(found.closing ?? chapter), Number(found.end)];
  if (!book || !chapter || !first || !last || Math.max(lastChapter, last) > canon.limits.number) throw new Problem("quartet_span");
  const span = { book, chapter, lastChapter, first, last };
  if (isBackwards(span)) throw new Problem("quartet_span");
  return span;
}

/** Here a book's id is never taken for a name in the source's language, nor a comma for a colon. @param {Reading} reading */
function canonical(reading) {
  const { given, canon, outline } = reading;
  const parts = given.split(",").map((part) => matchWhole(canon.grammar.passages.canonical, part) ?? {});
  if (!parts.every(({ book }) => ownProperty(canon.books, book))) return undefined;
  return parts.flatMap(({ book, numbers }) =>
    spansOf(known(book, canon, outline), /^\d+$/.test(numbers) ? `#${numbers}` : numbers, reading),
  );
}

/** @param {Reading} reading @returns {Span[]} */
function typed(reading) {
  const text = plain(reading.given, reading.canon, reading.outline);
  const quartetSpan = parseQuartetSpan(text, reading.canon);
  if (quartetSpan) return [quartetSpan];
  let pieces;
  try {
    return [ofReference(single(text, reading), reading)];
  } catch (problem) {
    pieces = mayBeAList(problem) ? piecesOf(text, reading) : [];
    if (!pieces.length) return [ofReference(suggested(problem, reading), reading)];
  }
  /** @type {Span[]} */
  const spans = [];
  for (const piece of pieces) {
    const [first, ...rest] = ofPiece(piece, reading);
    const start = piece.followsDash && !dashPartsAList(spans[spans.length - 1], first, reading.canon) && spans.pop();
    spans.push(...(start ? extended(start, first, reading) : [first]), ...rest);
  }
  return spans;
}

/** @param {string} text @param {Reading} reading */
const single = (text, { given, canon, outline }) => parsePlain(text, given, canon, outline);

/** What a problem suggests, with the problem kept as a doubt. Any other is thrown again.
 * @param {unknown} problem @param {Reading} reading @returns {Reference} */
function suggested(problem, { doubts }) {
  if (!(problem instanceof Problem) || !problem.values.suggestion) throw problem;
  doubts.push(problem);
  return fromRef(String(problem.values.suggestion));
}

/** The part at the start of the text that the pattern matches. @param {string} pattern @param {string} text */
const prefix = (pattern, text) => compiled(`^(?:${pattern})`).exec(text)?.[0] ?? "";

/** Empty if the text is not names and numbers in turn. @param {string} text @param {Reading} reading */
function piecesOf(text, reading) {
  const grammar = reading.canon.grammar.passages;
  const opening = matchWhole(grammar.opening, text);
  if (!opening) return [];
  /** @type {Piece[]} */
  const pieces = [{ name: opening.name, numbers: "" }];
  for (const [, digits, words] of opening.rest.matchAll(/(\d+)(\D*)/g)) {
    const piece = pieces[pieces.length - 1];
    if (!piece.numbers && words && ownProperty(reading.outline.names, key(piece.name + digits + words))) {
      piece.name += digits + words;
    } else if (matchWhole(grammar.amongNumbers, words)) {
      piece.numbers += digits + words;
    } else if (opensName(piece.numbers, digits, words, reading)) {
      pieces.push({ name: digits + words, numbers: "", followsDash: endsInDash(piece.numbers) });
    } else {
      const among = prefix(grammar.amongNumbers, words);
      if (!among && matchWhole(grammar.runsOn, piece.numbers + digits + words)) throw unreadable(reading);
      piece.numbers += digits + among;
      pieces.push({ name: words.slice(among.length), numbers: "", followsDash: endsInDash(piece.numbers) });
    }
  }
  return pieces;
}

/** @param {string} numbers */
const endsInDash = (numbers) => /\d[a-f]? ?(?:-|to|through|thru) ?$/.test(numbers);

/** Whether the digits belong to the name after them, as in "Psalm 23, 1 John 4" but not "Psalm 23:1 John 4".
 * @param {string} numbers @param {string} digits @param {string} words @param {Reading} reading */
function opensName(numbers, digits, words, { canon, outline }) {
  if (!numbers || !matchWhole(canon.grammar.passages.afterBookNumber, words)) return false;
  if (!find(digits + words, "", canon, outline)) return false;
  const awaitsANumber = /\d(?:-|: ?)$|^[^:]*\d[.]$/.test(numbers);
  return !awaitsANumber || !find(words, "", canon, outline);
}

/** @param {Piece} piece @param {Reading} reading @returns {Span[]} */
function ofPiece(piece, reading) {
  const grammar = reading.canon.grammar.passages;
  const numbers = piece.numbers.replace(compiled(grammar.afterNumbers), "");
  try {
    return [ofReference(single(piece.name + numbers, reading), reading)];
  } catch (problem) {
    if (!mayBeAList(problem) || !numbers) throw problem;
  }
  // A name such as "Kings" is settled by the first chapter and verse.
  let opening;
  try {
    opening = single(piece.name + prefix(grammar.start, numbers), reading);
  } catch (problem) {
    opening = suggested(problem, reading);
  }
  if (!opening.book || compiled(grammar.lacksSeparator).test(rewrite(numbers, grammar.rewordings))) throw unreadable(reading);
  const spans = spansOf(opening.book, numbers, reading);
  const startsSo = spans[0].chapter === opening.chapter && (opening.first ?? spans[0].first) === spans[0].first;
  if (!startsSo && !reading.doubts.length) throw unreadable(reading);
  return spans;
}

/** @param {Reference} reference @param {Reading} reading @returns {Span} */
function ofReference({ book, chapter, first, last }, reading) {
  if (book === undefined) throw new Problem("no_chapter", { input: reading.given });
  if (chapter === undefined) return { book, chapter: 1, lastChapter: lastChapterOf(book, reading) };
  return { book, chapter, lastChapter: chapter, first, last: last ?? first };
}

/** @param {string} book @param {string} numbers @param {Reading} reading */
function spansOf(book, numbers, reading) {
  const { grammar, oneChapter } = reading.canon;
  const reworded = rewrite(rewrite(numbers, grammar.passages.rewordings), grammar.rewordings);
  /** @type {Span[]} */
  const spans = [];
  // A number alone is a verse of this chapter. With no such chapter, it is a chapter itself.
  let within = oneChapter.includes(book) ? 1 : undefined;
  for (const item of reworded.split(compiled(grammar.passages.beforeItem))) {
    const found = matchWhole(grammar.passages.item, item);
    if (!found) throw unreadable(reading);
    if (found.mark === ":" && spans.length) within = spans[spans.length - 1].lastChapter;
    let span = spanOf(book, found, found.mark === "#" ? undefined : within, reading);
    if (found.separator === ";" && !found.mark && !found.opening && within) span = verseOrChapter(span, spans, reading);
    spans.push(forwards(span, reading));
    within = span.first === undefined ? undefined : span.lastChapter;
  }
  return /^\d+,\d+(?:-\d+)?$/.test(reworded) && spans[0].first === undefined ? twoChapters(spans, reading) : spans;
}

/** "Mt 5,1-12" is a chapter's verses in much of Europe. As chapters it would go back on itself, so it is only suggested.
 * @param {Span[]} spans @param {Reading} reading @returns {Span[]} */
function twoChapters([one, other], reading) {
  if (other.chapter > one.chapter || (other.chapter < one.chapter && !isRange(other))) return [one, other];
  reading.doubts.push(new Problem("unclear", { input: reading.given }));
  return [{ ...one, first: other.chapter, last: other.lastChapter }];
}

/** @param {string} book @param {Record<string, string>} found @param {number | undefined} within @param {Reading} reading
 * @returns {Span} */
function spanOf(book, found, within, reading) {
  const [chapter, start, closing] = [optional(found.opening) ?? within, number(found.start), optional(found.closing)];
  if (found.following && found.end && (closing === undefined || found.following === "f")) throw unreadable(reading);
  let end = optional(found.end) ?? start;
  if (found.following && closing !== undefined) {
    end = lastVerseOf(book, closing, reading);
  } else if (found.end && closing === undefined && chapter !== undefined) {
    end = inFull(start, end);
  } else if (found.following === "f") {
    end = start + 1;
  } else if (found.following) {
    end = Math.max(start, chapter === undefined ? lastChapterOf(book, reading) : lastVerseOf(book, chapter, reading));
  }
  if (chapter !== undefined) return { book, chapter, lastChapter: closing ?? chapter, first: start, last: end };
  if (closing === undefined) return { book, chapter: start, lastChapter: end };
  return { book, chapter: start, lastChapter: closing, first: 1, last: end };
}

/** A range of verses may leave out the digits that its ends share: 43-8 is 43-48. @param {number} start @param {number} end */
function inFull(start, end) {
  const full = Number(String(start).slice(0, -String(end).length) + end);
  return full > start ? full : end;
}

/** By the style guides "Genesis 1:1; 3" ends with chapter 3, but many people mean verse 3.
 *
 * Lists run forwards, so "Psalm 91:1; 14" can only end with a verse. "Psalm 23:1; 24" has no such verse.
 * @param {Span} span as a verse @param {Span[]} before @param {Reading} reading @returns {Span} */
function verseOrChapter(span, before, reading) {
  const { book, chapter, lastChapter, first = 0, last = 0 } = span;
  const followsOn = before.length > 0 && first > (before.at(-1)?.last ?? 0);
  const isChapter = !reading.canon.oneChapter.includes(book) && last <= lastChapterOf(book, reading);
  if (!isChapter || (first <= chapter && followsOn)) return span;
  if (chapter === lastChapter && !isReal(span, reading.outline)) return { book, chapter: first, lastChapter: last };
  reading.doubts.push(new Problem("verse_or_chapter", { input: reading.given }));
  return span;
}

/** Reading plans write "Ezra 4-6 - Psalm 137" and "Mark 15 - Matthew 27", neither of which can be one span.
 * @param {Span} before @param {Span} after @param {CanonTable} canon */
function dashPartsAList(before, after, { books }) {
  const steps = books[after.book].ordinal - books[before.book].ordinal;
  return steps !== 0 && (isRange(before) || (steps < 0 && !isRange(after)));
}

/** From one reference to another: "John 3:16 - John 4:2". @param {Span} start @param {Span} end @param {Reading} reading */
function extended(start, end, reading) {
  if (start.book !== end.book) {
    reading.doubts.push(new Problem("books", { input: reading.given }));
    return [start, end];
  }
  if (isRange(start) || isRange(end)) throw unreadable(reading);
  const chapters = { book: start.book, chapter: start.chapter, lastChapter: end.chapter };
  if (start.first === undefined && end.last === undefined) return [forwards(chapters, reading)];
  return [forwards({ ...chapters, first: start.first ?? 1, last: end.last ?? lastVerseOf(end.book, end.chapter, reading) }, reading)];
}

/** @param {Span} span @param {Reading} reading @returns {Span} */
function forwards(span, { given, doubts }) {
  if (!isBackwards(span)) return span;
  const { book, chapter, lastChapter, first, last } = span;
  doubts.push(new Problem("backwards", { input: given }));
  // "Proverbs 22-6" is most often a verse with the wrong punctuation.
  if (first === undefined) return { book, chapter, lastChapter: chapter, first: lastChapter, last: lastChapter };
  return { book, chapter: lastChapter, lastChapter: chapter, first: last, last: first };
}

/** Verses that follow on within a chapter are one range, as "John 3:16,17" is. So are those that share a verse's two
 * halves, as "Psalm 23:1-3a, 3b-4" does. @param {Span[]} spans */
function merged(spans) {
  const result = spans.slice(0, 1);
  for (const span of spans.slice(1)) {
    const before = result[result.length - 1];
    const step = before.book === span.book && before.lastChapter === span.chapter ? Number(span.first) - Number(before.last) : NaN;
    const followsOn = step === 0 || (step === 1 && before.chapter === span.lastChapter);
    if (followsOn) result[result.length - 1] = { ...before, lastChapter: span.lastChapter, last: span.last };
    else result.push(span);
  }
  return result;
}

/** Like `lastVerseOf`, it gives 1 for what the source lacks, which is refused later with the reason.
 * @param {string} book @param {Reading} reading */
const lastChapterOf = (book, { outline }) => outline.books[book]?.lastChapter ?? 1;

/** @param {string} book @param {number} chapter @param {Reading} reading */
const lastVerseOf = (book, chapter, { outline }) => outline.chapters[`${book}.${chapter}`]?.last ?? 1;
