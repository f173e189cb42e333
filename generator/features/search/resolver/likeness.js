// Scores how like a query each verse is, when it need not have every word. A verse earns points for each term that it has,
// in its own text or in another edition's wording of it. It earns more if the term is rare, and if it follows the term
// before as it does in the query, and if it is well known.
import { percentFor, rarity, verseShift } from "./ranking.js";
import { skipTo } from "../../../../edge/rising.js";

/** Where one wording has each term. `ownVerses` has the searched edition's verse for each of this wording's, or -1.
 * @typedef {{terms: import("./ranking.js").Found[], stride: number, ownVerses?: Int32Array}} Witness */

// A term's grade in a verse is one for its form (the very form is 3), plus one for its place.
const [OTHER_WORDING, OTHER_FORM] = [1, 2];
const [APART, CLOSE, IN_STEP] = [0, 3, 6];
const PERCENT_OF_RARITY = [90, 90, 100];
const BONUS = [0, 1000, 2000];
// A term is close if it is at most this many words from where the query has it.
const MAX_SLIP = 2;
// A query whose terms occur more often than this is scored without its commonest ones, which would add little.
const MAX_SLOTS = 120_000;
// A verse of this many words keeps half of its points.
const HALVING_LENGTH = 100;
// A near verse scores at least this share of the terms' rarity.
const NEAR_PERCENT = 60;
const SAME_VERSES = new Int32Array();

/** For each verse, its score and whether it is near. @param {Witness[]} witnesses @param {import("./word-index.js").Index} index */
export function likeness(witnesses, { lengths, table: { renown } }) {
  const scores = new Int32Array(lengths.length);
  const best = new Uint8Array(lengths.length);
  const graded = new Int32Array(lengths.length);
  let whole = 0;
  for (const n of affordable(witnesses[0].terms)) {
    best.fill(0);
    const count = witnesses.reduce((count, witness) => raiseGrades(best, graded, count, witness, n), 0);
    if (!count) continue;
    const weight = rarity(count, lengths.length);
    whole += weight;
    const byGrade = [0, ...BONUS.flatMap((bonus) => PERCENT_OF_RARITY.map((percent) => Math.floor((weight * percent) / 100) + bonus))];
    addPoints(scores, graded.subarray(0, count), best, Int32Array.from(byGrade));
  }
  return { scores, isNear: weighVerses(scores, lengths, renown, Math.max(1, Math.floor((whole * NEAR_PERCENT) / 100))) };
}

/** @param {Int32Array} scores @param {Int32Array} verses @param {Uint8Array} grades @param {Int32Array} byGrade */
function addPoints(scores, verses, grades, byGrade) {
  for (let at = 0; at < verses.length; at++) scores[verses[at]] += byGrade[grades[verses[at]]];
}

/** Lowers the scores of long verses and raises those of famous ones, and says which are then near.
 * @param {Int32Array} scores @param {number[]} lengths @param {string} renown @param {number} leastNear */
function weighVerses(scores, lengths, renown, leastNear) {
  const isNear = new Uint8Array(scores.length);
  for (let verse = 0; verse < scores.length; verse++) {
    if (!scores[verse]) continue;
    // The array drops the fraction.
    scores[verse] = (scores[verse] * HALVING_LENGTH * percentFor(renown, verse)) / (100 * (HALVING_LENGTH + lengths[verse]));
    if (scores[verse] >= leastNear) isNear[verse] = 1;
  }
  return isNear;
}

/** @param {Witness["terms"]} terms */
function affordable(terms) {
  const rarestFirst = [...terms.keys()].sort((a, b) => terms[a].places.length - terms[b].places.length);
  let total = 0;
  return rarestFirst.filter((n) => (total += terms[n].places.length) <= MAX_SLOTS);
}

/** Raises each verse's best grade for term n to what this witness gives it. Those that had none are put in `graded`,
 * after the `count` that it has, and the new count is returned.
 * @param {Uint8Array} best @param {Int32Array} graded @param {number} count @param {Witness} witness @param {number} n */
function raiseGrades(best, graded, count, { terms, stride, ownVerses }, n) {
  const { places } = terms[n];
  const previous = terms.findLastIndex((term, k) => k < n && term.places.length > 0);
  const before = previous < 0 ? new Int32Array() : terms[previous].places;
  const distance = terms.slice(previous, n).reduce((sum, { width }) => sum + width, 0);
  return gradeVerses(best, graded, count, places, before, distance, verseShift(stride), ownVerses ?? SAME_VERSES);
}

/** The loop of `raiseGrades`, alone so that it is quick to compile. `before` are the places of the term before.
 * @param {Uint8Array} best @param {Int32Array} graded @param {number} count @param {Int32Array} places
 * @param {Int32Array} before @param {number} distance @param {number} shift @param {Int32Array} ownVerses */
function gradeVerses(best, graded, count, places, before, distance, shift, ownVerses) {
  const isOwn = ownVerses === SAME_VERSES;
  for (let at = 0, passed = 0; at < places.length; ) {
    const theirs = places[at] >> shift;
    let exact = 0;
    let slip = MAX_SLIP + 1;
    for (; at < places.length && places[at] >> shift === theirs; at++) {
      const slot = places[at] & ~1;
      exact |= places[at] & 1;
      if (passed < before.length && before[passed] < slot) passed = skipTo(before, slot, passed + 1);
      if (passed && before[passed - 1] >> shift === theirs) {
        slip = Math.min(slip, Math.abs((slot >> 1) - (before[passed - 1] >> 1) - distance));
      }
    }
    const verse = isOwn ? theirs : theirs < ownVerses.length ? ownVerses[theirs] : -1;
    if (verse < 0) continue;
    const grade = (slip === 0 ? IN_STEP : slip <= MAX_SLIP ? CLOSE : APART) + (isOwn ? OTHER_FORM + exact : OTHER_WORDING);
    if (!best[verse]) graded[count++] = verse;
    if (grade > best[verse]) best[verse] = grade;
  }
  return count;
}
