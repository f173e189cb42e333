// Runs the resolver where there is a Fetch API: on a CDN, in Node and in a browser.
import * as router from "./router.js";
import { Store, decode } from "./store.js";

/** @import { Cache, Files } from "./store.js" */

/** Gets a file by its path in the site. @typedef {(path: string, headers?: Record<string, string>) => Promise<Response>} Fetcher */

/** @param {Request} request @param {Fetcher} fetcher @param {Cache} [cache] of tables, which outlives the request */
export async function respond(request, fetcher, cache) {
  const url = new URL(request.url);
  const { status, headers, body } = await router.respond(new Store(filesOf(fetcher), cache), {
    method: request.method,
    path: unquote(url.pathname),
    query: [...url.searchParams],
    headers: { host: url.host, ...Object.fromEntries(request.headers) },
    text: (maxBytes) => textOf(request, maxBytes),
  });
  const response = new Response(/** @type {BodyInit | undefined} */ (body), { status, headers });
  if (request.method !== "HEAD") return response;
  await response.body?.cancel();
  return new Response(null, response);
}

/** @param {Fetcher} fetcher @returns {Files} */
function filesOf(fetcher) {
  /** @type {(...given: Parameters<Fetcher>) => Promise<Response | null>} */
  const get = async (path, headers) => {
    const response = await fetcher(path, headers);
    if (response.status === 200 || response.status === 304) return response;
    await response.body?.cancel();
    if (response.status === 404) return null;
    throw new Error(`${path}: ${response.status}`);
  };
  return {
    async read(path) {
      const response = await get(path);
      return response && new Uint8Array(await response.arrayBuffer());
    },
    async open(path, knownETag) {
      const response = await get(path, knownETag ? { "If-None-Match": knownETag } : {});
      if (!response) return null;
      const { status, headers, body } = response;
      return { status, type: headers.get("Content-Type"), etag: headers.get("ETag"), body, blob: () => response.blob() };
    },
  };
}

/** @param {Request} request @param {number} maxBytes */
async function textOf(request, maxBytes) {
  const reader = request.body?.getReader();
  const bytes = [];
  try {
    for (let chunk; (chunk = (await reader?.read())?.value); bytes.push(...chunk)) {
      if (bytes.length + chunk.length > maxBytes) return void (await reader?.cancel());
    }
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(Uint8Array.from(bytes));
  } catch {
    return "";
  }
}

/** Unlike decodeURIComponent, this never throws. @param {string} text */
const unquote = (text) =>
  text.replace(/(?:%[0-9a-f]{2})+/gi, (run) => decode(Uint8Array.from(run.slice(1).split("%"), (hex) => parseInt(hex, 16))));
