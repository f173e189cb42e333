// Who signed a source's root. The record of its corpus entry is enough to show that. The client and the pages ask here.
import * as addresses from "../addresses.js";
import { blake2b } from "./blake2b.js";
import { ACTION, AGENT, DNA, ENTRY, coreOf, parseHash } from "./holohash.js";
import { pack, unpack } from "./msgpack.js";

/** The `records` of a signed source's discovery document. @typedef {{dna: string, publisher: string, root: string}} Records */

/** Web Crypto gained Ed25519 in Node 18, Safari 17, Firefox 129 and Chrome 137. */
export async function hasEd25519() {
  const basePoint = Uint8Array.from({ length: 32 }, (_, n) => (n ? 0x66 : 0x58));
  return Boolean(await publicKey(basePoint).catch(() => undefined));
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
const publicKey = (bytes) => crypto.subtle.importKey("raw", bytes, "Ed25519", false, ["verify"]);

/** False too where there is no Ed25519.
 * @param {string} agent @param {Uint8Array<ArrayBuffer>} message @param {string | number[]} signature */
export async function isSignedBy(agent, message, signature) {
  const key = await publicKey(Uint8Array.from(coreOf(hashOf(agent, AGENT).bytes))).catch(() => undefined);
  return key ? crypto.subtle.verify("Ed25519", key, bytesOf(signature), message) : false;
}

/** The address of the corpus entry's record, from the site's root. @param {Records} records */
export const corpusRecord = ({ dna, root }) => addresses.record(hashOf(dna, DNA).text, hashOf(root, ENTRY).text);

/** The record's entry, if it is this publisher's signature of this source's root, in either dialect. Ask `hasEd25519` first.
 * @param {any} record @param {{publisher: string, source: string, root: string}} claim */
export async function signedEntry(record, { publisher, source, root }) {
  try {
    const action = asSigned(record.signed_action?.hashed.content ?? record.action);
    if (!(await isSignedBy(publisher, Uint8Array.from(pack(action)), (record.signed_action ?? record).signature))) return undefined;
    const entry = entryOf(record, action.entry_hash);
    return entry.kind === "corpus" && entry.source === source && entry.merkleRoot === root ? entry : undefined;
  } catch {
    // A record of another shape signs nothing.
    return undefined;
  }
}

/** The record's entry, if it has this hash. @param {any} record @param {Uint8Array} hash */
export function entryOf(record, hash) {
  const payload = bytesOf((record.entry.Present ?? record.entry).entry);
  return String(blake2b(pack({ entry_type: "App", entry: payload }), 32)) === String(coreOf([...hash])) ? unpack(payload) : undefined;
}

/** A Create action as its author encoded it. A site serves its keys in that order. @param {Record<string, any>} action */
function asSigned(action) {
  const { timestamp } = action;
  return {
    ...action,
    author: Uint8Array.from(hashOf(action.author, AGENT).bytes),
    timestamp: Array.isArray(timestamp) ? timestamp[0] * 1e6 + Math.floor(timestamp[1] / 1000) : timestamp,
    prev_action: Uint8Array.from(hashOf(action.prev_action, ACTION).bytes),
    entry_hash: Uint8Array.from(hashOf(action.entry_hash, ENTRY).bytes),
  };
}

/** @param {unknown} given @param {number} kind */
function hashOf(given, kind) {
  const hash = parseHash(given, [kind]);
  if (!hash) throw new RangeError("a malformed hash");
  return hash;
}

/** @param {string | number[]} served */
const bytesOf = (served) => (Array.isArray(served) ? Uint8Array.from(served) : Uint8Array.from(atob(served), (byte) => byte.charCodeAt(0)));
