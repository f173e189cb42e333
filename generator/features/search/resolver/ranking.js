// Orders the verses that have every term, by rarity, closeness, brevity and renown. Whole numbers keep the scores the same
// in every engine.
import { firstFrom, skipTo } from "../../../../edge/rising.js";
import { listOf } from "./slots.js";

/** Where one term is; see Index.occurrences. @typedef {{places: Int32Array, width: number}} Found */
/** @typedef {{verse: number, score: number}} Scored */

// More than the rest of a score can reach, so that a verse with every term outscores any that lacks one.
const PER_TERM = 1_000_000;
const MAX_VERSES = 2 ** 23;

/** @param {number} verses @param {number} of */
export const rarity = (verses, of) => Math.floor(1000 * Math.log(1 + of / (verses || 1)));

// What a verse's score is multiplied by, for each rank of renown.
const PERCENT_BY_RENOWN = [100, 120, 135, 150];

/** @param {string} renown @param {number} verse */
export const percentFor = (renown, verse) => PERCENT_BY_RENOWN[renown.charCodeAt(verse) & 3];

/** Verses with their scores. Each is kept as one number, which sorts by score and then in canon order. */
export class Ranking {
  #keys;
  total = 0;

  /** @param {Uint8Array} isChosen by verse @param {Int32Array} scores @param {number[]} within */
  static of(isChosen, scores, [first, stop], above = -1) {
    const ranking = new Ranking(isChosen.length);
    for (let verse = first; verse < Math.min(stop, isChosen.length); verse++) if (isChosen[verse] && scores[verse] > above) ranking.add(verse, scores[verse]);
    return ranking;
  }

  /** @param {number} most how many verses may be added */
  constructor(most) {
    this.#keys = new Float64Array(most);
  }

  /** @param {number} verse @param {number} score */
  add(verse, score) {
    this.#keys[this.total++] = verse - (score + 1) * MAX_VERSES;
  }

  /** @param {number} offset @param {number} limit @returns {Scored[]} */
  page(offset, limit) {
    // The page's last hit is no worse than that of any sample, so most keys need no sorting.
    const sample = this.#keys.slice(0, Math.min(this.total, 20 * (offset + limit))).sort();
    const sorted = new Float64Array(atMost(this.#keys.subarray(0, this.total), sample[offset + limit - 1] ?? 0)).sort();
    return Array.from(sorted.subarray(offset, offset + limit), (key) => {
      const score = -Math.floor(key / MAX_VERSES) - 1;
      return { verse: key + (score + 1) * MAX_VERSES, score };
    });
  }
}

/** @param {Float64Array} keys @param {number} most */
function atMost(keys, most) {
  const kept = [];
  for (let at = 0; at < keys.length; at++) if (keys[at] <= most) kept.push(keys[at]);
  return kept;
}

/** A place shifted right by this is its verse, as a stride is a power of two. @param {number} stride */
export const verseShift = (stride) => 32 - Math.clz32(stride);

/** @type {WeakMap<Int32Array, Int32Array>} */
const versesByPlaces = new WeakMap();

/** The verses that have a term, rising. @param {Found} term @param {number} stride */
export function versesWith({ places }, stride) {
  const verses = versesByPlaces.get(places) ?? distinctVerses(places, verseShift(stride));
  versesByPlaces.set(places, verses);
  return verses;
}

/** @param {Int32Array} places @param {number} shift */
function distinctVerses(places, shift) {
  return listOf(places.length, (verses) => {
    let count = 0;
    for (let at = 0, last = -1; at < places.length; at++) {
      const verse = (verses[count] = places[at] >> shift);
      // It adds one for a new verse. A branch would be mispredicted half the time.
      count += (last - verse) >>> 31;
      last = verse;
    }
    return count;
  });
}

/** @param {Found[]} terms @param {import("./word-index.js").Index} index @param {number[]} within */
export function withEveryTerm(terms, { lengths, table: { renown, stride } }, [first, stop]) {
  const lists = terms.map((term) => versesWith(term, stride));
  const weights = lists.map((verses) => rarity(verses.length, lengths.length));
  const withAll = lists.sort((a, b) => a.length - b.length).reduce(shared);
  const ranking = new Ranking(withAll.length);
  const cursors = terms.map(() => 0);
  for (let n = firstFrom(withAll, first); n < withAll.length && withAll[n] < stop; n++) {
    const verse = withAll[n];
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
    // Several words are most often some verse's, as they are remembered. One word is a concordance's question.
    const percent = terms.length > 1 || terms[0].width > 1 ? percentFor(renown, verse) : 100;
    ranking.add(verse, terms.length * PER_TERM + Math.floor((points * closeness * percent) / (4000 * (30 + lengths[verse]))));
  }
  return ranking;
}

/** The numbers of a short rising list that a longer one has too. @param {Int32Array} few @param {Int32Array} many */
function shared(few, many) {
  return listOf(few.length, (both) => {
    let count = 0;
    for (let n = 0, at = 0; n < few.length && at < many.length; n++) {
      at = skipTo(many, few[n], at);
      if (at < many.length && many[at] === few[n]) both[count++] = few[n];
    }
    return count;
  });
}

/** The fewest words between the end of one term and the start of the next, within a verse.
 * @param {Found} before @param {number} i @param {number} j @param {Int32Array} places @param {number} k @param {number} m */
function leastGap(before, i, j, places, k, m) {
  let least = Infinity;
  for (; i < j; i++) {
    const end = (before.places[i] >> 1) + before.width;
    for (let at = k; at < m; at++) least = Math.min(least, Math.abs((places[at] >> 1) - end));
  }
  return least;
}

/** The positions in a verse of the words that matched. @param {Found[]} terms @param {number} verse @param {number} stride */
export function positions(terms, verse, stride) {
  const found = new Set();
  for (const { places, width } of terms) {
    for (let at = firstFrom(places, verse * 2 * stride); at < places.length && places[at] < (verse + 1) * 2 * stride; at++) {
      for (let n = 0; n < width; n++) found.add(((places[at] >> 1) % stride) + n);
    }
  }
  return found;
}
