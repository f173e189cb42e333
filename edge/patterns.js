// Applies the patterns of the tables. QuickJS compiles an expression again for each `matchAll` and `split`, so ours
// loop over `exec` instead.

/** @import { Substitution } from "./schemas.js" */

/** By pattern. A key of an object is hashed only once, however long it is. @type {Record<string, Record<string, RegExp>>} */
const caches = { "": Object.create(null), g: Object.create(null), whole: Object.create(null) };

/** Use one with the flag "g" only to replace or with `allMatches`, as it keeps its place between tests.
 * @param {string} pattern @param {"" | "g"} flags */
export const compiled = (pattern, flags = "") => (caches[flags][pattern] ??= new RegExp(pattern, `su${flags}`));

/** The named groups, if the pattern matches all of the text. One that took no part is undefined.
 * @param {string} pattern @param {string} text @returns {Record<string, string> | undefined} */
export function matchWhole(pattern, text) {
  const found = (caches.whole[pattern] ??= new RegExp(`^(?:${pattern})$`, "su")).exec(text);
  return found ? (found.groups ?? {}) : undefined;
}

/** @param {RegExp} expression with the flag "g" @param {string} text */
export function allMatches(expression, text) {
  const matches = [];
  expression.lastIndex = 0;
  for (let found; (found = expression.exec(text)); matches.push(found)) {
    if (!found[0]) expression.lastIndex += (text.codePointAt(found.index) ?? 0) > 0xffff ? 2 : 1;
  }
  return matches;
}

/** What lies between the matches of a pattern that matches no empty text. @param {string} pattern @param {string} text */
export function splitAt(pattern, text) {
  const separators = allMatches(compiled(pattern, "g"), text);
  return [0, ...separators.map((found) => found.index + found[0].length)].map((start, n) => text.slice(start, separators[n]?.index));
}

/** @param {string} text @param {Substitution[]} rewrites */
export function rewrite(text, rewrites) {
  for (const { pattern, replacement } of rewrites) text = text.replace(compiled(pattern, "g"), replacement);
  return text;
}
