// What the readers of morphology codes share. It needs no browser.

/** The English term for each letter that may stand at one place of a code. An empty term says nothing.
 * @typedef {Record<string, string>} Terms */

/** Marks a term for the catalogues. It is translated where it is shown. @param {string} term */
export const N_ = (term) => term;

export const PERSON = { 1: N_("first person"), 2: N_("second person"), 3: N_("third person") };

/** The term of each letter in turn. It is undefined if a letter is unknown or left over, as half a parsing misleads.
 * @param {string | string[]} letters @param {Terms[]} places @param {string} [blank] the letter that skips a place */
export function spell(letters, places, blank) {
  const isKnown = [...letters].every((letter, n) => places[n] && (letter === blank || Object.hasOwn(places[n], letter)));
  return isKnown ? [...letters].map((letter, n) => places[n][letter]).filter(Boolean) : undefined;
}

/** The lists as one, or undefined if any is. @param {...(string[] | undefined)} lists */
export const joined = (...lists) => (lists.every(Boolean) ? /** @type {string[]} */ (lists.flat()) : undefined);
