// Reads Holochain's hashes. Their last four bytes check the rest with BLAKE2b, which Web Crypto lacks.

export const [AGENT, ENTRY, ACTION, DNA, EXTERNAL] = [0x20, 0x21, 0x29, 0x2d, 0x2f];

// The constants of RFC 7693. In SIGMA and MIXES, each hex digit is an index.
const IV = [
  0x6a09e667f3bcc908n, 0xbb67ae8584caa73bn, 0x3c6ef372fe94f82bn, 0xa54ff53a5f1d36f1n,
  0x510e527fade682d1n, 0x9b05688c2b3e6c1fn, 0x1f83d9abfb41bd6bn, 0x5be0cd19137e2179n,
];
const indexes = (/** @type {string} */ rows) => rows.split(" ").map((row) => [...row].map((digit) => parseInt(digit, 16)));
const SIGMA = indexes(
  "0123456789abcdef ea489fd61c02b753 b8c052fdae367194 7931dcbe265a40f8 905724afe1bc683d " +
    "2c6a0b834d75fe19 c51fed4a0763928b db7ec13950f4862a 6fe9b308c2d714a5 a2847615fb9e3cd0",
);
const MIXES = indexes("048c 159d 26ae 37bf 05af 16bc 278d 349e");

/** A hash of one of these kinds, from its text or its list of numbers.
 * @param {unknown} given @param {number[]} kinds @returns {{text: string, bytes: number[]} | undefined} */
export function parseHash(given, kinds) {
  /** @type {number[]} */
  let bytes;
  if (typeof given === "string" && /^u[\w-]{52}$/.test(given)) {
    bytes = Array.from(atob(given.slice(1).replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
  } else if (Array.isArray(given) && given.length === 39 && given.every((n) => Number.isInteger(n) && n >= 0 && n < 256)) {
    bytes = given;
  } else return;
  const view = new DataView(Uint8Array.from(bytes).buffer);
  if (bytes[0] !== 0x84 || !kinds.includes(bytes[1]) || bytes[2] !== 0x24) return;
  if (location([3, 11, 19, 27].map((at) => view.getBigUint64(at, true))) !== view.getUint32(35, true)) return;
  return { bytes, text: textOf(bytes) };
}

/** @param {number[]} bytes */
export const textOf = (bytes) => `u${btoa(String.fromCharCode(...bytes)).replaceAll("+", "-").replaceAll("/", "_")}`;

/** The 16-byte BLAKE2b of a 32-byte core, which is a single block, folded to 32 bits. @param {bigint[]} core */
function location(core) {
  const start = [IV[0] ^ 0x01010010n, ...IV.slice(1)];
  const v = BigUint64Array.from([...start, ...IV]);
  v[12] ^= 32n;
  v[14] = ~v[14];
  /** @param {number} at @param {number} other @param {bigint} bits */
  const turn = (at, other, bits) => {
    const word = v[at] ^ v[other];
    v[at] = (word >> bits) | (word << (64n - bits));
  };
  for (let round = 0; round < 12; round++) {
    MIXES.forEach(([a, b, c, d], n) => {
      for (const half of [0, 1]) {
        v[a] += v[b] + (core[SIGMA[round % 10][2 * n + half]] ?? 0n);
        turn(d, a, half ? 16n : 32n);
        v[c] += v[d];
        turn(b, c, half ? 63n : 24n);
      }
    });
  }
  const folded = start[0] ^ v[0] ^ v[8] ^ start[1] ^ v[1] ^ v[9];
  return Number(BigInt.asUintN(32, folded ^ (folded >> 32n)));
}
