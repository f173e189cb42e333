// As much of MessagePack as a signed record uses: maps, lists, text, bytes, null and whole numbers from zero.

/** Each value takes its shortest form, and a map keeps its keys' order. @param {unknown} value @returns {number[]} */
export function pack(value) {
  if (typeof value === "number" && Number.isSafeInteger(value) && value >= 0) {
    return value < 0x80 ? [value] : sized(value, { 1: 0xcc, 2: 0xcd, 4: 0xce, 8: 0xcf });
  }
  if (typeof value === "string") {
    const bytes = new TextEncoder().encode(value);
    return [...(bytes.length < 32 ? [0xa0 + bytes.length] : sized(bytes.length, { 1: 0xd9, 2: 0xda })), ...bytes];
  }
  if (value instanceof Uint8Array) return [...sized(value.length, { 1: 0xc4, 2: 0xc5, 4: 0xc6 }), ...value];
  const entries = value && typeof value === "object" && !Array.isArray(value) ? Object.entries(value) : undefined;
  if (!entries || entries.length > 15) throw new RangeError("a value that no record has");
  return [0x80 + entries.length, ...entries.flat().flatMap(pack)];
}

/** @param {number} n @param {Record<number, number>} markers by the count of bytes that follow */
function sized(n, markers) {
  const width = Object.keys(markers).map(Number).find((each) => n < 256 ** each);
  if (!width) throw new RangeError("a value that is too long for a record");
  return [markers[width], ...Array.from({ length: width }, (_, k) => Math.floor(n / 256 ** (width - 1 - k)) % 256)];
}

/** @param {Uint8Array} bytes @returns {any} */
export function unpack(bytes) {
  let at = 0;
  /** @param {number} count */
  const take = (count) => {
    if (at + count > bytes.length) throw new RangeError("a record that is cut short");
    return bytes.subarray(at, (at += count));
  };
  const number = (/** @type {number} */ width) => take(width).reduce((sum, byte) => sum * 256 + byte, 0);
  const text = (/** @type {number} */ length) => new TextDecoder().decode(take(length));
  const list = (/** @type {number} */ length) => Array.from({ length }, next);
  /** @returns {unknown} */
  function next() {
    const marker = number(1);
    if (marker < 0x80) return marker;
    if (marker < 0x90) return Object.fromEntries(Array.from({ length: marker - 0x80 }, () => list(2)));
    if (marker < 0xa0) return list(marker - 0x90);
    if (marker < 0xc0) return text(marker - 0xa0);
    if (marker === 0xc4) return take(number(1));
    if (0xcc <= marker && marker <= 0xce) return number(2 ** (marker - 0xcc));
    if (marker === 0xc0) return null;
    if (0xd9 <= marker && marker <= 0xdb) return text(number(2 ** (marker - 0xd9)));
    if (marker === 0xdc) return list(number(2));
    throw new RangeError("a value that no entry has");
  }
  return next();
}
