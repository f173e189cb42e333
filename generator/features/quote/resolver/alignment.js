// Lines a quotation's words up with a passage's.
import { isNumber, matches, size } from "./words.js";
import { firstFrom } from "../../../../edge/rising.js";

/** @import { Passage, Quotation, TextWord } from "./words.js" */

/** The quotation's words from `start` to `stop` go with the passage's from `actualStart` to `actualStop`.
 * @typedef {{start: number, stop: number, actualStart: number, actualStop: number}} Run */
/** @typedef {Passage["mayOmit"]} MayOmit */
/** What is left of one request's work. @typedef {{words: number, pairs: number}} Budget */
/** A piece of the quotation in its place, after the pieces before it. @typedef {{run: Run, before?: Chain, first: number}} Chain */

// A run beyond the outermost ones is taken if it is out of step by fewer words than this for each word that it has.
const WORTH_OF_A_WORD = 6;
const CHAINS_TRIED = 3;

/** @param {number} start @param {number} stop @param {number} actualStart @param {number} actualStop @returns {Run} */
export const runOf = (start, stop, actualStart, actualStop) => ({ start, stop, actualStart, actualStop });

/** Where some quoted words end in the passage if they start at `at`, or undefined if they differ from it.
 * @param {TextWord[]} quoted @param {number} start @param {number} stop @param {Passage} passage @param {number} at */
export function follow(quoted, start, stop, passage, at) {
  const actual = passage.words;
  for (let n = start; n < stop; n++) {
    if (at === actual.length) return undefined;
    const word = quoted[n];
    if (matches(word, actual[at])) at++;
    else if (isVerseNumber(word, passage, at) && (n === 0 || passage.startsVerse(at))) continue;
    else if (n + 1 < stop && isCompound(actual[at], word, quoted[n + 1])) [n, at] = [n + 1, at + 1];
    else if (at + 1 < actual.length && isCompound(word, actual[at], actual[at + 1])) at += 2;
    else return undefined;
  }
  return at;
}

/** @param {TextWord} word @param {Passage} passage @param {number} at */
function isVerseNumber(word, { verses, words }, at) {
  const { verse, chapter } = verses[words[at].text];
  return isNumber(word) && (word.form === String(verse) || word.form === String(chapter));
}

/** As "forever" is of "for ever". A single letter needs a hyphen, as "a way" is not "away".
 * @param {TextWord} whole @param {TextWord} first @param {TextWord} second */
function isCompound(whole, first, second) {
  const isOdd = whole.isOdd || first.isOdd || second.isOdd;
  if (whole.spelling !== first.spelling + second.spelling && !(isOdd && whole.outline === first.outline + second.outline)) return false;
  return second.before === "-" || (second.before === " " && Math.min(size(first.form), size(second.form)) > 1);
}

/** Where the words are, by some key of theirs. @param {TextWord[]} words @param {(word: TextWord) => string} keyOf */
function placesBy(words, keyOf) {
  /** @type {Map<string, number[]>} */
  const places = new Map();
  words.forEach((word, at) => places.get(keyOf(word))?.push(at) ?? places.set(keyOf(word), [at]));
  return places;
}

/** Each way to place the pieces between the ellipses word for word and in order, the shortest first.
 * @param {Quotation} quotation @param {Passage} passage @param {MayOmit} mayOmit @returns {Generator<Run[]>} */
export function* placings({ words: quoted, ellipses, marked }, passage, mayOmit) {
  const byLetter = placesBy(passage.words, ({ outline }) => outline[0]);
  const numbered = [...passage.words.keys()].filter((at) => isNumber(passage.words[at]) || passage.startsVerse(at));
  const cuts = [...new Set([0, ...ellipses, quoted.length])];
  /** @type {Chain[]} */
  let chains = [];
  for (const [piece, stop] of cuts.slice(1).entries()) {
    const [start, earlier] = [cuts[piece], chains];
    let n = 0;
    chains = [];
    const afterNumber = start ? numbered : passage.words.keys();
    for (const at of isNumber(quoted[start]) ? afterNumber : (byLetter.get(quoted[start].outline[0]) ?? [])) {
      while (n < earlier.length && earlier[n].run.actualStop <= at) n++;
      const before = nearest(earlier, n, mayOmit, at, marked.includes(start));
      if (start && !before) continue;
      const end = follow(quoted, start, stop, passage, at);
      if (end !== undefined) chains.push({ run: runOf(start, stop, at, end), before, first: before?.first ?? at });
    }
  }
  const extent = (/** @type {Chain} */ { run, first }) => run.actualStop - first;
  for (const chain of chains.filter(extent).sort((a, b) => extent(a) - extent(b))) yield runsOf(chain);
}

/** Of the first `count` chains, the last that an ellipsis may join to the word `at`, as it leaves the least out.
 * @param {Chain[]} chains @param {number} count @param {MayOmit} mayOmit @param {number} at @param {boolean} isMarked */
function nearest(chains, count, mayOmit, at, isMarked) {
  for (let n = count - 1; n >= Math.max(0, count - CHAINS_TRIED); n--) if (mayOmit(chains[n].run.actualStop, at, isMarked)) return chains[n];
}

/** @param {Chain | undefined} chain @returns {Run[]} */
const runsOf = (chain) => (chain ? [...runsOf(chain.before), chain.run] : []);

/** Finds the runs of words that an altered quotation shares with a passage: the best first, then those beside it. */
export class Aligner {
  /** @param {Quotation} quotation @param {Passage} passage @param {Budget} budget */
  constructor(quotation, passage, budget) {
    this.quotation = quotation;
    this.actual = passage.words;
    this.budget = budget;
    this.places = placesBy(passage.words, ({ outline }) => outline);
  }

  runs() {
    const everything = runOf(0, this.quotation.words.length, 0, this.actual.length);
    const anchor = this.#anchor(everything);
    if (!anchor) return [];
    const [found, gaps] = [[anchor], around(anchor, everything)];
    for (let gap = gaps.pop(); gap; gap = gaps.pop()) {
      const run = this.#bestIn(gap);
      if (!run) continue;
      found.push(run);
      gaps.push(...around(run, gap));
    }
    return found.sort((a, b) => a.start - b.start);
  }

  /** The longest of the runs that are in step with the most others. @param {Run} everything */
  #anchor(everything) {
    const runs = this.#shared(everything);
    const support = new Float64Array(everything.stop + everything.actualStop);
    const step = (/** @type {Run} */ run) => run.actualStart - run.start + everything.stop;
    for (const run of runs) support[step(run)] += length(run) ** 2;
    let best = runs.at(0);
    for (const run of runs) if (best && (support[step(run)] - support[step(best)] || length(run) - length(best)) > 0) best = run;
    return best;
  }

  /** @param {Run} gap */
  #bestIn(gap) {
    const [isFirst, isLast] = [gap.start === 0, gap.stop === this.quotation.words.length];
    let best;
    let most = 0;
    for (const run of this.#shared(gap)) {
      const before = this.#slip(gap.start, run.start, run.actualStart - gap.actualStart);
      const after = this.#slip(run.stop, gap.stop, gap.actualStop - run.actualStop);
      const slip = isFirst ? after : isLast ? before : Math.min(before, after, WORTH_OF_A_WORD - 1);
      const worth = WORTH_OF_A_WORD * length(run) - slip;
      if (worth > most) [best, most] = [run, worth];
    }
    return best;
  }

  /** How far out of step a run is with its neighbour, given the words between them.
   * @param {number} start @param {number} stop @param {number} actualCount */
  #slip(start, stop, actualCount) {
    const slip = Math.abs(actualCount - (stop - start));
    return this.quotation.hasEllipsis(start, stop) ? Math.min(slip, WORTH_OF_A_WORD - 1) : slip;
  }

  /** Every run within the gap that cannot be made longer, as far as the budget goes. @param {Run} gap */
  #shared(gap) {
    const [quoted, actual] = [this.quotation.words, this.actual];
    const runs = [];
    for (let n = gap.start; n < gap.stop; n++) {
      const places = this.places.get(quoted[n].outline) ?? [];
      const within = places.slice(firstFrom(places, gap.actualStart), firstFrom(places, gap.actualStop));
      this.budget.pairs -= 1 + within.length;
      if (this.budget.pairs < 0) break;
      for (const at of within) {
        if (n > gap.start && at > gap.actualStart && matches(quoted[n - 1], actual[at - 1])) continue;
        const room = Math.min(gap.stop - n, gap.actualStop - at);
        let count = 0;
        while (count < room && matches(quoted[n + count], actual[at + count])) count++;
        if (count) runs.push(runOf(n, n + count, at, at + count));
      }
    }
    return runs;
  }
}

/** @param {Run} run */
const length = ({ start, stop }) => stop - start;

/** @param {Run} run @param {Run} gap */
const around = (run, gap) => [
  runOf(gap.start, run.start, gap.actualStart, run.actualStart),
  runOf(run.stop, gap.stop, run.actualStop, gap.actualStop),
];
