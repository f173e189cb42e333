// Reads a word's slots, which an index stores as the gaps between them, in one string such as "5,131,9".

const COMMA = 44;
const ZERO = 48;

/** A list of at most `size` numbers. `fill` puts them in, and returns their count. It should end with its loop: V8 compiles
 * a long loop as it runs, and throws that work away at the first step after it that has not run before.
 * @param {number} size @param {(list: Int32Array) => number} fill */
export function listOf(size, fill) {
  const list = new Int32Array(size);
  return list.subarray(0, fill(list));
}

/** A place is twice the slot, plus one for the very form asked. Splitting the string would take several times as long.
 * @param {string} gaps @param {boolean} veryForm */
export const fromGaps = (gaps, veryForm) =>
  listOf((gaps.length + 1) >> 1, (places) => {
    let count = 0;
    let place = veryForm ? 1 : 0;
    for (let at = 0; at < gaps.length; at++) {
      let gap = 0;
      for (; at < gaps.length && gaps.charCodeAt(at) !== COMMA; at++) gap = gap * 10 + gaps.charCodeAt(at) - ZERO;
      places[count++] = place += 2 * gap;
    }
    return count;
  });

/** The places that were read from each table. They go when it leaves the cache. @type {WeakMap<object, Map<string, Int32Array>>} */
const kept = new WeakMap();

/** Most queries share their commonest words, whose places take the longest to read. No caller may change them.
 * @param {object} table @param {string} key @param {() => Int32Array} read */
export function keptWith(table, key, read) {
  const ofTable = kept.get(table) ?? new Map();
  if (!ofTable.has(key)) kept.set(table, ofTable.set(key, read()));
  return /** @type {Int32Array} */ (ofTable.get(key));
}
