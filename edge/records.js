// Answers about one DNA's records, from the tables of the source whose chain or accepted notes it names.
import * as addresses from "./addresses.js";
import { readBody } from "./body.js";
import { ACTION, AGENT, ENTRY, EXTERNAL, coreOf, parseHash, textOf } from "./holohash.js";
import { hex } from "./sha256.js";
import { Problem, decode, encode } from "./store.js";

/** @import { LinkRow, RecordsIndex, SiteTable } from "./schemas.js" */

/** @typedef {Map<string, string>} Query */

const BASE64 = /^(?:[A-Za-z0-9+/]{4}){0,333}(?:[A-Za-z0-9+/]{2,3})?$/;
const UNSIGNED = { publisher: null, status: null, actions: {}, entries: [], bases: [] };

/** @param {string} name @param {unknown} given @param {number[]} kinds */
export function needHash(name, given, ...kinds) {
  const found = parseHash(given, kinds);
  if (!found) throw new Problem("hash", { name, starts: kinds.map((kind) => textOf([0x84, kind, 0x24])).join(" or ") });
  return found;
}

export class PublishedChain {
  /** @param {import("./store.js").Store} store @param {SiteTable} site @param {string} dna */
  constructor(store, site, dna) {
    this.isOfNotes = dna in site.linker.notes;
    /** @type {string | undefined} */
    this.source = site.linker[this.isOfNotes ? "notes" : "chains"][dna];
    this.store = store;
    this.isLinkerDialect = site.linker.dialect === "linker";
    this.maxBody = site.limits.body;
    this.prefix = this.source ? site.sources[this.source].prefix : "";
  }

  /** @returns {Promise<RecordsIndex>} */
  async index() {
    const path = this.isOfNotes ? addresses.notesTable("index") : addresses.recordsTable("index");
    return this.source ? this.store.table(this.prefix + path) : UNSIGNED;
  }

  /** The index says so, since a file that is missing must not pass for a record that does not exist.
   * @param {string} given */
  async has(given) {
    needHash("hash", given, ACTION, ENTRY);
    const { actions, entries } = await this.index();
    return given in actions || entries.includes(given);
  }

  /** @param {string} agent @param {Query} query @param {string} path */
  async activity(agent, query, path) {
    needHash("agent", agent, AGENT);
    const wanted = query.get("request") ?? "full";
    if (!["status", "full"].includes(wanted)) throw new Problem("request");
    const { publisher, status } = await this.index();
    if (agent !== publisher) return encode(null);
    return wanted === "status" ? encode(status) : this.store.need(path);
  }

  /** The chain from `chain_top` back to its start. @param {Request} request */
  async backFrom(request) {
    const asked = await readBody(request, this.maxBody)
      .then((body) => body && JSON.parse(decode(body)))
      .catch(() => null);
    if (!asked || typeof asked !== "object" || Array.isArray(asked)) throw new Problem("body");
    const agent = needHash("agent", asked.agent, AGENT);
    const top = needHash("chain_top", asked.chain_top, ACTION);
    const { publisher, actions } = await this.index();
    if (agent.text !== publisher) return encode(null);
    if (!actions[top.text]) return encode(this.isLinkerDialect ? { ChainTopNotFound: top.bytes } : null);
    const rest = (await this.store.need(this.prefix + addresses.recordsTable("chain"))).subarray(actions[top.text]);
    return new Uint8Array(await new Blob(['{"Activity":{"activity":[', rest, ',"warrants":[]}}']).arrayBuffer());
  }

  /** @param {Query} query @param {boolean} count */
  async links(query, count) {
    const base = needHash("base", query.get("base"), AGENT, ENTRY, ACTION, EXTERNAL);
    const [zome, kind, tag] = [number(query, "zome_index", 255), number(query, "type", 65535), tagOf(query.get("tag") ?? "")];
    if (kind !== undefined && zome === undefined) throw new Problem("type");
    const at = (await this.index()).bases.indexOf(base.text);
    const path = this.isOfNotes ? addresses.notesTable(hex(Uint8Array.from(coreOf(base.bytes)))) : addresses.linksTable(at);
    /** @type {LinkRow[]} */
    const rows = at < 0 ? [] : await this.store.table(this.prefix + path);
    const found = rows
      .filter((row) => (zome ?? row.zome) === row.zome && (kind ?? row.type) === row.type && row.tag.startsWith(tag))
      .map((row) => row.link);
    if (!count) return encode(found);
    return encode(this.isLinkerDialect ? found.map((link) => link.create_link_hash) : { count: found.length });
  }
}

/** @param {Query} query @param {string} name @param {number} max */
function number(query, name, max) {
  const given = query.get(name);
  if (given === undefined) return;
  if (!/^\d{1,5}$/.test(given) || Number(given) > max) throw new Problem("number", { name, max });
  return Number(given);
}

/** In hex. A + that was not escaped arrives as a space, and URL-safe base64 is as clear as the standard kind.
 * @param {string} given */
function tagOf(given) {
  const digits = given.replace(/={1,2}$/, "").replace(/[ -]/g, "+").replaceAll("_", "/");
  if (digits.length > 1334 || !BASE64.test(digits)) throw new Problem("tag");
  return hex(Uint8Array.from(atob(digits), (byte) => byte.charCodeAt(0)));
}
