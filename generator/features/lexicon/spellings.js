// Finds the entries that a Greek or Hebrew word spells, in its own letters or in Latin ones. spellings.py has the rules.
import * as addresses from "../../../edge/addresses.js";
import { rewrite } from "../../../edge/patterns.js";
import { rowOf } from "../../../edge/sorted-lines.js";

/** @import { Definitions, OriginalWord, Spellings } from "../../../edge/schemas.js" */
/** @import { PublishedSource } from "../../../edge/scripture.js" */

/** The likeliest first. @param {PublishedSource} source @param {string} word @returns {Promise<OriginalWord[]>} */
export async function entriesSpelt({ site, store }, word) {
  if (!site.siteLayers.lexicon) return [];
  /** @type {Spellings} */
  const { plain, loose, lines } = await store.table(addresses.definitions("spellings"));
  const typed = rewrite(word.normalize("NFD").toLowerCase(), plain);
  const ids = (rowOf(lines, typed) ?? rowOf(lines, `~${rewrite(typed, loose)}`))?.split(" ") ?? [];
  const entries = ids.map(async (id) => {
    /** @type {Definitions} */
    const pack = await store.json(addresses.definitions(addresses.lexiconPack(id)));
    return { id, lemma: pack[id].lemma, transliteration: pack[id].transliteration, gloss: pack[id].gloss };
  });
  return Promise.all(entries);
}
