// Answers from a kept edition when the host does not. assets/offline/copies.js describes what is stored.
// This is no module, as Firefox ESR cannot run one as a service worker, so it spells its few addresses itself.

/** @import { Copy } from "./assets/offline/copies.js" */
/** @import { SiteTable } from "../edge/schemas.js" */
/** @typedef {{request: Request, respondWith(answer: Promise<Response>): void, waitUntil(work: Promise<unknown>): void}} WorkerEvent */
/** @typedef {{skipWaiting(): void, clients: {claim(): Promise<void>}, addEventListener(type: string, listener: (event: WorkerEvent) => void): void}} WorkerScope */

const worker = /** @type {WorkerScope} */ (/** @type {unknown} */ (self));
const HOME = new URL(".", location.href).href;
const STATE = `harness ${new URL(HOME).pathname}`;
const PATIENCE_MS = 5000;

const SITE_FILE = /^(assets\/|manifest\.webmanifest$|tables\/(editions\/|messages\/|(numbering|study|wordings|lexicon\/spellings|[\w/-]*names-\w+)\.json$))/;
const FILE_OF_COPY = /^sources\/([^/]+)\/kept\/([^/]+)\/(.*)$/;
const UNDER_A_SOURCE = /^sources\/([^/]+)\/?(.*)$/;

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  const { method, url, cache } = event.request;
  // A download asks with "no-store", and must hear from the host alone.
  if (method === "GET" && url.startsWith(HOME) && cache !== "no-store") event.respondWith(respond(event));
});

/** @param {WorkerEvent} event */
async function respond(event) {
  const { request } = event;
  const url = new URL(request.url);
  const path = (url.origin + url.pathname).slice(HOME.length);
  const [, source, version, name] = FILE_OF_COPY.exec(path) ?? [];
  if (source) return (await stored({ source, version }, `sources/${source}/${name}`)) ?? new Response(null, { status: 404 });

  const isPage = request.mode === "navigate";
  const kept = () => (isPage ? keptPage(path, url) : keptFile(path, url)).catch(() => undefined);
  // The browser's own cache could give the site table as if the host were there to give the files that it names.
  const asked = fetch(request, path === "tables/site.json" && !isPage ? { cache: "no-cache" } : undefined).catch(() => Response.error());
  const prompt = await Promise.race([asked, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
  if (!prompt || prompt.type === "error" || prompt.status >= 500) return (await kept()) ?? asked;
  if (isPage && prompt.ok && prompt.headers.get("Content-Type")?.startsWith("text/html")) event.waitUntil(noteDefault(prompt.clone()));
  return prompt;
}

/** The default source may have changed since an edition was kept, and each page names it. @param {Response} page */
async function noteDefault(page) {
  const [, path, source] = /<body data-path="([^"]*)" data-default="([^"]*)"/.exec(await page.text()) ?? [];
  if (`harness ${path}` === STATE && (await caches.has(STATE))) await (await caches.open(STATE)).put(`${HOME}default`, new Response(source));
}

const defaultSource = async () => (await caches.match(`${HOME}default`, { cacheName: STATE }))?.text();

/** @param {{source: string, version: string}} copy @param {string} name */
const stored = ({ source, version }, name) => caches.match(HOME + name, { cacheName: `${STATE} ${source} ${version}` });

/** The whole copies, newest first. @returns {Promise<Copy[]>} */
async function wholeCopies() {
  const names = (await caches.keys()).filter((name) => name.startsWith(`${STATE} `)).reverse();
  const records = await Promise.all(names.map(async (cacheName) => (await caches.match(`${HOME}copy.json`, { cacheName }))?.json()));
  return records.filter(Boolean);
}

/** The source that an address names, if it names one, and the rest of its path. @param {string} path @param {URL} url */
function split(path, url) {
  const [, prefixed, rest = path] = UNDER_A_SOURCE.exec(path) ?? [];
  return { named: url.searchParams.get("source") || prefixed, rest };
}

/** A page is stored once, though it has several addresses. @param {string} path */
const pageName = (path) => path.replace(/(?:(?:^|\/)index\.html|\.html|\/)$/, "");

/** @param {string} path @param {URL} url */
async function keptPage(path, url) {
  const [{ named, rest }, copies] = [split(path, url), await wholeCopies()];
  const source = named ?? (await defaultSource());
  const page = pageName(rest);
  const pageIn = (/** @type {Copy} */ copy) => stored(copy, `sources/${copy.source}/${page}`);
  const copy = copies.find((each) => each.source === source);
  // Any other address may be that of another site on this host.
  if (copy) return (await pageIn(copy)) ?? (/^foundation\//i.test(page) ? notFound(copy) : undefined);
  // The reader chose no edition, and the default is not kept. One that is kept is shown at its own address.
  for (const other of named ? [] : copies) {
    if (await pageIn(other)) return Response.redirect(`${HOME}sources/${other.source}/${page}${url.search}`);
  }
}

/** @param {Copy} copy */
async function notFound(copy) {
  const page = await stored(copy, "404.html");
  return page && new Response(page.body, { status: 404, headers: page.headers });
}

/** Scripture is given only to a request that names its source. @param {string} path @param {URL} url */
async function keptFile(path, url) {
  const [{ named, rest }, copies] = [split(path, url), await wholeCopies()];
  if (path === "tables/site.json") return copies.length ? siteTable(copies) : undefined;
  if (SITE_FILE.test(path)) return (await Promise.all(copies.map((copy) => stored(copy, path)))).find(Boolean);
  // The search index and the tree are read through `siteTable` alone, as parts of two versions do not fit together.
  if (/^tables\/(search|tree)\//.test(rest)) return undefined;
  const source = named ?? (rest === "tables/source.json" ? await defaultSource() : undefined);
  const copy = copies.find((each) => each.source === source);
  return copy && stored(copy, `sources/${source}/${pageName(rest)}`);
}

/** For the resolver in the page. Each path in it names its source, and a kept source's path names its copy too.
 * @param {Copy[]} copies */
async function siteTable(copies) {
  /** @type {SiteTable} */
  const site = await (await stored(copies[0], "tables/site.json"))?.json();
  for (const [source, facts] of Object.entries(site.sources)) facts.prefix = `sources/${source}/`;
  for (const { source, version, root, pinned } of copies.toReversed()) {
    site.sources[source] = { prefix: `sources/${source}/kept/${version}/`, root, pinned, compact: true };
  }
  return Response.json(site);
}
