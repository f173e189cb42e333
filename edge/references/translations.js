// The translation that a reference names, as in "John 3:16 (KJV)".
import { key } from "./book-names.js";
import { allMatches, compiled } from "../patterns.js";
import { ownProperty } from "../store.js";

/** @import { SiteTable } from "../schemas.js" */

/** `name` is as it was typed. There is no `source` if the site lacks that translation.
 * @typedef {{name: string, source?: string}} Translation */

/** The reference alone, and the translation after it. Of two editions that fit, the `asked` source is preferred.
 * @param {string} given @param {SiteTable} site @param {string} asked @returns {[string, Translation?]} */
export function split(given, site, asked) {
  const grammar = site.grammar.passages;
  for (const found of allMatches(compiled(grammar.beforeTranslation, "g"), given)) {
    const name = given.slice(found.index + found[0].length).replace(/[ .)\]）]+$/, "");
    const usual = ownProperty(grammar.translations, key(name));
    const source = sourceOf(key(name), usual, site, asked);
    if (source || usual) return [given.slice(0, found.index), { name, source }];
  }
  return [given];
}

/** The source with that id, or else one whose id has the usual abbreviation as a word, as kjv-1769 has.
 * @param {string} name @param {string | undefined} usual @param {SiteTable} site @param {string} asked */
function sourceOf(name, usual, site, asked) {
  const ids = [asked, site.default, ...Object.keys(site.sources).sort()];
  return ids.find((id) => key(id) === name) ?? ids.find((id) => usual && id.split(/[^a-z]+/).includes(usual));
}
