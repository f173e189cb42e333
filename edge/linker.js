// The linker API's routes: /dht/, /k2/ and zome calls. Their errors are {error, code}, and not problem documents.
import { fill, found, preflight, ruleFor } from "./answers.js";
import { DNA } from "./holohash.js";
import { Records, needHash } from "./records.js";
import { Problem, StoreFailure, encode, own } from "./store.js";

/** @typedef {import("./store.js").Table} Table */
/** @typedef {import("./store.js").Store} Store */

// No version of our own API starts as a hash does.
export const ROUTES = /^((dht|k2)(\/.*)?|api\/uhC[^/]*\/[^/]+\/[^/]+)$/s;

const DHT = /^dht\/([^/]+)\/(?:(record|details|agent_activity)\/([^/]+)|(links|count_links|must_get_agent_activity))$/;
const SPACE = /^k2\/space\/[^/]+\/(status|peers|local-agents)$/;

/** @param {Store} store @param {Table} site @param {Request} request @param {string} path @param {Map<string, string>} query */
export async function respond(store, site, request, path, query) {
  const methods = path.endsWith("/must_get_agent_activity") ? "POST, OPTIONS" : "GET, HEAD, OPTIONS";
  if (request.method === "OPTIONS") return preflight(site, methods);
  try {
    const zome = path.startsWith("api/");
    if (!(DHT.test(path) || SPACE.test(path) || own(site.linker.network, path) || zome)) throw new Problem("nothing");
    if (!methods.split(", ").includes(request.method)) throw new Problem("method", { name: methods });
    return await answer(store, site, request, path, query);
  } catch (error) {
    if (!(error instanceof Problem || error instanceof StoreFailure)) throw error;
    const problem = error instanceof Problem ? error : new Problem("store");
    const [code, words] = site.linker.errors[problem.name];
    const headers = { ...site.headers.every, ...site.headers.linker, ...(code === 405 && { Allow: methods }) };
    return new Response(encode({ error: fill(words, problem.values), code }), { status: code, headers });
  }
}

/** @param {Store} store @param {Table} site @param {Request} request @param {string} path @param {Map<string, string>} query */
async function answer(store, site, request, path, query) {
  const route = DHT.exec(path);
  let [source, stored, body] = [site.default, "", encode(null)];
  if (route) {
    const [records, name] = [new Records(store, site, needHash("dna", route[1], DNA).text), route[2] ?? route[4]];
    source = records.source ?? source;
    if (name === "record" || name === "details") {
      if (await records.has(route[3])) [stored, body] = [path, await store.need(path)];
    } else if (name === "agent_activity") body = await records.activity(route[3], query, path);
    else if (name === "must_get_agent_activity") body = await records.backFrom(request);
    else body = await records.links(query, name === "count_links");
  } else if (path.startsWith("api/")) {
    needHash("dna", path.split("/")[1], DNA);
    throw new Problem("zome");
  } else if (SPACE.test(path)) throw new Problem("space");
  else body = encode(site.linker.network[path]);
  const rule = /** @type {import("./answers.js").Rule} */ (ruleFor(site, stored || `${site.sources[source].prefix}api/v1/corpus`));
  return found(site, rule, body, request.method === "POST" ? "" : (request.headers.get("If-None-Match") ?? ""));
}
