// Answers about one DNA's records, from the tables of the source whose chain or accepted notes it names.
import * as addresses from "../addresses.js";
import { coreOf } from "../crypto/holohash.js";
import { activityQuery, chainQuery, linkQuery, recordQuery } from "./record-queries.js";
import { hex } from "../crypto/sha256.js";
import { decode, encode } from "../store.js";

/** @import { Call } from "../router.js" */
/** @import { LinkRow, RecordsIndex, SiteTable } from "../schemas.js" */

const UNSIGNED = { publisher: null, status: null, actions: {}, entries: [], bases: [] };

export class PublishedChain {
  /** @param {import("../store.js").Store} store @param {SiteTable} site @param {string} dna */
  constructor(store, site, dna) {
    this.isOfNotes = dna in site.linker.notes;
    /** @type {string | undefined} */
    this.source = site.linker[this.isOfNotes ? "notes" : "chains"][dna];
    this.store = store;
    this.isLinkerDialect = site.linker.dialect === "linker";
    this.prefix = this.source ? site.sources[this.source].prefix : "";
  }

  /** @returns {Promise<RecordsIndex>} */
  async index() {
    const path = this.isOfNotes ? addresses.notesTable("index") : addresses.recordsTable("index");
    return this.source ? this.store.table(this.prefix + path) : UNSIGNED;
  }

  /** The index says so, since a file that is missing must not pass for a record that does not exist.
   * @param {Call} call */
  async has(call) {
    const { text } = recordQuery(call).hash;
    const { actions, entries } = await this.index();
    return text in actions || entries.includes(text);
  }

  /** @param {Call} call */
  async activity(call) {
    const { agent, full } = activityQuery(call);
    const { publisher, status } = await this.index();
    if (agent.text !== publisher) return encode(null);
    return full ? this.store.need(call.path) : encode(status);
  }

  /** The chain from `chain_top` back to its start. @param {Call} call */
  async backFrom(call) {
    const { agent, top } = await chainQuery(call);
    const { publisher, actions } = await this.index();
    if (agent.text !== publisher) return encode(null);
    if (!actions[top.text]) return encode(this.isLinkerDialect ? { ChainTopNotFound: top.bytes } : null);
    // The offset counts bytes, and the file is ASCII.
    const rest = (await this.store.need(this.prefix + addresses.recordsTable("chain"))).slice(actions[top.text]);
    return `{"Activity":{"activity":[${decode(rest)},"warrants":[]}}`;
  }

  /** @param {Call} call @param {boolean} count */
  async links(call, count) {
    const { base, zome, type, tag } = linkQuery(call);
    const at = (await this.index()).bases.indexOf(base.text);
    const path = this.isOfNotes ? addresses.notesTable(hex(Uint8Array.from(coreOf(base.bytes)))) : addresses.linksTable(at);
    /** @type {LinkRow[]} */
    const rows = at < 0 ? [] : await this.store.table(this.prefix + path);
    const found = rows
      .filter((row) => (zome ?? row.zome) === row.zome && (type ?? row.type) === row.type && row.tag.startsWith(tag))
      .map((row) => row.link);
    if (!count) return encode(found);
    return encode(this.isLinkerDialect ? found.map((link) => link.create_link_hash) : { count: found.length });
  }
}
