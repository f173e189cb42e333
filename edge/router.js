// From a request to its answer.
import * as answers from "./answers.js";
import * as byReference from "./by-reference.js";
import { FEATURE_HANDLERS } from "./features.js";
import * as files from "./files.js";
import * as linker from "./linker/linker.js";
import * as mcp from "./mcp.js";
import * as passages from "./passages.js";
import { matchWhole } from "./patterns.js";
import { Problem, StoreFailure, ownProperty } from "./store.js";

/** @import { Answer } from "./answers.js" */
/** @import { Route, SiteTable } from "./schemas.js" */
/** @import { Store } from "./store.js" */

/**
 * A request, in a form that needs nothing of any platform. web.js and embedded/server.js make one.
 * @typedef {object} Asked
 * @property {string} method
 * @property {string} path Decoded.
 * @property {[string, string][]} query
 * @property {Record<string, string | undefined>} headers Their names are in lower case.
 * @property {(maxBytes: number) => Promise<string | undefined>} text The body: absent if it is too long, and empty if it is not UTF-8.
 */

/**
 * A request that has been matched to its route.
 * @typedef {object} Call
 * @property {Store} store
 * @property {SiteTable} site
 * @property {Asked} request
 * @property {Route} route
 * @property {string} source The id that was asked for, which may be no source's.
 * @property {string} path Decoded, and without the base URL's path or a source's prefix.
 * @property {Record<string, string>} parts The named groups of the route's pattern.
 * @property {Map<string, string>} query
 */

/** By the names of the site table's routes. @type {Record<string, (call: Call) => Promise<Answer>>} */
export const HANDLERS = {
  verses: byReference.verses,
  passages: passages.respond,
  chapters: byReference.chapters,
  books: byReference.books,
  resolve: byReference.resolve,
  proofs: byReference.proofs,
  file: files.respond,
  ...FEATURE_HANDLERS,
};

/** The caller drops the body for HEAD. @param {Store} store @param {Asked} request @returns {Promise<Answer>} */
export const respond = (store, request) => match(store, request).then(dispatch, answers.unavailable);

/** @param {Store} store @param {Asked} request @returns {Promise<Call>} */
export async function match(store, request) {
  const site = await store.site();
  const within = request.path.slice(`${request.path}/`.startsWith(site.path) ? site.path.length : 1).replace(/\/$/, "");
  const query = new Map(request.query.filter(([, value]) => value).reverse());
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

/** @param {Call} call @returns {Promise<Answer>} */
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
async function answer(call) {
  const { site, route, source } = call;
  if (route.api === "mcp") {
    return mcp.respond(call, (path, query) => dispatch(routed({ ...call, request: { ...call.request, method: "GET", headers: {} } }, path, query)));
  }
  if (!route.methods.includes(call.request.method)) throw new Problem("method");
  if (site.registered.includes(source)) return files.withoutSource(call, new Problem("registered", { source }));
  await call.store.include(source);
  if (!ownProperty(site.sources, source)) return files.withoutSource(call, new Problem("no_source"));
  return HANDLERS[route.name](call);
}
