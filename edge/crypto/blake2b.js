// BLAKE2b (RFC 7693), which Holochain hashes with and Web Crypto lacks. It is meant for short inputs.

const BLOCK = 128;
const IV = [
  0x6a09e667f3bcc908n, 0xbb67ae8584caa73bn, 0x3c6ef372fe94f82bn, 0xa54ff53a5f1d36f1n,
  0x510e527fade682d1n, 0x9b05688c2b3e6c1fn, 0x1f83d9abfb41bd6bn, 0x5be0cd19137e2179n,
];
// In SIGMA and MIXES, each hex digit is an index.
const indexes = (/** @type {string} */ rows) => rows.split(" ").map((row) => [...row].map((digit) => parseInt(digit, 16)));
const SIGMA = indexes(
  "0123456789abcdef ea489fd61c02b753 b8c052fdae367194 7931dcbe265a40f8 905724afe1bc683d " +
    "2c6a0b834d75fe19 c51fed4a0763928b db7ec13950f4862a 6fe9b308c2d714a5 a2847615fb9e3cd0",
);
const MIXES = indexes("048c 159d 26ae 37bf 05af 16bc 278d 349e");

/** @param {ArrayLike<number>} bytes @param {number} size of the digest, in bytes */
export function blake2b(bytes, size) {
  const padded = new Uint8Array(Math.max(1, Math.ceil(bytes.length / BLOCK)) * BLOCK);
  padded.set(bytes);
  const view = new DataView(padded.buffer);
  let state = [IV[0] ^ 0x01010000n ^ BigInt(size), ...IV.slice(1)];
  for (let start = 0; start < padded.length; start += BLOCK) {
    const words = Array.from({ length: 16 }, (_, n) => view.getBigUint64(start + 8 * n, true));
    state = compress(state, words, Math.min(start + BLOCK, bytes.length), start + BLOCK === padded.length);
  }
  return Array.from({ length: size }, (_, n) => Number((state[n >> 3] >> BigInt(8 * (n & 7))) & 0xffn));
}

/** @param {bigint[]} state @param {bigint[]} words @param {number} bytesSoFar @param {boolean} isLast */
function compress(state, words, bytesSoFar, isLast) {
  const v = BigUint64Array.from([...state, ...IV]);
  v[12] ^= BigInt(bytesSoFar);
  if (isLast) v[14] = ~v[14];
  /** @param {number} at @param {number} other @param {bigint} bits */
  const turn = (at, other, bits) => {
    const word = v[at] ^ v[other];
    v[at] = (word >> bits) | (word << (64n - bits));
  };
  for (let round = 0; round < 12; round++) {
    MIXES.forEach(([a, b, c, d], n) => {
      for (const half of [0, 1]) {
        v[a] += v[b] + words[SIGMA[round % 10][2 * n + half]];
        turn(d, a, half ? 16n : 32n);
        v[c] += v[d];
        turn(b, c, half ? 63n : 24n);
      }
    });
  }
  return state.map((word, n) => word ^ v[n] ^ v[n + 8]);
}
