// The resolver as harnessd runs it. generator/resolver/binding.py calls these functions and reads the files.
import { DNA } from "../crypto/holohash.js";
import { activityQuery, chainQuery, linkQuery, needHash, recordQuery } from "../linker/record-queries.js";
import * as router from "../router.js";
import { Store, unlessRefused } from "../store.js";
import { expose, python } from "./bridge.js";

/** @import { Asked, Call } from "../router.js" */

/** `generation` changes when the site does. @typedef {Omit<Asked, "text"> & {body: string, bodyBytes: number, generation: number}} Sent */

const MAX_CACHED_BYTES = 8 * 2 ** 20;

/** Python answers false for a file that could not be read. @param {string} service @param {unknown[]} given */
const ofFile = (service, ...given) => python(service, ...given).then((found) => (found === false ? Promise.reject(given[0]) : found));

/** @type {import("../store.js").Files} */
const files = {
  read: (path) => ofFile("read", path),
  // Python keeps the bytes, and the body says which of them to send.
  async open(path, knownETag = "") {
    const file = JSON.parse(await ofFile("open", path, knownETag));
    const slice = (/** @type {number} */ start, /** @type {number} */ end) => ({ path, start, end });
    return file && { ...file, body: file.status === 200 ? slice(0, file.size) : null, blob: async () => ({ size: file.size, slice }) };
  },
};

let current = { generation: -1, cache: new Map() };

/** @param {Sent} sent @returns {[Store, Asked]} */
function received({ method, path, query, headers, body, bodyBytes, generation }) {
  if (generation !== current.generation) current = { generation, cache: new Map() };
  return [new Store(files, current.cache, MAX_CACHED_BYTES), { method, path, query, headers, text: async (maxBytes) => (bodyBytes > maxBytes ? undefined : body) }];
}

/** @type {Record<string, (call: Call) => object>} */
const RECORD_QUERIES = { record: recordQuery, activity: activityQuery, chain: chainQuery, links: linkQuery, countLinks: linkQuery };

/** @param {Call} call */
async function readRecordQuery(call) {
  const { route, request, parts } = call;
  if (!RECORD_QUERIES[route.name] || request.method === "OPTIONS" || !route.methods.includes(request.method)) return null;
  return { route: route.name, dna: needHash("dna", parts.dna, DNA), ...(await RECORD_QUERIES[route.name](call)) };
}

expose({
  respond: (sent) => router.respond(...received(sent)),
  match: (sent) => router.match(...received(sent)).then(({ path, parts }) => ({ path, dna: parts.dna ?? null }), () => null),
  recordQuery: (sent) => router.match(...received(sent)).then((call) => unlessRefused(readRecordQuery(call)), () => null),
});
