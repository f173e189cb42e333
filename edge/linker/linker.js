// The linker API's routes: /dht/, /k2/ and zome calls. Their errors are {error, code}, and not problem documents.
import * as answers from "../answers.js";
import { DNA } from "../crypto/holohash.js";
import { needHash } from "./record-queries.js";
import { PublishedChain } from "./records.js";
import { Problem, encode } from "../store.js";

/** @import { Call } from "../router.js" */

/** @param {Call} call */
export async function respond(call) {
  const { store, site, route, path, parts } = call;
  if (route.name === "nothing") throw new Problem("nothing");
  if (!route.methods.includes(call.request.method)) throw new Problem("method", { name: route.methods.join(", ") });
  if (route.name === "space") throw new Problem("space");
  if (route.name === "network") return answers.document({ ...call, source: site.default }, encode(site.linker.network[path]));
  const dna = needHash("dna", parts.dna, DNA);
  if (route.name === "zome") throw new Problem("zome");
  await store.includeAll();
  const chain = new PublishedChain(store, site, dna.text);
  const rule = route.name === "record" && (await chain.has(call)) && answers.ruleFor(site, path);
  if (rule) return answers.found(call, rule, await store.need(path));
  return answers.document({ ...call, source: chain.source ?? site.default }, await computed(call, chain));
}

/** @param {Call} call @param {PublishedChain} chain */
function computed(call, chain) {
  const { route } = call;
  if (route.name === "activity") return chain.activity(call);
  if (route.name === "chain") return chain.backFrom(call);
  if (route.name === "links" || route.name === "countLinks") return chain.links(call, route.name === "countLinks");
  return encode(null);
}

/** @param {Call} call @param {Problem} problem */
export function refused({ site, route }, { name, values }) {
  const { status, detail } = site.linker.errors[name];
  const headers = { ...site.headers.every, ...site.headers.linker, ...answers.allow(route, status) };
  return { status, headers, body: encode({ error: answers.fill(detail, values), code: status }) };
}
