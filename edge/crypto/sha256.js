// Hashes, and the hex in which they are written.

const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));

/** @param {Uint8Array} bytes */
export const hex = (bytes) => bytes.reduce((text, byte) => text + HEX[byte], "");

/** The engine in Python has no Web Crypto, and replaces these. */
export const digests = {
  /** @param {import("../store.js").Content} content @returns {Promise<string>} */
  async ofContent(content) {
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
    return hex(new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)));
  },
  /** @param {string} digits the bytes, in hex @returns {Promise<string>} */
  ofHex: (digits) => digests.ofContent(Uint8Array.from(digits.match(/../g) ?? [], (byte) => parseInt(byte, 16))),
};

/** In hex. Text is hashed as UTF-8. @param {import("../store.js").Content} content */
export const sha256 = (content) => digests.ofContent(content);
