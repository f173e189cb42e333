// Orders the verses that have every term, by rarity, closeness and brevity. Whole numbers keep the scores the same
// in every engine.
import { firstFrom, skipTo } from "../../../../edge/rising.js";

/** Where one term is; see Index.occurrences. @typedef {{places: Float64Array, width: number}} Found */
/** @typedef {{verse: number, score: number}} Scored */

// More than the rest of a score can reach, so that a verse with every term outscores any that lacks one.
const PER_TERM = 1_000_000;
const MAX_VERSES = 2 ** 23;

/** @param {number} verses @param {number} of */
export const rarity = (verses, of) => Math.floor(1000 * Math.log(1 + of / (verses || 1)));

/** Verses with their scores. Each is kept as one number, which sorts by score and then in canon order. */
export class Ranking {
  /** @type {number[]} */
  #keys = [];

  /** @param {number} verse @param {number} score */
  add(verse, score) {
    this.#keys.push(verse - (score + 1) * MAX_VERSES);
  }

  get total() {
    return this.#keys.length;
  }

  /** @param {number} offset @param {number} limit @returns {Scored[]} */
  page(offset, limit) {
    // The page's last hit is no worse than that of any sample, so most keys need no sorting.
    const sample = new Float64Array(this.#keys.slice(0, 20 * (offset + limit))).sort();
    const worst = sample[offset + limit - 1] ?? 0;
    const sorted = new Float64Array(this.#keys.filter((key) => key <= worst)).sort();
    return Array.from(sorted.subarray(offset, offset + limit), (key) => {
      const score = -Math.floor(key / MAX_VERSES) - 1;
      return { verse: key + (score + 1) * MAX_VERSES, score };
    });
  }
}

/** @type {WeakMap<Float64Array, number[]>} */
const versesByPlaces = new WeakMap();

/** The verses that have a term, rising. @param {Found} term @param {number} stride */
export function versesWith({ places }, stride) {
  let verses = versesByPlaces.get(places);
  if (verses) return verses;
  versesByPlaces.set(places, (verses = []));
  for (let at = 0, count = places.length, end = 0; at < count; at++) {
    if (places[at] < end) continue;
    const verse = Math.floor(places[at] / (2 * stride));
    end = (verse + 1) * 2 * stride;
    verses.push(verse);
  }
  return verses;
}

/** @param {Found[]} terms @param {import("../../../../edge/schemas.js").SearchIndex} index @param {number[]} within */
export function withEveryTerm(terms, { lengths, stride }, [first, stop]) {
  const lists = terms.map((term) => versesWith(term, stride));
  const weights = lists.map((verses) => rarity(verses.length, lengths.length));
  const ranking = new Ranking();
  const cursors = terms.map(() => 0);
  for (const verse of lists.sort((a, b) => a.length - b.length).reduce(shared)) {
    if (verse < first || verse >= stop) continue;
    const start = verse * 2 * stride;
    const end = start + 2 * stride;
    let points = 0;
    let gap = 0;
    let beforeFrom = 0;
    for (let t = 0; t < terms.length; t++) {
      const { places } = terms[t];
      const from = skipTo(places, start, cursors[t]);
      let to = from;
      let exact = 0;
      while (to < places.length && places[to] < end) exact |= places[to++] & 1;
      cursors[t] = to;
      points += weights[t] * (3 + exact);
      if (t) gap += leastGap(terms[t - 1], beforeFrom, cursors[t - 1], places, from, to);
      beforeFrom = from;
    }
    const closeness = 400 + Math.floor(1200 / (2 + gap));
    ranking.add(verse, terms.length * PER_TERM + Math.floor((points * closeness) / (40 * (30 + lengths[verse]))));
  }
  return ranking;
}

/** The numbers of a short rising list that a longer one has too. @param {number[]} few @param {number[]} many */
function shared(few, many) {
  let at = 0;
  return few.filter((number) => many[(at = skipTo(many, number, at))] === number);
}

/** The fewest words between the end of one term and the start of the next, within a verse.
 * @param {Found} before @param {number} i @param {number} j @param {Float64Array} places @param {number} k @param {number} m */
function leastGap(before, i, j, places, k, m) {
  let least = Infinity;
  for (; i < j; i++) {
    const end = Math.floor(before.places[i] / 2) + before.width;
    for (let at = k; at < m; at++) least = Math.min(least, Math.abs(Math.floor(places[at] / 2) - end));
  }
  return least;
}

/** The positions in a verse of the words that matched. @param {Found[]} terms @param {number} verse @param {number} stride */
export function positions(terms, verse, stride) {
  const found = new Set();
  for (const { places, width } of terms) {
    for (let at = firstFrom(places, verse * 2 * stride); places[at] < (verse + 1) * 2 * stride; at++) {
      for (let n = 0; n < width; n++) found.add((Math.floor(places[at] / 2) % stride) + n);
    }
  }
  return found;
}
