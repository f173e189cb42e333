// A verse's cross references in an edition's numbers.

/** @import { EditionMap } from "../../../edge/numbering/edition-map.js" */
/** @import { Place } from "../../../edge/numbering/numbering.js" */

/** `verses` are in the edition's numbers, and in canon order. @typedef {{verses: Place[], votes: number}} Target */

/** @param {Place} place */
export const refOf = ({ book, chapter, verse }) => `${book}.${chapter}.${verse}`;

/** The most votes first, and then in the table's order. Of two that are one here, the first is kept.
 * @param {EditionMap} map @param {string[]} rows @returns {Target[]} */
export function targetsIn(map, rows) {
  const voted = rows.flatMap((row) => row.split(" ")).map((entry) => entry.split("="));
  /** @type {Map<string, Target>} */
  const targets = new Map();
  for (const [passage, votes] of voted.sort((a, b) => Number(b[1]) - Number(a[1]))) {
    const verses = map.versesOf(passage);
    const key = verses.map(refOf).join();
    if (key && !targets.has(key)) targets.set(key, { verses, votes: Number(votes) });
  }
  return [...targets.values()];
}
