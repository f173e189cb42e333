// From a request to its response.
import * as answers from "./answers.js";
import * as byReference from "./by-reference.js";
import * as crossrefs from "./crossrefs.js";
import * as files from "./files.js";
import * as layers from "./layers.js";
import * as lexicon from "./lexicon.js";
import * as linker from "./linker.js";
import * as mcp from "./mcp.js";
import * as originalWords from "./original-words.js";
import * as parallel from "./parallel.js";
import * as passages from "./passages.js";
import { matchWhole } from "./patterns.js";
import * as quote from "./quote.js";
import * as search from "./search.js";
import { Problem, StoreFailure, decode, own } from "./store.js";

/** @import { Route, SiteTable } from "./schemas.js" */
/** @import { Store } from "./store.js" */

/**
 * A request that has been matched to its route.
 * @typedef {object} Call
 * @property {Store} store
 * @property {SiteTable} site
 * @property {Request} request
 * @property {Route} route
 * @property {string} source The id that was asked for, which may be no source's.
 * @property {string} path Decoded, and without the base URL's path or a source's prefix.
 * @property {Record<string, string>} parts The named groups of the route's pattern.
 * @property {Map<string, string>} query
 */

/** By the names of the site table's routes. @type {Record<string, (call: Call) => Promise<Response>>} */
const HANDLERS = {
  verses: byReference.verses,
  passages: passages.respond,
  chapters: byReference.chapters,
  books: byReference.books,
  resolve: byReference.resolve,
  verseLinks: crossrefs.links,
  crossrefs: crossrefs.respond,
  proofs: byReference.proofs,
  parallel: parallel.respond,
  search: search.respond,
  quote: quote.respond,
  words: originalWords.respond,
  layer: layers.layer,
  annotations: layers.annotations,
  lexicon: lexicon.respond,
  file: files.respond,
};

/** @param {Store} store @param {Request} request @returns {Promise<Response>} */
export async function respond(store, request) {
  const response = await store
    .site()
    .then((site) => match(store, site, request))
    .then(dispatch, answers.unavailable);
  if (request.method !== "HEAD") return response;
  await response.body?.cancel();
  return new Response(null, response);
}

/** @param {Store} store @param {SiteTable} site @param {Request} request @returns {Call} */
function match(store, site, request) {
  const url = new URL(request.url);
  const whole = unquote(url.pathname);
  const within = whole.slice(`${whole}/`.startsWith(site.path) ? site.path.length : 1).replace(/\/$/, "");
  const query = new Map([...url.searchParams].filter(([, value]) => value).reverse());
  const { source, path = "" } = matchWhole(site.paths.prefixed, within) ?? { source: site.default, path: within };
  return routed({ store, site, request, source }, path, query);
}

/** @param {Pick<Call, "store" | "site" | "request" | "source">} asked @param {string} path @param {Call["query"]} query
 * @returns {Call} */
function routed({ store, site, request, source }, path, query) {
  for (const route of site.routes) {
    const parts = matchWhole(route.pattern, path);
    if (parts) return { store, site, request, route, source: query.get("source") ?? source, path, parts, query };
  }
  throw new StoreFailure("the site table has no route for files");
}

/** @param {Call} call @returns {Promise<Response>} */
async function dispatch(call) {
  if (call.request.method === "OPTIONS") return answers.preflight(call.site, call.route);
  const api = call.route.api === "linker" ? linker : { respond: answer, refused: answers.refused };
  try {
    return await api.respond(call);
  } catch (error) {
    if (error instanceof StoreFailure) return api.refused(call, new Problem("store"));
    if (error instanceof Problem) return api.refused(call, error);
    throw error;
  }
}

/** @param {Call} call */
function answer(call) {
  const { site, route, source } = call;
  if (route.api === "mcp") {
    return mcp.respond(call, (path, query) => dispatch(routed({ ...call, request: new Request(call.request.url) }, path, query)));
  }
  if (!route.methods.includes(call.request.method)) throw new Problem("method");
  if (site.registered.includes(source)) return files.withoutSource(call, new Problem("registered", { source }));
  if (!own(site.sources, source)) return files.withoutSource(call, new Problem("no_source"));
  return HANDLERS[route.name](call);
}

/** Unlike decodeURIComponent, this never throws. @param {string} text */
const unquote = (text) =>
  text.replace(/(?:%[0-9a-f]{2})+/gi, (run) => decode(Uint8Array.from(run.slice(1).split("%"), (hex) => parseInt(hex, 16))));
