// The named passages, sections and topics' passages that a query means.
import * as addresses from "../../../../edge/addresses.js";
import { EditionMap } from "../../../../edge/numbering/edition-map.js";
import { packReader } from "./hits.js";
import { entriesNamed, keysOf } from "./names.js";
import { shard } from "./words.js";

/** @import { Index } from "./word-index.js" */
/** @import { Place } from "../../../../edge/numbering/numbering.js" */
/** @import { NameIndex, NumberingTable } from "../../../../edge/schemas.js" */

/** A passage in the edition's numbers. @typedef {{ref: string, display: string, name: string, verses: Place[], kind: string}} Meant */
/** @typedef {{passage: string, numbering: string, name: string, kind: string, score: number}} Candidate */

/** Which kind of entry wins where their names fit equally. @type {Record<string, number>} */
const PREFERENCE = { passage: 1.02, topic: 1.01, subject: 1, section: 0.98, heading: 0.85 };
// Each of an entry's passages counts for this much of the one before.
const DECAY = 0.95;
// A name that is the query to the letter is preferred to one with other forms of its words.
const TO_THE_LETTER = 1.03;
// An entry is left out if it scores under this share of the best.
const LEAST_SHARE = 0.62;
const MAX_ENTRIES = 20;

/** The best first. @param {Index} index @param {string} query @param {string[]} books @param {boolean} hasHits
 * @returns {Promise<Meant[]>} */
export async function passagesMeant(index, query, books, hasHits) {
  const { source } = index;
  const tables = [...addresses.siteNames(source.site, index.table), ...(index.table.hasSections ? [source.prefix + addresses.SECTION_NAMES] : [])];
  // Each has an index and its entries, and the numbering schemes are in one more file.
  const affordable = tables.slice(0, Math.max(0, (index.spareReads - 1) >> 1));
  const forKeys = index.spareReads - 2 * affordable.length - 1;
  const candidates = (await Promise.all(affordable.map((table) => candidatesIn(index, table, query, hasHits, forKeys)))).flat();
  const own = new Set(Object.values(source.outline.numbering ?? {}));
  const differs = candidates.some(({ numbering }) => numbering && (source.outline.shifts || own.size > 1 || !own.has(numbering)));
  /** @type {NumberingTable["schemes"]} */
  const schemes = differs ? (await index.load(addresses.NUMBERING_TABLE)).schemes : {};
  /** @type {Record<string, EditionMap>} */
  const maps = {};
  /** @type {Meant[]} */
  const meant = [];
  let best = 0;
  for (const { passage, numbering, name, kind, score } of candidates.sort((a, b) => b.score - a.score)) {
    if (meant.length === source.site.limits.passages || score < LEAST_SHARE * best) break;
    if (!books.includes(passage.split(".", 1)[0])) continue;
    const map = (maps[numbering] ??= new EditionMap(source, schemes, numbering));
    const verses = map.versesOf(passage);
    if (!verses.length) continue;
    const { ref, display } = map.label(verses);
    // A topic's passage has its readers' votes, so only the very same one stands for it.
    const isListed = (/** @type {Meant} */ each) => each.ref === ref || (kind !== "topic" && each.kind !== "topic" && startAlike(each.verses, verses));
    if (!meant.some(isListed)) meant.push({ ref, display, name, verses, kind });
    best ||= score;
  }
  return meant;
}

/** @param {Place[]} one @param {Place[]} other */
const startAlike = ([one], [other]) => one.book === other.book && one.chapter === other.chapter && one.verse === other.verse;

/** @param {Index} index @param {string} table @param {string} query @param {boolean} hasHits
 * @param {number} forKeys how many files of keys may be read @returns {Promise<Candidate[]>} */
async function candidatesIn(index, table, query, hasHits, forKeys) {
  /** @type {NameIndex} */
  const names = await index.load(addresses.nameFiles(table)[0]);
  const [, entriesPath, ...keyPaths] = addresses.nameFiles(table, names.keyFiles);
  const keys = keysOf(names, query);
  const paths = keyPaths.length ? keys.map((key) => keyPaths[shard(key, keyPaths.length)]) : [];
  if (new Set(paths).size > forKeys) return [];
  const lines = await Promise.all(keys.map((_, k) => (paths[k] ? index.load(paths[k]) : names.keys)));
  const found = entriesNamed(names, keys, lines, hasHits).slice(0, MAX_ENTRIES);
  if (!found.length) return [];
  const rowOfEntry = packReader(await index.load(entriesPath, false));
  return found.flatMap(({ entry, score }) => {
    const [kind, passages, name] = rowOfEntry(entry).split("\t");
    const merit = score * PREFERENCE[kind] * (letters(name) === letters(query) ? TO_THE_LETTER : 1);
    return passages.split(" ").map((passage, n) => ({ passage, numbering: names.numbering, name, kind, score: Math.round(1e6 * merit * DECAY ** n) }));
  });
}

/** @param {string} text */
const letters = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
