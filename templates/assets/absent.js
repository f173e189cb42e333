// Finds the verses that were asked for and are not shown. No hash covers a site's lists of verses, but proofs give each
// verse's place in the tree, and neighbours there have none between them.
import * as addresses from "../../edge/addresses.js";
import { isLastLeaf } from "../../edge/crypto/proof.js";
import { file, here, homeOf } from "./site.js";

/** @import { SourceTable, Verse } from "../../edge/schemas.js" */
/** @import { Passage, Proved } from "./verify.js" */

/** The numbers of the verses that the edition has in the range, and the page lacks.
 * @param {Passage} passage @param {Proved[]} shown @param {(ref: string, text: string) => Promise<Proved>} prove */
export async function absentVerses({ chapter, asked }, shown, prove) {
  const numbers = shown.map(({ n }) => n).sort((a, b) => a - b);
  const [first, last] = [Math.min(...numbers, asked.first || Infinity), Math.max(...numbers, asked.last || 0)];
  if (new Set(numbers).size === last - first + 1) return [];
  const { before, inside, after } = await listedAround(chapter, first, last);
  const admitted = inside.filter((n) => !numbers.includes(n));
  if (admitted.length || !shown.every(({ path }) => path?.holds)) return admitted;

  /** @param {string} ref */
  async function neighbour(ref) {
    /** @type {Verse[]} */
    const verses = (await file(addresses.chapter(ref.replace(/\.\d+$/, "")))).verses;
    const { proof, path } = await prove(ref, verses.find((verse) => verse.ref === ref)?.text ?? "");
    return path?.holds ? Number(proof?.index) : NaN;
  }
  // Each step must be to the next leaf. With no verse before or after, the edition itself must start or end here.
  const sorted = [...shown].sort((a, b) => a.n - b.n);
  const [places, end] = [sorted.map(({ proof }) => Number(proof?.index)), sorted.at(-1)];
  const start = numbers[0] === first ? places[0] - 1 : before ? await neighbour(before) : -1;
  const isClosed = end?.path && (end.n === last || (!after && isLastLeaf(end.path)));
  const steps = [start, ...places, isClosed ? places[places.length - 1] + 1 : after ? await neighbour(after) : NaN];
  const cuts = steps.slice(1).flatMap((place, k) => ([0, 1].includes(place - steps[k]) ? [] : [k]));
  return cuts.map((k) => (k ? numbers[k - 1] + 1 : first));
}

/** By the edition's table: the numbers in the range, and the refs of the verses just outside it.
 * @param {string} chapter @param {number} first @param {number} last */
async function listedAround(chapter, first, last) {
  /** @type {SourceTable} */
  const { chapters } = await (await fetch(homeOf(here) + addresses.SOURCE_TABLE)).json();
  const refs = Object.entries(chapters).flatMap(([ref, { last, missing = [] }]) =>
    Array.from({ length: last }, (_, n) => n + 1).flatMap((n) => (missing.includes(n) ? [] : [`${ref}.${n}`])),
  );
  const [book, number] = chapter.split(".");
  /** Below zero for a verse of the book that is before the range, and above for one after it. @param {string} ref */
  function side(ref) {
    const [own, chapter, n] = ref.split(".");
    return own === book ? Number(chapter) - Number(number) || Number(Number(n) > last) - Number(Number(n) < first) : NaN;
  }
  const sides = refs.map(side);
  const inside = refs.filter((_, k) => sides[k] === 0).map((ref) => Number(ref.split(".")[2]));
  const reached = sides.findIndex((each) => each >= 0);
  const start = reached < 0 ? sides.findLastIndex((each) => each < 0) + 1 : reached;
  const after = sides.findIndex((each, k) => k >= start && !(each <= 0));
  return { before: refs[start - 1], inside, after: refs[after] };
}
