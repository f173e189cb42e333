// From a request to its response.
import { ALLOW, found, headersOf, preflight, refused, ruleFor, unavailable } from "./answers.js";
import * as linker from "./linker.js";
import { parse, parseBook, parseQuartet } from "./references.js";
import { Source } from "./scripture.js";
import { search } from "./search.js";
import { Problem, StoreFailure, decode, encode, own } from "./store.js";

/** @typedef {import("./store.js").Table} Table */
/** @typedef {import("./store.js").Store} Store */
/** @typedef {import("./answers.js").Rule} Rule */

const PREFIXED = /^sources\/([^/]+)(?:\/(.*))?$/s;
const BY_REFERENCE = /^api\/v1\/(verses|chapters|books|resolve|proofs)\/(.+)$/s;
const API = /^(api|exports|\.well-known)(\/|$)/;
const PUBLIC = /^(?!_headers$|_redirects$|problems\/)(?:(?:\.well-known|[^./\\\0][^/\\\0]{0,200})(?:\/|$)){0,12}$/u;

/** @param {Store} store @param {Request} request @returns {Promise<Response>} */
export async function respond(store, request) {
  const response = await store.site().then(
    (site) =>
      route(store, site, request).catch((error) => {
        if (error instanceof StoreFailure) return refused(site, new Problem("store"));
        if (error instanceof Problem) return refused(site, error);
        throw error;
      }),
    unavailable,
  );
  if (request.method !== "HEAD") return response;
  await response.body?.cancel();
  return new Response(null, response);
}

/** @param {Store} store @param {Table} site @param {Request} request */
async function route(store, site, request) {
  const url = new URL(request.url);
  const whole = unquote(url.pathname);
  const within = whole.slice(`${whole}/`.startsWith(site.path) ? site.path.length : 1).replace(/\/$/, "");
  const query = new Map([...url.searchParams].filter(([, value]) => value).reverse());
  const [, named, path = ""] = PREFIXED.exec(within) ?? ["", site.default, within];
  if (linker.ROUTES.test(path)) return linker.respond(store, site, request, path, query);
  if (request.method === "OPTIONS") return preflight(site, ALLOW.Allow);
  const chosen = query.get("source") ?? named;
  const ifNoneMatch = request.headers.get("If-None-Match") ?? "";
  if (!["GET", "HEAD"].includes(request.method)) throw new Problem("method");
  if (site.registered.includes(chosen)) throw new Problem("registered", { source: chosen });
  if (!own(site.sources, chosen)) throw new Problem("no_source");
  if (path === "api/v1/search") {
    const source = await Source.open(store, site, chosen);
    const rule = /** @type {Rule} */ (ruleFor(site, `${source.prefix}api/v1/corpus`));
    return found(site, rule, encode(await search(source, query)), ifNoneMatch);
  }
  const byReference = BY_REFERENCE.exec(path);
  if (!byReference) return file(store, site, ifNoneMatch, chosen, path);
  const source = await Source.open(store, site, chosen);
  const [canonical, body] = await scripture(source, byReference[1], byReference[2]);
  return found(site, /** @type {Rule} */ (ruleFor(site, `${source.prefix}api/v1/${canonical}`)), body, ifNoneMatch);
}

/** Unlike decodeURIComponent, this never throws. @param {string} text */
const unquote = (text) =>
  text.replace(/(?:%[0-9a-f]{2})+/gi, (run) => decode(Uint8Array.from(run.slice(1).split("%"), (hex) => parseInt(hex, 16))));

/** A document, and an address whose header rule it shares.
 * @param {Source} source @param {string} kind @param {string} given
 * @returns {Promise<[string, import("./store.js").Bytes]>} */
async function scripture(source, kind, given) {
  const { site, outline } = source;
  /** @type {import("./references.js").Reference} */
  let reference;
  if (kind === "books") reference = { book: parseBook(given, site, outline) };
  else reference = kind === "resolve" ? parseQuartet(given, site) : parse(given, site, outline);
  source.check(reference);
  if (kind === "chapters") reference = { book: reference.book, chapter: reference.chapter };
  const method = kind === "verses" ? "verses" : kind === "proofs" ? "proof" : "addressed";
  return [reference.book ? "verses/" : "resolve/127.0.0.1", await source[method](reference)];
}

/** @param {Store} store @param {Table} site @param {string} ifNoneMatch @param {string} source @param {string} path */
async function file(store, site, ifNoneMatch, source, path) {
  const stored = site.sources[source].prefix + path;
  const rule = ruleFor(site, stored);
  if (rule?.path === stored && rule?.type.startsWith("application/json")) {
    return found(site, rule, await store.need(path === "api/v1/books" ? `${stored}.json` : stored), ifNoneMatch);
  }
  if (PUBLIC.test(path) && !/^(api|sources)\//.test(path)) {
    const page = rule?.type.startsWith("text/html") && !path.endsWith(".html");
    const name = page ? `${stored.replace(/\/$/, "")}/index.html`.replace(/^\//, "") : stored;
    // These can be large, so they are streamed, under the host's own ETag.
    const response = await store.open(name, ifNoneMatch ? { "If-None-Match": ifNoneMatch } : {});
    if (!response && rule?.path === stored) throw new StoreFailure(stored);
    const type = response?.headers.get("Content-Type") ?? "application/octet-stream";
    if (response && (rule || type !== site.headers.problem["Content-Type"])) {
      const ETag = response.headers.get("ETag");
      const headers = { ...headersOf(site, rule ?? { path, type, cache: "no-cache", source }), ...(ETag && { ETag }) };
      return new Response(response.body, { status: response.status, headers });
    }
  }
  if (API.test(path)) throw new Problem("nothing");
  const { every, problem, page } = site.headers;
  const headers = { ...every, ...problem, ...page, "Content-Type": "text/html; charset=utf-8" };
  return new Response(await store.need("404.html"), { status: 404, headers });
}
