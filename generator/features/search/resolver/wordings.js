// Finds a query's words in the wordings of other editions.
import * as addresses from "../../../../edge/addresses.js";
import { fromGaps, keptWith } from "./slots.js";
import { ownProperty } from "../../../../edge/store.js";
import { shard } from "./words.js";

/** @import { Witness } from "./likeness.js" */
/** @import { Term } from "./terms.js" */
/** @import { Index } from "./word-index.js" */
/** @import { Found } from "./ranking.js" */
/** @import { Alignment, WordingShard, Wordings } from "../../../../edge/schemas.js" */

// What one request looks up in all the wordings, judged by how often the searched edition has each word.
const [MAX_SLOTS, FEW_SLOTS] = [100_000, 12_000];
// A query of so few terms gets few slots, as the commonest words tell verses apart only in a longer run of words.
const SHORT_QUERY = 3;
// So does one with this many slots in the searched edition, as it has used most of a request's time.
const HEAVY_QUERY = 180_000;

/** @type {WeakMap<Alignment, Int32Array>} */
const aligned = new WeakMap();

/** What each wording has of the terms. The rarest terms are read first.
 * @param {Index} index @param {Term[]} terms @param {Found[]} found @param {number} maxReads @returns {Promise<Witness[]>} */
export async function otherWitnesses(index, terms, found, maxReads) {
  const { alignment } = index.table;
  if (!alignment || maxReads < 2) return [];
  /** @type {Wordings} */
  const { stride, wordings } = await index.load(index.source.site.library ? addresses.wordingsOf(alignment.language) : addresses.WORDINGS);
  const counts = found.map(({ places }) => places.length);
  const wanted = [...terms.keys()].filter((n) => terms[n].forms.length === 1 && !terms[n].prefix);
  wanted.sort((a, b) => counts[a] - counts[b]);
  const ownVerses = aligned.get(alignment) ?? ownVersesOf(alignment);
  aligned.set(alignment, ownVerses);
  let reads = 1;
  const isHeavy = counts.reduce((sum, count) => sum + count) > HEAVY_QUERY;
  let budget = terms.length <= SHORT_QUERY || isHeavy ? FEW_SLOTS : MAX_SLOTS;
  const witnesses = wordings
    .filter(({ language, name }) => language === alignment.language && name !== index.source.id)
    .map(async ({ name, shards }) => {
      const asked = new Set();
      for (const n of wanted) {
        if (reads === maxReads || counts[n] > budget) break;
        asked.add(n);
        reads++;
        budget -= counts[n];
      }
      const theirs = found.map(async ({ width }, n) => {
        if (!asked.has(n)) return { places: new Int32Array(), width };
        const [form] = terms[n].forms;
        const document = await index.load(addresses.wordingShard(name, shard([...form].slice(0, 3), shards)));
        return { places: placesOf(form, document), width };
      });
      return { terms: await Promise.all(theirs), stride, ownVerses };
    });
  return Promise.all(witnesses);
}

/** @param {string} form @param {WordingShard} document */
function placesOf(form, document) {
  const word = ownProperty(document.aliases, form) ?? form;
  const gaps = ownProperty(document.places, word);
  return gaps ? keptWith(document, word, () => fromGaps(gaps, false)) : new Int32Array();
}

/** @param {Alignment} alignment */
function ownVersesOf({ runs }) {
  const verses = new Int32Array(runs.reduce((end, { standard, count }) => Math.max(end, standard + count), 0)).fill(-1);
  for (const { verse, standard, count } of runs) for (let n = 0; n < count; n++) verses[standard + n] = verse + n;
  return verses;
}
