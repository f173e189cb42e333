// What the browser remembers of the reader's habits. Where it allows no storage, it remembers nothing.

/** A chapter that was read. `name` is its edition's, and `messages` the language of that one's pages.
 * @typedef {{source: string, name: string, ref: string, display: string, verse?: string, messages?: string, time?: string}} Place */

const MAX_PLACES = 50;

// Sites under different paths of one host share its storage.
const PLACES = `place:${document.body.dataset.path}`;
/** The edition that was last read beside another. */
export const BESIDE = `beside:${document.body.dataset.path}`;

/** @param {string} name @param {string} value */
export function remember(name, value) {
  try {
    localStorage.setItem(`harness.${name}`, value);
  } catch {}
}

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(`harness.${name}`);
  } catch {
    return null;
  }
}

/** @returns {{version: number, places: Place[]}} */
function storedPlaces() {
  try {
    const stored = JSON.parse(recall(PLACES) ?? "{}");
    // Version 0.2.0 kept the one last place.
    return stored.version ? stored : { version: 1, places: stored.ref ? [stored] : [] };
  } catch {
    return { version: 1, places: [] };
  }
}

/** The latest first. */
export function recentPlaces() {
  const { version, places } = storedPlaces();
  return version === 1 ? places : [];
}

/** Each chapter is kept once, as it was last read. What a later version stored is left alone. @param {Place[]} added */
export function addPlaces(added) {
  const { version, places } = storedPlaces();
  if (version !== 1) return;
  const all = [...added, ...places].sort((a, b) => (b.time ?? "").localeCompare(a.time ?? ""));
  const distinct = all.filter((place) => place === all.find(({ source, ref }) => source === place.source && ref === place.ref));
  remember(PLACES, JSON.stringify({ version, places: distinct.slice(0, MAX_PLACES) }));
}

/** A place's reference and display, with its verse if it has one. @param {Place} place */
export const citationOf = ({ ref, display, verse }) => (verse ? { ref: `${ref}.${verse}`, display: `${display}:${verse}` } : { ref, display });

export const forgetPlaces = () => remember(PLACES, "{}");

/** The editions that were last read, the latest first. */
export const recentEditions = () => [...new Set(recentPlaces().map(({ source }) => source))].slice(0, 5);
