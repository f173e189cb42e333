// Reads a word's slots, which an index stores as the gaps between them, in one string such as "5,131,9".

/** A place is twice the slot, plus one for the very form asked. @param {string} gaps @param {boolean} veryForm */
export function fromGaps(gaps, veryForm) {
  const places = new Float64Array(JSON.parse(`[${gaps}]`));
  for (let at = 0, count = places.length, place = veryForm ? 1 : 0; at < count; at++) places[at] = place += 2 * places[at];
  return places;
}

/** The places that were read from each table. They go when it leaves the cache. @type {WeakMap<object, Map<string, Float64Array>>} */
const kept = new WeakMap();

/** Most queries share their commonest words, whose places take the longest to read. No caller may change them.
 * @param {object} table @param {string} key @param {() => Float64Array} read */
export function keptWith(table, key, read) {
  const ofTable = kept.get(table) ?? new Map();
  if (!ofTable.has(key)) kept.set(table, ofTable.set(key, read()));
  return /** @type {Float64Array} */ (ofTable.get(key));
}
