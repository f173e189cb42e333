// Answers from a kept edition when the host does not. assets/offline/copies.js describes what is stored.
// This is no module, as Firefox ESR cannot run one as a service worker, so it spells its few addresses itself.

/** @import { Copy } from "./assets/offline/copies.js" */
/** @import { SiteTable } from "../edge/schemas.js" */
/** @typedef {{request: Request, respondWith(answer: Promise<Response>): void, waitUntil(work: Promise<unknown>): void}} WorkerEvent */
/** @typedef {{skipWaiting(): void, clients: {claim(): Promise<void>}, addEventListener(type: string, listener: (event: WorkerEvent) => void): void}} WorkerScope */

const worker = /** @type {WorkerScope} */ (/** @type {unknown} */ (self));
const HOME = new URL(".", location.href).href;
const STATE = `harness ${new URL(HOME).pathname}`;
/** How long the host may take over what is kept, and over what is not. */
const [PATIENCE_MS, LONG_PATIENCE_MS] = [1000, 5000];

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

/** When a request first waited too long, or 0 once the host has answered. Meanwhile nothing that is kept waits for it. */
let silentSince = 0;
let unanswered = 0;

/** @param {WorkerEvent} event */
async function respond(event) {
  const { request } = event;
  const url = new URL(request.url);
  const path = (url.origin + url.pathname).slice(HOME.length);
  const [, source, version, name] = FILE_OF_COPY.exec(path) ?? [];
  if (source) return (await stored({ source, version }, `sources/${source}/${name}`)) ?? new Response(null, { status: 404 });

  const isPage = request.mode === "navigate";
  const findKept = () => (isPage ? keptPage(path, url) : keptFile(path, url)).catch(() => undefined);
  // An asset's name changes with its content, so the host has nothing newer. One request at a time tries a silent host.
  const atOnce = (path.startsWith("assets/") || (silentSince && unanswered)) && (await findKept());
  if (atOnce) return atOnce;
  const asked = askHost(event, path);
  const prompt = await within(silentSince ? 0 : PATIENCE_MS, asked);
  if (prompt && isSound(prompt)) return prompt;
  const kept = await findKept();
  if (kept && !prompt) silentSince ||= Date.now();
  return kept ?? withoutACopy(request, path, url, asked);
}

/** @param {Response} response */
const isSound = ({ type, status }) => type !== "error" && status < 500;

/** @param {number} milliseconds @param {Promise<Response>} asked @returns {Promise<Response | undefined>} */
const within = (milliseconds, asked) => Promise.race([asked, new Promise((resolve) => setTimeout(resolve, milliseconds))]);

/** @param {WorkerEvent} event @param {string} path */
async function askHost(event, path) {
  const isPage = event.request.mode === "navigate";
  unanswered++;
  // The browser's own cache could give these tables as if the host were there to give the files that they name.
  const response = await fetch(event.request, /^tables\/(site|study)\.json$/.test(path) && !isPage ? { cache: "no-cache" } : undefined).catch(() => Response.error());
  // An answer that overtakes an earlier request may be from that cache.
  if (!--unanswered) silentSince = 0;
  if (isPage && response.ok && response.headers.get("Content-Type")?.startsWith("text/html")) noteDefault(response.clone()).catch(() => {});
  return response;
}

/** A page is told that it is not kept. Any other request about an edition fails, so that its page can work the answer out or say so.
 * @param {Request} request @param {string} path @param {URL} url @param {Promise<Response>} asked */
async function withoutACopy(request, path, url, asked) {
  const [{ named, rest }, copies] = [split(path, url), await wholeCopies()];
  const isPage = request.mode === "navigate";
  // Any other address may be that of another site on this host.
  const isOurs = named || (isPage && /^(foundation|translations|plans\/)/.test(rest));
  if (!isOurs || !copies.length) return asked;
  const canDoWithout = !isPage && (rest === "health" || (rest.startsWith("api/") && copies.some(({ source }) => source === named)));
  const patience = Math.max(LONG_PATIENCE_MS - (silentSince ? Date.now() - silentSince : PATIENCE_MS), PATIENCE_MS);
  const late = await within(silentSince && canDoWithout ? 0 : patience, asked);
  if (late && late.type !== "error") return late;
  if (!late) silentSince ||= Date.now();
  return (isPage && (await notFound(copies[0], 503))) || Response.error();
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
  if (copy) return (await pageIn(copy)) ?? (/^foundation\//i.test(page) ? notFound(copy, 404) : undefined);
  // The reader chose no edition, and the default is not kept. One that is kept is shown at its own address.
  for (const other of named ? [] : copies) {
    if (await pageIn(other)) return Response.redirect(`${HOME}sources/${other.source}/${page}${url.search}`);
  }
}

/** With the status 503, assets/missing.js has it list the kept editions. @param {Copy} copy @param {number} status */
async function notFound(copy, status) {
  const page = await stored(copy, "404.html");
  const html = await page?.text();
  return page && new Response(status === 404 ? html : html?.replace("<body ", `<body data-kept="${copy.source}" `), { status, headers: page.headers });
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
