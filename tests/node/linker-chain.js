// An agent's chain and its ops, made as the linker's browser client makes them. It shares no code with harness.
import { createPublicKey, generateKeyPairSync, sign, verify } from "node:crypto";
import { HoloHashType, hashFrom32AndType, hashFromContentAndType, sliceCore32 } from "@holochain/client";
import { encode } from "@msgpack/msgpack";

/** @typedef {Record<string, any>} Fields */
/** @typedef {{action: Fields, hash: Uint8Array, signature: Uint8Array, entry?: Fields}} Step */
/** @typedef {{op_data: string, signature: string}} Op */

// The browser client's weights are all zero, where Rust's bucket is 255.
const LINK_WEIGHT = { bucket_id: 0, units: 0 };
const ENTRY_WEIGHT = { ...LINK_WEIGHT, rate_bytes: 0 };
const APP_TYPE = { App: { entry_index: 3, zome_index: 1, visibility: "Public" } };

/** @param {Uint8Array} bytes */
export const base64 = (bytes) => Buffer.from(bytes).toString("base64");

/** @param {Fields} action @param {Uint8Array} signature */
export function isSignedByAuthor(action, signature) {
  const x = Buffer.from(sliceCore32(action.author)).toString("base64url");
  return verify(null, encode(action), createPublicKey({ format: "jwk", key: { kty: "OKP", crv: "Ed25519", x } }), signature);
}

export class Chain {
  #keys = generateKeyPairSync("ed25519");
  agent = hashFrom32AndType(this.#keys.publicKey.export({ format: "der", type: "spki" }).subarray(-32), HoloHashType.Agent);
  /** @type {Step[]} */
  steps = [];

  /** Starts with the four steps of genesis. @param {Uint8Array} dna */
  constructor(dna) {
    const entry_hash = hashFrom32AndType(sliceCore32(this.agent), HoloHashType.Entry);
    this.#append("Dna", { hash: dna });
    this.#append("AgentValidationPkg", { membrane_proof: null });
    this.#append("Create", { entry_type: "AgentPubKey", entry_hash, weight: ENTRY_WEIGHT }, { entry_type: "Agent", entry: this.agent });
    this.#append("InitZomesComplete", {});
  }

  /** @param {Uint8Array} bytes */
  sign(bytes) {
    return new Uint8Array(sign(null, bytes, this.#keys.privateKey));
  }

  /** @param {unknown} payload */
  create(payload) {
    return this.#appendEntry("Create", {}, payload);
  }

  /** @param {Step} old @param {unknown} payload */
  update(old, payload) {
    return this.#appendEntry("Update", { original_action_address: old.hash, original_entry_address: old.action.entry_hash }, payload);
  }

  /** @param {Step} old */
  delete(old) {
    return this.#append("Delete", { deletes_address: old.hash, deletes_entry_address: old.action.entry_hash, weight: LINK_WEIGHT });
  }

  /** @param {Uint8Array} base_address @param {Uint8Array} target_address @param {number} link_type @param {string} tag */
  link(base_address, target_address, link_type, tag) {
    const kind = { zome_index: 1, link_type, tag: new TextEncoder().encode(tag) };
    return this.#append("CreateLink", { base_address, target_address, ...kind, weight: LINK_WEIGHT });
  }

  /** @param {Step} link */
  unlink(link) {
    return this.#append("DeleteLink", { base_address: link.action.base_address, link_add_address: link.hash });
  }

  /** @param {string} type @param {Fields} fields @param {unknown} payload */
  #appendEntry(type, fields, payload) {
    const entry = { entry_type: "App", entry: encode(payload) };
    const entry_hash = hashFromContentAndType(entry, HoloHashType.Entry);
    return this.#append(type, { ...fields, entry_type: APP_TYPE, entry_hash, weight: ENTRY_WEIGHT }, entry);
  }

  /** @param {string} type @param {Fields} fields @param {Fields} [entry] @returns {Step} */
  #append(type, fields, entry) {
    const last = this.steps.at(-1);
    const place = last ? { action_seq: this.steps.length, prev_action: last.hash } : {};
    const action = { type, author: this.agent, timestamp: 1_760_000_000_123_456 + this.steps.length, ...place, ...fields };
    const step = { action, hash: hashFromContentAndType(action, HoloHashType.Action), signature: this.sign(encode(action)), entry };
    this.steps.push(step);
    return step;
  }
}

/** Every op of one step. @param {Step} step @returns {Op[]} */
export function opsOf({ action, signature, entry }) {
  // The browser client sends an Update's keys in another order than it signed, and leaves `type` in two of its ops.
  const sent = action.type === "Update" ? Object.fromEntries(Object.entries(action).sort(([a], [b]) => a.localeCompare(b))) : action;
  const { type, ...bare } = sent;
  const slot = entry ? { Present: entry } : "NA";
  /** @type {Record<string, Record<string, unknown[]>>} */
  const byType = {
    Create: { StoreEntry: [{ Create: bare }, entry] },
    Update: { StoreEntry: [{ Update: bare }, entry], RegisterUpdatedContent: [sent, slot], RegisterUpdatedRecord: [sent, slot] },
    Delete: { RegisterDeletedBy: [bare], RegisterDeletedEntryAction: [bare] },
    CreateLink: { RegisterAddLink: [bare] },
    DeleteLink: { RegisterRemoveLink: [bare] },
  };
  return Object.entries({ StoreRecord: [sent, slot], RegisterAgentActivity: [sent], ...byType[type] }).map(([kind, items]) => ({
    op_data: base64(encode({ ChainOp: { [kind]: [signature, ...items] } })),
    signature: base64(signature),
  }));
}
