// Serves a .vercel/output folder by the rules that Vercel documents for config.json, as Vercel has no emulator for one.
// It has no CDN cache, only the simplest byte ranges and no implicit index pages. GET /.invocations counts the function's calls.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { resolve } from "node:path";
import { buffer } from "node:stream/consumers";

const [output, port] = [resolve(process.argv[2]), Number(process.argv[3])];
const json = (path) => JSON.parse(readFileSync(path, "utf8"));

const phases = { first: [] };
let phase = phases.first;
for (const route of json(`${output}/config.json`).routes) {
  if (route.handle) phase = phases[route.handle] = [];
  else phase.push({ ...route, pattern: new RegExp(route.src, route.caseSensitive ? "" : "i") });
}

const fileAt = (path) => `${output}/static${decodeURIComponent(path)}`;
const functionAt = (path) => `${output}/functions${path}.func`;
const isFile = (path) => existsSync(fileAt(path)) && statSync(fileAt(path)).isFile();
const exists = (path) => isFile(path) || existsSync(functionAt(path));

function matches(route, path, request) {
  const holds = ({ type, key }) => (type === "query" ? new URL(request.url).searchParams : request.headers).has(key);
  const { methods = [request.method], has = [], missing = [] } = route;
  return route.pattern.test(path) && methods.includes(request.method) && has.every(holds) && !missing.some(holds);
}

function rewritten(routes, path, request) {
  for (const route of routes) {
    if (!matches(route, path, request)) continue;
    path = path.replace(route.pattern, route.dest);
    if (route.check ? exists(path) : !route.continue) break;
  }
  return path;
}

function file(path, request) {
  const content = readFileSync(fileAt(path));
  const ETag = `"${createHash("md5").update(content).digest("hex")}"`;
  const headers = { ETag, "Content-Type": "application/octet-stream", "Cache-Control": "public, max-age=0, must-revalidate" };
  const current = request.headers.get("If-None-Match")?.includes(ETag);
  const [first, last] = /^bytes=(\d+)-(\d+)$/.exec(request.headers.get("Range"))?.slice(1).map(Number) ?? [];
  if (last) return new Response(content.subarray(first, last + 1), { status: 206, headers });
  return new Response(current ? null : content, { status: current ? 304 : 200, headers });
}

let invocations = 0;

async function invoke(path, request) {
  invocations += 1;
  const { handler } = json(`${functionAt(path)}/.vc-config.json`);
  return (await import(`${functionAt(path)}/${handler}`)).default.fetch(request);
}

async function answer(request) {
  const asked = new URL(request.url).pathname;
  if (asked === "/.invocations") return Response.json(invocations);
  let path = rewritten(phases.first, asked, request);
  if (!exists(path)) path = rewritten(phases.filesystem, path, request);
  if (!exists(path)) return new Response("NOT_FOUND", { status: 404 });
  // A function is given the address that was asked for, and not the one that it was rewritten to.
  const response = isFile(path) ? file(path, request) : await invoke(path, request);
  const added = phases.hit.filter((route) => matches(route, path, request)).flatMap((route) => Object.entries(route.headers));
  if (new Set(added.map(([name]) => name)).size < added.length) throw new Error(`Two routes set one header of ${path}`);
  for (const [name, value] of added) response.headers.set(name, value);
  return response;
}

createServer(async (incoming, outgoing) => {
  const { method, headers, url } = incoming;
  const body = ["GET", "HEAD"].includes(method) ? undefined : await buffer(incoming);
  const response = await answer(new Request(`http://127.0.0.1:${port}${url}`, { method, headers, body }));
  outgoing.writeHead(response.status, Object.fromEntries(response.headers));
  outgoing.end(Buffer.from(await response.arrayBuffer()));
}).listen(port, "127.0.0.1");
