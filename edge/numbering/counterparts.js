// Finds a passage's verses in one book of an edition, and names them. generator/protocol/counterparts.py is the twin.
import { inOrder } from "./numbering.js";

/** @import { Place } from "./numbering.js" */
/** @import { Reference } from "../references/references.js" */
/** @import { BookNumbering, NumberingTable } from "../schemas.js" */

/** 0 for a chapter that the edition lacks. @param {BookNumbering} numbering @param {number} chapter */
export const lastVerse = (numbering, chapter) => numbering.lastVerses[chapter - 1] ?? 0;

/** From `first` to `last`, both included. @param {number} first @param {number} last */
export const numbers = (first, last) => Array.from({ length: last - first + 1 }, (_, n) => first + n);

/** Every number whose text the reference covers, bridged ones included. A whole chapter includes its title.
 * @param {string} book @param {number} chapter @param {Reference} reference @param {BookNumbering} numbering @returns {Place[]} */
export function askedPlaces(book, chapter, reference, numbering) {
  const end = lastVerse(numbering, chapter);
  const [first, last] = reference.first ? [reference.first, reference.last || reference.first] : [1, end];
  const covered = numbers(1, end).filter((n) => first <= holder(numbering, chapter, n) && holder(numbering, chapter, n) <= last);
  return (reference.first ? covered : [0, ...covered]).map((verse) => ({ book, chapter, verse }));
}

/** The verses in which the edition has the text of these numbers, in order.
 * @param {Place[]} places @param {BookNumbering} numbering */
export function held(places, numbering) {
  const holders = places.map(({ book, chapter, verse }) => ({ book, chapter, verse: holder(numbering, chapter, verse) }));
  return inOrder(holders.filter(({ verse }) => verse));
}

/** Whether verses of `chapter` in one edition may not line up with `places`, their numbers in another.
 * @param {number} chapter @param {BookNumbering} own @param {Place[]} places @param {BookNumbering} other */
export function isApproximate(chapter, own, places, other) {
  const chapters = places.map((place) => place.chapter).filter((n) => lastVerse(other, n));
  if (!chapters.length) return false;
  // Two editions that depart from a scheme in the same way agree with each other.
  const onlyOneDeparts = own.approximate.includes(chapter) !== other.approximate.includes(chapter);
  const areAlike = other.scheme === own.scheme && JSON.stringify(other.shifts) === JSON.stringify(own.shifts);
  if (areAlike) return onlyOneDeparts || lastVerse(other, chapter) !== lastVerse(own, chapter);
  return own.approximate.includes(chapter) || chapters.some((n) => other.approximate.includes(n));
}

/** Whether they take just one of two verses that another edition may have in the other order.
 * @param {Place[]} places @param {NumberingTable} table */
export const mayBeSwapped = (places, table) =>
  table.eitherOrder.some(({ book, chapter, first }) => {
    const taken = places.filter((place) => place.book === book && place.chapter === chapter && [first, first + 1].includes(place.verse));
    return taken.length === 1;
  });

/** The canonical passage and its display, for verses that the edition holds.
 * @param {Place[]} places @param {BookNumbering} numbering @param {boolean} asChapters */
export function name(places, numbering, asChapters) {
  /** @type {{start: Place, end: Place}[]} */
  const runs = [];
  for (const place of places) {
    const run = runs.at(-1);
    if (run && follows(run.end, place, numbering)) run.end = place;
    else runs.push({ start: place, end: place });
  }
  const spans = runs.map(({ start, end }) => span(start, end, numbering, asChapters));
  const ref = spans.map((each) => `${places[0].book}.${each}`).join(",");
  return { ref, display: spans.map((each) => `${numbering.name} ${each.replaceAll(".", ":")}`).join("; ") };
}

/** The verse that has this number's text, or 0. @param {BookNumbering} numbering @param {number} chapter @param {number} verse */
export const holder = (numbering, chapter, verse) =>
  verse <= lastVerse(numbering, chapter) ? (numbering.gaps[`${chapter}.${verse}`] ?? verse) : 0;

/** @param {BookNumbering} numbering @param {number} chapter @param {number} first @param {number} last */
const isEmpty = (numbering, chapter, first, last) =>
  first > last || numbers(first, last).every((n) => `${chapter}.${n}` in numbering.gaps);

/** @param {Place} place @param {BookNumbering} numbering */
const opensChapter = ({ chapter, verse }, numbering) => isEmpty(numbering, chapter, 1, verse - 1);

/** @param {Place} place @param {BookNumbering} numbering */
const closesChapter = ({ chapter, verse }, numbering) => isEmpty(numbering, chapter, verse + 1, lastVerse(numbering, chapter));

/** @param {Place} before @param {Place} place @param {BookNumbering} numbering */
function follows(before, place, numbering) {
  if (before.chapter === place.chapter) return isEmpty(numbering, place.chapter, before.verse + 1, place.verse - 1);
  return place.chapter === before.chapter + 1 && closesChapter(before, numbering) && opensChapter(place, numbering);
}

/** @param {Place} start @param {Place} end @param {BookNumbering} numbering @param {boolean} asChapters */
function span(start, end, numbering, asChapters) {
  if (asChapters && opensChapter(start, numbering) && closesChapter(end, numbering)) {
    return start.chapter === end.chapter ? `${start.chapter}` : `${start.chapter}-${end.chapter}`;
  }
  const opening = `${start.chapter}.${start.verse}`;
  if (start.chapter !== end.chapter) return `${opening}-${end.chapter}.${end.verse}`;
  return start.verse === end.verse ? opening : `${opening}-${end.verse}`;
}
