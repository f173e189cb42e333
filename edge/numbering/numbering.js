// Carries verses from one numbering scheme to another, by way of the original. generator/protocol/numbering.py is the twin.

/** @import { Scheme, Shift } from "../schemas.js" */

/** A verse's number in some scheme. Verse 0 is a Psalm's title. @typedef {{book: string, chapter: number, verse: number}} Place */

/** By a table's schemes, those that were made from them. @type {WeakMap<object, Map<string, Scheme>>} */
const amended = new WeakMap();

/** The scheme that a book of an edition follows, with its own shifts if it has any. Books that agree get one object.
 * @param {Record<string, Scheme>} schemes @param {string} book @param {{scheme?: string, shifts?: Shift[]}} numbering */
export function schemeOf(schemes, book, { scheme = "", shifts }) {
  if (!shifts) return schemes[scheme];
  const [made, key] = [amended.get(schemes) ?? new Map(), JSON.stringify([scheme, book, shifts])];
  if (!made.has(key)) amended.set(schemes, made.set(key, { ...schemes[scheme], [book]: shifts }));
  return /** @type {Scheme} */ (made.get(key));
}

/** The same words' numbers in `target`, in order. An edition may lack some, so the caller checks each.
 * @param {Place[]} places @param {Scheme} origin @param {Scheme} target */
export function translate(places, origin, target) {
  if (origin === target) return inOrder(places);
  return inOrder(places.flatMap((place) => toOriginal(place, origin)).flatMap((original) => fromOriginal(original, target)));
}

/** A verse keeps its number unless a shift moves it. A title is placed only by a shift.
 * @param {Place} place @param {Scheme} scheme */
function toOriginal(place, scheme) {
  const moved = shifted(place, scheme);
  return moved.length || !place.verse ? moved : [place];
}

/** @param {Place} original @param {Scheme} scheme */
function fromOriginal(original, scheme) {
  /** @type {Place[]} */
  const places = [];
  for (const book in scheme) {
    for (const { chapter, first, last, toBook, toChapter, toFirst } of scheme[book]) {
      if (toChapter !== original.chapter || toBook !== original.book) continue;
      const verse = original.verse - toFirst + first;
      if (first <= verse && verse <= last) places.push({ book, chapter, verse });
    }
  }
  const isMoved = places.some(({ book }) => book === original.book) || shifted(original, scheme).length;
  return isMoved || !original.verse ? places : [...places, original];
}

/** Sorted, and each once. @param {Place[]} places */
export function inOrder(places) {
  const sorted = [...places].sort(compare);
  return sorted.filter((place, n) => !n || compare(sorted[n - 1], place));
}

/** @param {Place} a @param {Place} b */
const compare = (a, b) => (a.book === b.book ? a.chapter - b.chapter || a.verse - b.verse : a.book < b.book ? -1 : 1);

/** @param {Place} place @param {Scheme} scheme @returns {Place[]} */
const shifted = ({ book, chapter, verse }, scheme) =>
  (scheme[book] ?? [])
    .filter((shift) => shift.chapter === chapter && shift.first <= verse && verse <= shift.last)
    .map((shift) => ({ book: shift.toBook, chapter: shift.toChapter, verse: shift.toFirst + verse - shift.first }));
