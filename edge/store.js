// The site's files, as the resolver sees them.
import * as addresses from "./addresses.js";
import { withWanted } from "./editions.js";

/** @import { AllSources, ListedEdition, SiteTable, SourceTable } from "./schemas.js" */

const FORMAT = 2;
/** generator/protocol/tables.py has the same. */
export const REVISION = 1;
const MAX_CACHED_BYTES = 4 * 2 ** 20;

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** A file's content. The web gives bytes, and the engine in Python gives text. @typedef {Bytes | string} Content */
/** @typedef {Map<string, {value: any, size: number}>} Cache */

/** How a platform gets a site's files, by their paths in the site. Each gives null for a file that is not there.
 * @typedef {object} Files
 * @property {(path: string) => Promise<Content | null>} read
 * @property {(path: string, knownETag?: string) => Promise<OpenFile | null>} [open] A client has no need of this.
 */

/** A file that is passed on unread. Only the platform knows what its `body` and its slices are.
 * @typedef {object} OpenFile
 * @property {number} status 200 or 304.
 * @property {string | null} type
 * @property {string | null} etag
 * @property {unknown} body
 * @property {() => Promise<{size: number, slice(start: number, end: number): unknown}>} blob
 */

/** A refusal. `name` is a key of the site table's problems, and `values` fill in its words. */
export class Problem {
  /** @param {string} name @param {Record<string, string | number | undefined>} values */
  constructor(name, values = {}) {
    this.name = name;
    this.values = values;
  }
}

/** The result, or nothing if it is a Problem. @template T @param {Promise<T>} pending */
export const unlessRefused = (pending) => pending.catch((error) => (error instanceof Problem ? undefined : Promise.reject(error)));

/** Like `Promise.all`, but of several failures it gives the first in the list, not the soonest. So a refusal does not
 * depend on which file arrives first. @template T @param {T[]} pending */
export async function allInOrder(pending) {
  await Promise.allSettled(pending);
  return Promise.all(pending);
}

/** A file could not be read. That says nothing about whether a verse exists. */
export class StoreFailure extends Error {}

/** The value of an own key. Keys come from users, who may type "constructor".
 * @template T @param {Record<string, T>} table @param {string} key */
export const ownProperty = (table, key) => (Object.hasOwn(table, key) ? table[key] : undefined);

/** @param {unknown} document */
export const encode = (document) => JSON.stringify(document);

/** One serves one request. */
export class Store {
  /** A library's table, with the sources that this request has used. @type {SiteTable | undefined} */
  #library;

  /** @param {Files} files @param {Cache} cache outlives the request */
  constructor(files, cache = new Map(), maxCachedBytes = MAX_CACHED_BYTES) {
    this.files = files;
    this.cache = cache;
    this.maxCachedBytes = maxCachedBytes;
  }

  /** @param {string} path @param {string} [knownETag] */
  open(path, knownETag) {
    return this.files.open?.(path, knownETag).catch(fail);
  }

  /** A file that the tables say exists. @param {string} path @returns {Promise<Content>} */
  async need(path) {
    const content = (await this.files.read(path).catch(fail)) ?? fail(`${path} is missing`);
    // Some hosts send the site's own not-found documents with a 200. No other file starts as they do.
    const start = decode(content.slice(0, 9));
    return start === '{"error":' || (path.includes("api/v1/") && start === '{"type":"') ? fail(path) : content;
  }

  /** @param {string} path */
  async json(path) {
    return parse(decode(await this.need(path)));
  }

  /** Like `json`, but kept for next time. Only finished values are kept: Workers cannot share a pending read.
   * @param {string} path */
  async table(path) {
    const kept = this.cache.get(path);
    if (kept) return kept.value;
    const content = await this.need(path);
    const value = parse(decode(content));
    if ([...this.cache.values()].reduce((sum, { size }) => sum + size, content.length) > this.maxCachedBytes) this.cache.clear();
    this.cache.set(path, { value, size: content.length });
    return value;
  }

  /** A library's has only a few sources, until `include` or `includeAll` adds to it. @returns {Promise<SiteTable>} */
  async site() {
    const site = await this.table(addresses.SITE_TABLE);
    if (site.format !== FORMAT || site.revision !== REVISION) fail("the site was built by another release of harness");
    return site.library ? (this.#library ??= { ...site, sources: { ...site.sources } }) : site;
  }

  /** Put a source in the site table, if the site has it. @param {string} id */
  async include(id) {
    const site = await this.site();
    if (!site.library || ownProperty(site.sources, id)) return;
    /** @type {SourceTable | undefined} */
    const outline = await this.tableOf(id, addresses.SOURCE_TABLE);
    if (outline?.facts) site.sources[id] = { ...outline.facts, prefix: addresses.prefix(id) };
  }

  /** This reads a table that grows with the library, so it is for what is seldom asked. */
  async includeAll() {
    const site = await this.site();
    if (!site.library) return;
    /** @type {AllSources} */
    const { sources, rules, linker } = await this.table(addresses.SOURCES_TABLE);
    for (const id of Object.keys(sources).filter((each) => addresses.SOURCE_ID.test(each))) {
      if (!ownProperty(site.sources, id)) site.sources[id] = { ...sources[id], prefix: addresses.prefix(id) };
    }
    Object.assign(site, { rules, linker });
  }

  /** A table of one of a library's sources, or nothing if it has no such source. @param {string} id @param {string} path */
  async tableOf(id, path) {
    const { sources } = await this.site();
    if (!addresses.SOURCE_ID.test(id)) return undefined;
    try {
      return await this.table((ownProperty(sources, id)?.prefix ?? addresses.prefix(id)) + path);
    } catch (error) {
      // Only the whole list can tell a source that is not there from a file that could not be read.
      if (ownProperty((await this.table(addresses.SOURCES_TABLE)).sources, id)) throw error;
    }
  }

  /** The editions, with what each has of a book. Of a library, those that all use and the `wanted` ones.
   * @param {string} book @param {string[]} wanted @returns {Promise<ListedEdition[]>} */
  async editions(book, wanted) {
    const [site, listed] = await Promise.all([this.site(), this.table(addresses.editionsTable(book))]);
    return site.library ? withWanted(listed, book, wanted, (id) => this.tableOf(id, addresses.EDITION_TABLE)) : listed;
  }
}

/** The engine in Python has no TextDecoder, and needs none. @type {TextDecoder | undefined} */
let decoder;

/** @param {Content} content */
export const decode = (content) => (typeof content === "string" ? content : (decoder ??= new TextDecoder("utf-8", { ignoreBOM: true })).decode(content));

/** @param {string} text */
export function parse(text) {
  try {
    return JSON.parse(text);
  } catch (error) {
    return fail(error);
  }
}

/** @param {unknown} cause @returns {never} */
export function fail(cause) {
  throw new StoreFailure(String(cause));
}
