// Combines rising lists of places. A place is twice a word's slot, plus one for the very form asked.
import { listOf } from "./slots.js";
import { firstFrom } from "../../../../edge/rising.js";

/** One way in which the text has a word: where it starts, and how many words it is there.
 * @typedef {{places: Int32Array, width: number}} Spelling */

const PAST_THE_END = 0x7fffffff;

/** Every place that a phrase covers, where some of its words may be hyphenated. @param {Spelling[][]} words */
export function phrasePlaces([first, ...rest]) {
  let spans = first.flatMap(({ places, width }) => Array.from(places, (place) => [place, place + 2 * width]));
  for (const spellings of rest) {
    spans = spans.flatMap(([start, stop]) =>
      spellings.filter(({ places }) => places[firstFrom(places, stop)] === stop).map(({ width }) => [start, stop + 2 * width]),
    );
  }
  const covered = spans.flatMap(([start, stop]) => Array.from({ length: (stop - start) / 2 }, (_, n) => start + 2 * n));
  return Int32Array.from(new Set(covered)).sort();
}

/** The starts that have one of `next` that many words later.
 * @param {Int32Array} starts @param {Int32Array} next @param {number} offset */
export function followedBy(starts, next, offset) {
  return listOf(starts.length, (kept) => {
    let count = 0;
    for (let n = 0, at = 0; n < starts.length && at < next.length; ) {
      const ahead = next[at] - starts[n] - 2 * offset;
      if (ahead === 0) kept[count++] = starts[n];
      if (ahead < 0) at++;
      else n++;
    }
    return count;
  });
}

/** Rising lists of places as one, with a slot once, and as the very form asked if any list has it so.
 * @param {Int32Array[]} lists @returns {Int32Array} */
export function merge(lists) {
  const filled = lists.filter((list) => list.length);
  // A prefix may bring hundreds of lists. Merging them in pairs passes over each place only a few times.
  filled.sort((a, b) => a.length - b.length);
  for (let n = 0; n + 1 < filled.length; n += 2) filled.push(mergeTwo(filled[n], filled[n + 1]));
  return filled.at(-1) ?? new Int32Array();
}

/** @param {Int32Array} first @param {Int32Array} second */
function mergeTwo(first, second) {
  return listOf(first.length + second.length, (places) => {
    let count = 0;
    for (let i = 0, j = 0; i < first.length || j < second.length; ) {
      const one = i < first.length ? first[i] : PAST_THE_END;
      const other = j < second.length ? second[j] : PAST_THE_END;
      const ahead = (one >> 1) - (other >> 1);
      places[count++] = ahead < 0 ? one : ahead > 0 ? other : one | other;
      if (ahead <= 0) i++;
      if (ahead >= 0) j++;
    }
    return count;
  });
}
