// Cuts text into words and folds them, by the rules in a source's index.
import { allMatches } from "../../../../edge/patterns.js";

// No rule changes these letters, and most words of a hit have no others.
const PLAIN = /^[A-Za-z]+$/;

export class Words {
  /** @param {import("../../../../edge/schemas.js").WordRules} table */
  constructor(table) {
    this.table = table;
    this.word = new RegExp(table.word, "gu");
    this.ignored = new RegExp(table.ignored, "gu");
    this.sequence = new RegExp(Object.keys(table.sequences).join("|"), "gu");
    this.splits = new Map(Object.entries(table.splits).map(([form, words]) => [form, words.split(" ")]));
    this.unspaced = new RegExp(`^${table.unspaced}`, "u");
  }

  /** @param {string} word */
  fold(word) {
    if (PLAIN.test(word)) return word.toLowerCase();
    const decomposed = word.normalize("NFKD").toLowerCase();
    const plain = decomposed.replace(this.sequence, (found) => this.table.sequences[found] ?? "").replace(this.ignored, "");
    return plain.replace(/[^a-z]/gu, (letter) => this.table.letters[letter] ?? letter);
  }

  /** Each folded word with its start and end in UTF-16 units. "Shalbe" is two words in one place.
   * @param {string} text @returns {[string, number, number][]} */
  spans(text) {
    /** @type {[string, number, number][]} */
    const spans = [];
    for (const found of allMatches(this.word, text)) {
      const form = this.fold(found[0]);
      const [start, end] = [found.index, found.index + found[0].length];
      if (form) for (const part of this.splits.get(form) ?? [form]) spans.push([part, start, end]);
    }
    return spans;
  }
}

/** What a stem is sharded by. Long stems that start alike stay together. @param {string} stem */
export function familyKey(stem) {
  const letters = [...stem];
  return letters.length <= 4 ? stem : `${letters.slice(0, 3).join("")}*`;
}

/** @param {Iterable<string>} characters @param {number} shards */
export function shard(characters, shards) {
  let value = 0;
  for (const character of characters) value = (value * 131 + (character.codePointAt(0) ?? 0)) % 1_000_003;
  return value % shards;
}
