// Expands a row of the words layer. expanding.py is the twin. A key that is undefined is not sent.

/** @import { TaggedRow, Verse, Word, WordForm, WordsVerse } from "../../../edge/schemas.js" */

/** @param {Verse} from @param {string} language @param {TaggedRow | undefined} row @returns {WordsVerse} */
export function verseWithWords(from, language, row) {
  const { ref, display, book, chapter, verse, source, text, sha256 } = from;
  return { ref, display, book, chapter, verse, source, language, text, sha256, words: row ? expand(row) : [] };
}

/** @param {TaggedRow} row @returns {Word[]} */
export function expand(row) {
  const [texts, strongs, lemmas, morphs, pos, cuts] = [row.words, row.strongs, row.lemmas, row.morphs, row.pos, row.cuts].map(items);
  const forms = texts.map((text, n) => form(text, strongs[n], lemmas[n], morphs[n], pos[n]));
  /** @type {Word[]} */
  const words = forms.map((each, n) => ({ p: n + 1, ...each, cuts: cuts[n] ? cuts[n].split(" ").map(Number) : undefined }));
  // What is read but not written joins the word before it or, at the start of a verse, the first word.
  /** @type {Map<number, WordForm[]>} */
  const readAfter = new Map();
  for (const { start, end, read } of readings(row)) {
    if (start === end) readAfter.set(start, [...(readAfter.get(start) ?? []), ...read]);
    words.slice(start, end).forEach((word, n) => (word.q = n ? [] : read));
  }
  for (const [position, read] of readAfter) {
    const index = Math.max(position - 1, 0);
    const own = words[index].q ?? [forms[index]];
    words[index].q = position ? [...own, ...read] : [...read, ...own];
  }
  return words;
}

/** Each replaces the words from `start` to just before `end`. @param {TaggedRow} row */
function readings(row) {
  const [places, texts, strongs, morphs] = [row.read_at, row.read, row.read_strongs, row.read_morphs].map(items);
  return places.map((place, n) => {
    // A place is 3, 3-4, or 3+ for the gap after the third word.
    const [first, last = first] = place.split("-").map((number) => parseInt(number));
    const read = texts[n] ? [form(texts[n], strongs[n], "", morphs[n], "")] : [];
    return { start: place.endsWith("+") ? first : first - 1, end: last, read };
  });
}

/** @param {string | undefined} cell */
const items = (cell) => (cell ? cell.split("|") : []);

/** @param {string} w @returns {WordForm} */
function form(w, strongs = "", lemma = "", morph = "", pos = "") {
  const [s, ...also] = strongs.split(" ");
  return { w, s: s || undefined, also: also.length ? also : undefined, l: lemma || undefined, m: morph || undefined, pos: pos || undefined };
}
