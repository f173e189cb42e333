// Finds the entries of a table of names that a query means. passages/keys.py makes a name's keys by the same rules.
import { rowOf } from "../../../../edge/sorted-lines.js";
import { rewrite } from "../../../../edge/patterns.js";
import { rarity } from "./ranking.js";
import { fromGaps } from "./slots.js";
import { ownProperty } from "../../../../edge/store.js";
import { Words } from "./words.js";

/** @import { NameIndex } from "../../../../edge/schemas.js" */

/** `score` is 1 where a name has just the query's words. @typedef {{entry: number, score: number}} Named */

const MAX_KEYS = 16;
const [SLIGHT, ZERO] = [".", 48];
const [SLIGHT_SIZE, SIZE] = [1, 4];
// A word is weighed by how few names have it. These are for one that counts for little, and one that no name has.
const [SLIGHT_WEIGHT, UNKNOWN_WEIGHT] = [700, 3500];
// The most asked subjects are in many names, so rarity is only half of a word's weight.
const LEAST_WEIGHT = 3000;
// What a word earns if it is only in another name of the entry.
const OTHER_NAME = 0.8;
// A query with more than this share of a name has the whole name.
const WHOLE_NAME = 0.8;
// The share of the query that a whole name must be, and that a part must be, and the share of its name that a part must be.
const ALONE = { forWhole: 0.3, forPart: 0.45, part: 0 };
const BESIDE_HITS = { forWhole: 0.85, forPart: 0.9, part: 0.5 };
// A part of a name must also be as telling as a word that about a dozen names have.
const TELLING_NAMES = 12;
// A shorter table is weighed as if it had so many, or none of its words would seem rare.
const FEWEST_NAMES = 3000;

/** @type {WeakMap<NameIndex, {words: Words, entries: Int32Array}>} */
const opened = new WeakMap();

/** @param {NameIndex} table */
function open(table) {
  const found = opened.get(table) ?? { words: new Words(table.rules.words), entries: fromGaps(table.entries, false) };
  opened.set(table, found);
  return found;
}

/** None for a query that is too long to be a name. In a script without spaces, each two characters in a row are a key.
 * @param {NameIndex} table @param {string} query */
export function keysOf(table, query) {
  const [{ words }, { ignored, slight, irregular, stemming }] = [open(table), table.rules];
  const forms = words.spans(query).map(([form]) => form).filter((form) => !ignored.includes(form));
  if (forms.length > MAX_KEYS) return [];
  const characters = forms.filter((form) => words.unspaced.test(form));
  const pairs = characters.length === 1 ? characters : characters.slice(1).map((form, n) => characters[n] + form);
  const stemOf = (/** @type {string} */ form) => (slight.includes(form) ? SLIGHT + form : rewrite(ownProperty(irregular, form) ?? form, stemming));
  return [...new Set([...pairs, ...forms.filter((form) => !characters.includes(form)).map(stemOf)])];
}

/** The best first. @param {NameIndex} table @param {string[]} keys @param {string[]} lines those that have each key
 * @param {boolean} hasHits some verses have every word, so they are what was meant unless a name fits closely
 * @returns {Named[]} */
export function entriesNamed(table, keys, lines, hasHits) {
  const { entries } = open(table);
  const areSlight = keys.map((key) => key[0] === SLIGHT);
  const lists = keys.map((key, k) => fromGaps(rowOf(lines[k], key) ?? "", false));
  const weightOf = (/** @type {number} */ names) => LEAST_WEIGHT + rarity(names, Math.max(entries.length, FEWEST_NAMES)) / 2;
  const weights = lists.map(({ length }, k) => (areSlight[k] ? SLIGHT_WEIGHT : length ? weightOf(length) : UNKNOWN_WEIGHT));
  const sizes = areSlight.map((slight) => (slight ? SLIGHT_SIZE : SIZE));
  const ofName = keysByName(lists, areSlight);
  /** @type {Map<number, number>} */
  const ofEntry = new Map();
  for (const [name, bits] of ofName) ofEntry.set(entries[name] >> 1, (ofEntry.get(entries[name] >> 1) ?? 0) | bits);

  const [whole, telling, least] = [sum(weights, -1), weightOf(TELLING_NAMES), hasHits ? BESIDE_HITS : ALONE];
  /** @type {Map<number, number>} */
  const scores = new Map();
  for (const [name, bits] of ofName) {
    const entry = entries[name] >> 1;
    const weight = sum(weights, bits) + OTHER_NAME * sum(weights, (ofEntry.get(entry) ?? 0) & ~bits);
    const [ofQuery, ofItself] = [weight / whole, sum(sizes, bits) / (table.sizes.charCodeAt(name) - ZERO)];
    const isMeant = ofItself > WHOLE_NAME ? ofQuery >= least.forWhole : ofQuery >= least.forPart && ofItself >= least.part && weight >= telling;
    if (isMeant) scores.set(entry, Math.max(scores.get(entry) ?? 0, ofQuery * (0.6 + 0.4 * ofItself)));
  }
  return Array.from(scores, ([entry, score]) => ({ entry, score })).sort((a, b) => b.score - a.score || a.entry - b.entry);
}

/** For each name, which of the keys it has, as bits. One with only slight keys counts if the query has no others.
 * @param {Int32Array[]} lists twice the numbers of each key's names @param {boolean[]} areSlight */
function keysByName(lists, areSlight) {
  /** @type {Map<number, number>} */
  const ofName = new Map();
  const onlySlight = areSlight.every(Boolean);
  for (const k of [...lists.keys()].sort((a, b) => Number(areSlight[a]) - Number(areSlight[b]))) {
    for (const place of lists[k]) {
      const bits = ofName.get(place >> 1) ?? 0;
      if (bits || !areSlight[k] || onlySlight) ofName.set(place >> 1, bits | (1 << k));
    }
  }
  return ofName;
}

/** @param {number[]} values @param {number} bits which of them */
const sum = (values, bits) => values.reduce((total, value, k) => total + (bits & (1 << k) ? value : 0), 0);
