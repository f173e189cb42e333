// Walks a verse's proof to the root. The client, the pages and the resolver all check with this.
import { digests, sha256 } from "./sha256.js";

/** @typedef {{index: number, count: number, path: string[]}} MerklePath */
/** @typedef {{steps: {hash: string, sibling: string, left: boolean}[], end: string, holds: boolean}} Walk */

/** @param {{ref: string, text: string}} verse */
export const leafOf = ({ ref, text }) => sha256(`${ref}\n${text}`);

/** @param {string} left @param {string} right */
const parentOf = (left, right) => digests.ofHex(left + right);

/** @param {unknown} hash */
const isHash = (hash) => typeof hash === "string" && /^[0-9a-f]{64}$/.test(hash);

/** `holds` says whether the leaf is under the root at the proof's `index`.
 * @param {string} leaf @param {MerklePath} proof @param {string} root @returns {Promise<Walk>} */
export async function walk(leaf, { index, count, path }, root) {
  const steps = [];
  let hash = leaf;
  for (const [level, sibling] of path.entries()) {
    const left = Boolean((index >> level) & 1);
    steps.push({ hash, sibling, left });
    hash = await (left ? parentOf(sibling, hash) : parentOf(hash, sibling));
  }
  // The last node of an odd level is paired with itself, so a position past the end could otherwise pass.
  const placed = Number.isInteger(index) && 0 <= index && index < count && path.length === Math.ceil(Math.log2(count));
  return { steps, end: hash, holds: hash === root && placed && path.every(isHash) };
}

/** Whether these leaves lie side by side under the root, with none left out. The proofs of the two ends are enough.
 * @param {string[]} leaves @param {MerklePath} first @param {MerklePath} last @param {string} root */
export async function holdsRun(leaves, first, last, root) {
  if (!(await walk(leaves[0], first, root)).holds) return false;
  if (leaves.length === 1) return true;
  if (!last.path.every(isHash)) return false;
  let level = leaves;
  for (const [height, before] of first.path.entries()) {
    const row = (first.index >> height) & 1 ? [before, ...level] : level;
    level = await parentsOf(row, last.path[height]);
  }
  return level.length === 1 && level[0] === root;
}

/** The level above a row of hashes. @param {string[]} row @param {string} after pairs with the last of an odd row */
export const parentsOf = (row, after) => Promise.all(row.flatMap((left, n) => (n % 2 ? [] : [parentOf(left, row[n + 1] ?? after)])));

/** No hash covers a proof's `count`. But only the last leaf has nothing on its right except copies of its own path.
 * @param {Walk} walked */
export const isLastLeaf = ({ steps, holds }) => holds && steps.every(({ hash, sibling, left }) => left || sibling === hash);
