// Reads Holochain's hashes. Their last four bytes check the rest.
import { blake2b } from "./blake2b.js";

export const [AGENT, ENTRY, ACTION, DNA, EXTERNAL] = [0x20, 0x21, 0x29, 0x2d, 0x2f];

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
  if (bytes[0] !== 0x84 || !kinds.includes(bytes[1]) || bytes[2] !== 0x24) return;
  if (String(location(coreOf(bytes))) !== String(bytes.slice(35))) return;
  return { bytes, text: textOf(bytes) };
}

/** @param {number[]} bytes */
export const textOf = (bytes) => `u${btoa(String.fromCharCode(...bytes)).replaceAll("+", "-").replaceAll("/", "_")}`;

/** The digest or public key that a hash holds. @param {number[]} bytes */
export const coreOf = (bytes) => bytes.slice(3, 35);

/** @param {number[]} core */
function location(core) {
  const digest = blake2b(core, 16);
  return [0, 1, 2, 3].map((n) => digest[n] ^ digest[n + 4] ^ digest[n + 8] ^ digest[n + 12]);
}
