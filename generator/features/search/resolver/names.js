// Finds the entries of a table of names that a query means. passages/keys.py makes a name's keys by the same rules.
import { rowOf } from "../../../../edge/sorted-lines.js";
import { rewrite } from "../../../../edge/patterns.js";
import { rarity } from "./ranking.js";
import { fromGaps } from "./slots.js";
import { ownProperty } from "../../../../edge/store.js";
import { Words } from "./words.js";

/** @import { KeyRules, NameIndex } from "../../../../edge/schemas.js" */

/** `score` is 1 where a name has just the query's words. @typedef {{entry: number, score: number}} Named */

// A longer query is no name.
const MAX_KEYS = 16;
const [SLIGHT_SIZE, SIZE] = [1, 4];
// A word is weighed by how few names have it. These are for one that counts for little, and one that no name has.
const [SLIGHT_WEIGHT, UNKNOWN_WEIGHT] = [400, 3500];
// What a word earns if it is only in another name of the entry.
const OTHER_NAME = 0.8;
// The share of the query that a whole name must be, and that part of a name must be.
const [LEAST_FOR_WHOLE, LEAST_FOR_PART] = [0.33, 0.45];
// A part of a name must also be as telling as a word that about a dozen names have.
const TELLING_NAMES = 12;
// A shorter table is weighed as if it had so many, or none of its words would seem rare.
const FEWEST_NAMES = 3000;

/** @type {WeakMap<NameIndex, {words: Words, entries: Int32Array}>} */
const opened = new WeakMap();

/** The best first. @param {NameIndex} table @param {string} query @returns {Named[]} */
export function entriesNamed(table, query) {
  const { words, entries } = opened.get(table) ?? { words: new Words(table.rules.words), entries: fromGaps(table.entries, false).map((n) => n >> 1) };
  opened.set(table, { words, entries });
  const keys = keysOf(query, table.rules, words);
  if (keys.length > MAX_KEYS) return [];
  /** For each name, which of the keys it has, as bits. @type {Map<number, number>} */
  const ofName = new Map();
  const areSlight = keys.map((key) => table.rules.slight.includes(key));
  const lists = keys.map((key) => fromGaps(rowOf(table.keys, key) ?? "", false));
  const onlySlight = areSlight.every(Boolean);
  for (const slight of [false, true]) {
    lists.forEach((names, k) => {
      if (areSlight[k] !== slight) return;
      for (const place of names) if (!slight || onlySlight || ofName.has(place >> 1)) ofName.set(place >> 1, (ofName.get(place >> 1) ?? 0) | (1 << k));
    });
  }
  const count = Math.max(entries.length, FEWEST_NAMES);
  const weights = lists.map(({ length }, k) => (areSlight[k] ? SLIGHT_WEIGHT : length ? rarity(length, count) : UNKNOWN_WEIGHT));
  const sizes = areSlight.map((slight) => (slight ? SLIGHT_SIZE : SIZE));
  /** @type {Map<number, number>} */
  const ofEntry = new Map();
  for (const [name, bits] of ofName) ofEntry.set(entries[name], (ofEntry.get(entries[name]) ?? 0) | bits);

  const [whole, telling] = [sum(weights, -1), rarity(TELLING_NAMES, count)];
  /** @type {Map<number, number>} */
  const scores = new Map();
  for (const [name, bits] of ofName) {
    const entry = entries[name];
    const weight = sum(weights, bits) + OTHER_NAME * sum(weights, (ofEntry.get(entry) ?? 0) & ~bits);
    const [ofQuery, ofItself] = [weight / whole, sum(sizes, bits) / table.sizes[name]];
    const isMeant = ofItself >= 0.8 ? ofQuery >= LEAST_FOR_WHOLE : ofQuery >= LEAST_FOR_PART && weight >= telling;
    if (isMeant) scores.set(entry, Math.max(scores.get(entry) ?? 0, ofQuery * (0.6 + 0.4 * ofItself)));
  }
  return Array.from(scores, ([entry, score]) => ({ entry, score })).sort((a, b) => b.score - a.score || a.entry - b.entry);
}

/** @param {number[]} values @param {number} bits which of them */
const sum = (values, bits) => values.reduce((total, value, k) => total + (bits & (1 << k) ? value : 0), 0);

/** In a script without spaces, each two characters in a row are a key. @param {string} query @param {KeyRules} rules @param {Words} words */
function keysOf(query, { ignored, irregular, stemming }, words) {
  const forms = words.spans(query).map(([form]) => form).filter((form) => !ignored.includes(form));
  const characters = forms.filter((form) => words.unspaced.test(form));
  const pairs = characters.length === 1 ? characters : characters.slice(1).map((form, n) => characters[n] + form);
  const stems = forms.filter((form) => !characters.includes(form)).map((form) => rewrite(ownProperty(irregular, form) ?? form, stemming));
  return [...new Set([...pairs, ...stems])];
}
