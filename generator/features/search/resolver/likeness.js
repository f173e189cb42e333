// Scores how like a query each verse is, when it need not have every word. A verse earns points for each term that it has,
// in its own text or in another edition's wording of it. It earns more if the term is rare, and if it follows the term
// before as it does in the query.
import { rarity } from "./ranking.js";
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
const HALVING_LENGTH = 150;
// A near verse scores at least this share of the terms' rarity.
const NEAR_PERCENT = 60;

/** Each verse's score, and the verses that are near. @param {Witness[]} witnesses @param {number[]} lengths */
export function likeness(witnesses, lengths) {
  const scores = new Int32Array(lengths.length);
  const best = new Uint8Array(lengths.length);
  const scored = [];
  let whole = 0;
  for (const n of affordable(witnesses[0].terms)) {
    best.fill(0);
    /** @type {number[]} */
    const verses = [];
    for (const witness of witnesses) raiseGrades(best, verses, witness, n);
    if (!verses.length) continue;
    const weight = rarity(verses.length, lengths.length);
    whole += weight;
    const byGrade = [0, ...BONUS.flatMap((bonus) => PERCENT_OF_RARITY.map((percent) => Math.floor((weight * percent) / 100) + bonus))];
    for (const verse of verses) {
      if (!scores[verse]) scored.push(verse);
      scores[verse] += byGrade[best[verse]];
    }
  }
  const leastNear = Math.max(1, Math.floor((whole * NEAR_PERCENT) / 100));
  const near = [];
  for (const verse of scored) {
    // The array drops the fraction.
    scores[verse] = (scores[verse] * HALVING_LENGTH) / (HALVING_LENGTH + lengths[verse]);
    if (scores[verse] >= leastNear) near.push(verse);
  }
  return { scores, near };
}

/** @param {Witness["terms"]} terms */
function affordable(terms) {
  const rarestFirst = [...terms.keys()].sort((a, b) => terms[a].places.length - terms[b].places.length);
  let total = 0;
  return rarestFirst.filter((n) => (total += terms[n].places.length) <= MAX_SLOTS);
}

/** Raises each verse's best grade for term n to what this witness gives it, and adds to `verses` those that had none.
 * @param {Uint8Array} best @param {number[]} verses @param {Witness} witness @param {number} n */
function raiseGrades(best, verses, { terms, stride, ownVerses }, n) {
  const { places } = terms[n];
  const previous = terms.findLastIndex((term, k) => k < n && term.places.length > 0);
  const before = previous < 0 ? new Float64Array() : terms[previous].places;
  const distance = terms.slice(previous, n).reduce((sum, { width }) => sum + width, 0);
  const [count, size] = [places.length, 2 * stride];
  for (let at = 0, passed = 0; at < count; ) {
    const theirs = Math.floor(places[at] / size);
    const start = theirs * size;
    const end = start + size;
    let exact = 0;
    let slip = MAX_SLIP + 1;
    for (let place = places[at]; place < end; place = ++at < count ? places[at] : end) {
      exact |= place & 1;
      const slot = place - (place & 1);
      if (passed < before.length && before[passed] < slot) passed = skipTo(before, slot, passed + 1);
      if (passed && before[passed - 1] >= start) {
        slip = Math.min(slip, Math.abs(((place - start) >> 1) - ((before[passed - 1] - start) >> 1) - distance));
      }
    }
    const verse = ownVerses ? (ownVerses[theirs] ?? -1) : theirs;
    if (verse < 0) continue;
    const grade = (slip === 0 ? IN_STEP : slip <= MAX_SLIP ? CLOSE : APART) + (ownVerses ? OTHER_WORDING : OTHER_FORM + exact);
    if (!best[verse]) verses.push(verse);
    if (grade > best[verse]) best[verse] = grade;
  }
}
