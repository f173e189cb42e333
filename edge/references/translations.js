// The translation that a reference names, as in "John 3:16 (KJV)".
import { key } from "./book-names.js";
import { allMatches, compiled } from "../patterns.js";
import { ownProperty } from "../store.js";

/** @typedef {Pick<import("../schemas.js").PassageGrammar, "translations" | "beforeTranslation">} Grammar */

/** `name` is as it was typed. There is no `source` if the site lacks that translation.
 * @typedef {{name: string, source?: string}} Translation */

/** What follows a book's number, as in "1 John", names none, and nor does what has a chapter and verse.
 * @param {string} given @param {Grammar} grammar */
export function mayNameTranslation(given, grammar) {
  return [...allMatches(compiled(grammar.beforeTranslation, "g"), given)].some(({ index }) => index > 1 && !given.includes(":", index));
}

/** The reference alone, and the translation after it. Of two editions that fit, the one whose id comes first is taken.
 * @param {string} given @param {Grammar} grammar @param {string[]} ids @returns {[string, Translation?]} */
export function splitTranslation(given, grammar, ids) {
  for (const found of allMatches(compiled(grammar.beforeTranslation, "g"), given)) {
    const name = given.slice(found.index + found[0].length).replace(/[ .)\]）]+$/, "");
    const source = sourceCalled(name, grammar, ids);
    if (source || ownProperty(grammar.translations, key(name))) return [given.slice(0, found.index), { name, source }];
  }
  return [given];
}

/** The source with that id, or else one whose id has the usual abbreviation as a word, as kjv-1769 has.
 * @param {string} name @param {Grammar} grammar @param {string[]} ids */
export function sourceCalled(name, { translations }, ids) {
  const usual = ownProperty(translations, key(name));
  return ids.find((id) => key(id) === key(name)) ?? ids.find((id) => usual && id.split(/[^a-z]+/).includes(usual));
}
