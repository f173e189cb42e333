// A draft publishes no proofs, so its tree is made from its export.
import * as addresses from "../../edge/addresses.js";
import { leafOf, parentsOf } from "../../edge/crypto/proof.js";
import { parse } from "../../edge/store.js";
import { unproved } from "./errors.js";

/** @import { MerklePath } from "../../edge/crypto/proof.js" */
/** @import { PublishedSource } from "../../edge/scripture.js" */
/** @import { Session } from "./session.js" */

/** @param {Session} session @param {PublishedSource} source @param {string} ref @returns {Promise<MerklePath>} */
export async function draftProof({ store }, { id, prefix, facts }, ref) {
  const { refs, levels } = await store.proved(`tree ${facts.root}`, async () => {
    const verses = (await store.unpacked(prefix + addresses.jsonlExport(id))).trimEnd().split("\n").slice(1).map(parse);
    const levels = [await Promise.all(verses.map(leafOf))];
    for (let level = levels[0]; level.length > 1; levels.push(level)) level = await parentsOf(level, level[level.length - 1]);
    if (levels.pop()?.[0] !== facts.root) throw unproved(`The export of ${id} does not have the root ${facts.root}. It is altered.`);
    return { refs: verses.map((verse) => verse.ref), levels };
  });
  const index = refs.indexOf(ref);
  return { index, count: refs.length, path: levels.map((level, height) => level[(index >> height) ^ 1] ?? level[index >> height]) };
}
