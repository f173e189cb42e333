// Gets a site's files, and keeps them for as long as the host allows.
import { SITE_TABLE } from "../../edge/addresses.js";
import { decode } from "../../edge/store.js";
import { damaged, unreachable } from "./errors.js";

/** @import { Bytes } from "../../edge/store.js" */

const MAX_FILE_BYTES = 32 * 2 ** 20;
const MAX_KEPT_BYTES = 16 * 2 ** 20;
const TIMEOUT_MS = 30_000;

// A browser revalidates by itself, and an If-None-Match of ours would cost a preflight.
const IS_BROWSER = "document" in globalThis || "importScripts" in globalThis;

export class Downloads {
  /** @type {Map<string, {content: Bytes, etag: string | null, freshUntil: number}>} */
  #kept = new Map();
  #keptBytes = 0;

  /** @param {string} home the site's URL, with its closing slash @param {typeof fetch} fetcher */
  constructor(home, fetcher) {
    this.home = home;
    this.fetcher = fetcher;
  }

  /** @param {string} path @param {string} [variant] @returns {Promise<Bytes>} */
  async read(path, variant) {
    const url = this.home + path + (variant ? `?for=${variant}` : "");
    const kept = this.#kept.get(url);
    if (kept && Date.now() < kept.freshUntil) return kept.content;
    const { fetcher } = this;
    let response;
    try {
      response = await fetcher(url, {
        headers: kept?.etag && !IS_BROWSER ? { "If-None-Match": kept.etag } : {},
        // A mirror must not be able to send a program to other hosts.
        redirect: "error",
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      const content = response.status === 304 && kept ? kept.content : await bodyOf(response);
      this.#keep(url, content, response.headers);
      return content;
    } catch (error) {
      const { message, cause } = /** @type {Error} */ (error);
      const isLost = response?.status === 404 && path !== SITE_TABLE;
      throw (isLost ? damaged : unreachable)(`${url} could not be read: ${cause instanceof Error ? cause.message : message}.`, error);
    }
  }

  /** @param {string} path */
  async unpacked(path) {
    const stream = new Blob([await this.read(path)]).stream().pipeThrough(new DecompressionStream("gzip"));
    return decode(await bodyOf(new Response(stream)));
  }

  forget() {
    this.#kept.clear();
    this.#keptBytes = 0;
  }

  /** @param {string} url @param {Bytes} content @param {Headers} headers */
  #keep(url, content, headers) {
    if (this.#keptBytes > MAX_KEPT_BYTES) this.forget();
    this.#keptBytes += content.length - (this.#kept.get(url)?.content.length ?? 0);
    const seconds = Number(/\bmax-age=(\d+)/.exec(headers.get("Cache-Control") ?? "")?.[1] ?? 0);
    this.#kept.set(url, { content, etag: headers.get("ETag"), freshUntil: Date.now() + 1000 * seconds });
  }
}

/** @param {Response} response @returns {Promise<Bytes>} */
async function bodyOf(response) {
  const reader = response.body?.getReader();
  try {
    if (response.status !== 200) throw new Error(`the host answered ${response.status}`);
    const chunks = [];
    for (let chunk, size = 0; (chunk = (await reader?.read())?.value); chunks.push(chunk)) {
      if ((size += chunk.length) > MAX_FILE_BYTES) throw new Error("it is larger than any file of a site");
    }
    return new Uint8Array(await new Blob(chunks).arrayBuffer());
  } finally {
    await reader?.cancel();
  }
}
