// Hashes, and the hex in which they are written.

const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));

/** @param {Uint8Array} bytes */
export const hex = (bytes) => bytes.reduce((text, byte) => text + HEX[byte], "");

/** The SHA-256 of some bytes, in hex. @param {Uint8Array<ArrayBuffer>} bytes */
export const sha256 = async (bytes) => hex(new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)));
