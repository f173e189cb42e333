// The site's files, as the resolver sees them. Each module here has a twin in Python, in generator/resolver
// or generator/protocol.
import { SITE_TABLE } from "./addresses.js";

/** @import { SiteTable } from "./schemas.js" */

const FORMAT = 2;
const MAX_CACHED_BYTES = 4 * 2 ** 20;

/** @typedef {(path: string, headers?: Record<string, string>) => Promise<Response>} Fetcher */
/** @typedef {Map<string, {value: any, size: number}>} Cache */
/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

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
export const own = (table, key) => (Object.hasOwn(table, key) ? table[key] : undefined);

/** @param {unknown} document @returns {Bytes} */
export const encode = (document) => new TextEncoder().encode(JSON.stringify(document));

export class Store {
  /** @param {Fetcher} fetcher gets a file by its path in the site @param {Cache} cache outlives the request */
  constructor(fetcher, cache = new Map()) {
    this.fetcher = fetcher;
    this.cache = cache;
  }

  /** The file's response, or null if it is not there. @param {string} path @param {Record<string, string>} [headers] */
  async open(path, headers) {
    const response = await this.fetcher(path, headers).catch(fail);
    if (response.status === 200 || response.status === 304) return response;
    await response.body?.cancel();
    return response.status === 404 ? null : fail(`${path}: ${response.status}`);
  }

  /** A file that the tables say exists. @param {string} path @returns {Promise<Bytes>} */
  async need(path) {
    const response = (await this.open(path)) ?? fail(`${path} is missing`);
    const content = await bytesOf(response);
    // Some hosts send the site's own not-found documents with a 200. No other file starts as they do.
    const start = decode(content.subarray(0, 9));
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
    if ([...this.cache.values()].reduce((sum, { size }) => sum + size, content.length) > MAX_CACHED_BYTES) this.cache.clear();
    this.cache.set(path, { value, size: content.length });
    return value;
  }

  /** @returns {Promise<SiteTable>} */
  async site() {
    const site = await this.table(SITE_TABLE);
    return site.format === FORMAT ? site : fail("the site was built by another release of harness");
  }
}

/** @param {Response} response @returns {Promise<Bytes>} */
export const bytesOf = async (response) => new Uint8Array(await response.arrayBuffer().catch(fail));

/** @param {Bytes} content */
export const decode = (content) => new TextDecoder("utf-8", { ignoreBOM: true }).decode(content);

/** @param {string} text */
export function parse(text) {
  try {
    return JSON.parse(text);
  } catch (error) {
    return fail(error);
  }
}

/** @param {unknown} cause @returns {never} */
function fail(cause) {
  throw new StoreFailure(String(cause));
}
