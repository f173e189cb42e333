// CPU time of the JavaScript resolver, with the site's files in memory: node resolver.js DIST TARGET...
// "Warm" keeps the resolver's cache between requests, as an edge isolate does. "Cold" starts each with an empty one.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { respond } from "../edge/web.js";

const [dist, ...targets] = process.argv.slice(2);
const ROUNDS = Math.max(7, Math.ceil(150 / targets.length));
const files = new Map();

/** @param {string} target @param {import("../edge/store.js").Cache} cache */
async function once(target, cache) {
  /** @type {string[]} */
  const reads = [];
  const fetcher = async (/** @type {string} */ path) => {
    reads.push(path);
    if (!files.has(path)) files.set(path, readFileSync(`${dist}/${path}`));
    return new Response(files.get(path));
  };
  const start = process.cpuUsage();
  const response = await respond(new Request(`http://127.0.0.1${target}`), fetcher, cache);
  await response.arrayBuffer();
  const { user, system } = process.cpuUsage(start);
  if (!response.ok) throw new Error(`${target}: ${response.status}`);
  return { milliseconds: (user + system) / 1000, reads };
}

/** @param {string} target @param {() => import("../edge/store.js").Cache} cache */
async function median(target, cache) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) times.push((await once(target, cache())).milliseconds);
  return times.sort((a, b) => a - b)[ROUNDS >> 1];
}

const shared = new Map();
const results = [];
for (const target of targets) {
  const { reads } = await once(target, new Map());
  const index = reads.filter((path) => /search\/(?!text)|wordings|names-/.test(path));
  results.push({
    warm: await median(target, () => shared),
    cold: await median(target, () => new Map()),
    reads: reads.length,
    indexBytes: index.reduce((sum, path) => sum + gzipSync(files.get(path)).length, 0),
  });
}
console.log(JSON.stringify(results));
