// Brings this browser's copy of an edition up to what the host publishes. The old copy stays until the new one is whole.
import * as addresses from "../../../edge/addresses.js";
import { sha256 } from "../../../edge/crypto/sha256.js";
import { allInOrder, ownProperty } from "../../../edge/store.js";
import { cacheName, discard, markWhole, noteDefault, sitePath, wholeCopies } from "./copies.js";
import { fetchFresh, published, siteTable, wantedFiles } from "./published.js";
import { unpack } from "./unpack.js";

/** @import { Wanted } from "./published.js" */
/** @typedef {(share: number) => void} OnProgress */

const AT_ONCE = 6;

/** The caller holds the lock. An edition that the site no longer has stays as it is.
 * @param {string} source @param {OnProgress} [onProgress] */
export async function download(source, onProgress = () => {}) {
  const site = await siteTable(source);
  await noteDefault(site.default);
  if (!ownProperty(site.sources, source)) return;
  const edition = await published(site, source);
  const { version, facts } = edition;
  const old = (await wholeCopies()).find((copy) => copy.source === source);
  const cache = await caches.open(cacheName(edition));
  await discard(source, version, old?.version ?? version);
  if (old?.version === version) return;

  onProgress(0);
  await fetchAll(cache, await wantedFiles(edition), source, onProgress);
  const { name, documents } = await unpack(edition);
  await Promise.all([...documents].map(([path, document]) => cache.put(sitePath + addresses.prefix(source) + path, Response.json(document))));
  // Search would otherwise ask for the wordings of editions that are not kept, and for the lexicon.
  await cache.put(sitePath + addresses.definitions("spellings"), Response.json({ plain: [], loose: [], lines: "" }));
  await cache.put(sitePath + addresses.WORDINGS, Response.json({ stride: 1, wordings: [] }));
  // The study layers are not kept, so no page offers them.
  await cache.put(sitePath + addresses.STUDY_TABLE, Response.json({ layers: {}, originalBooks: [], ownBooks: {} }));
  // A host that has this page at no address of its own sends it for the miss.
  const notFound = await fetch(sitePath + addresses.NOT_FOUND_PAGE, { cache: "no-store" });
  if (notFound.status < 500) await cache.put(sitePath + addresses.NOT_FOUND_PAGE, storable(await notFound.blob(), notFound));

  if ((await published(await siteTable(source), source)).version !== version) {
    await caches.delete(cacheName(edition));
    throw new Error("the site changed during the download");
  }
  await markWhole({ source, version, name, root: facts.root, pinned: facts.pinned, bytes: await sizeOf(cache) });
}

/** What an interrupted download of this version stored is not fetched again.
 * @param {Cache} cache @param {Wanted[]} files @param {string} source @param {OnProgress} onProgress */
async function fetchAll(cache, files, source, onProgress) {
  const waiting = [...files];
  let done = 0;
  const fetchInTurn = async () => {
    for (let file; (file = waiting.pop()); onProgress(++done / files.length)) {
      if (!(await cache.match(sitePath + file.name))) await cache.put(sitePath + file.name, await fetchChecked(file, source));
    }
  };
  const stopOthers = (/** @type {unknown} */ error) => ((waiting.length = 0), Promise.reject(error));
  const turns = Array.from({ length: AT_ONCE }, () => fetchInTurn().catch(stopOthers));
  await allInOrder(turns);
}

/** @param {Wanted} file @param {string} source */
async function fetchChecked({ address, name, sha256: expected }, source) {
  const response = await fetchFresh(address);
  const content = new Uint8Array(await response.arrayBuffer());
  if (expected && (await sha256(content)) !== expected) throw new Error(`${address} is damaged`);
  if (addresses.sourceOf(name)) {
    // A cache on the way may still hold the file of an earlier default.
    const [, ofPage, ofBook] = /<body [^>]*data-source="([^"]*)"|"testament":"\w+","source":"([^"]*)"/.exec(new TextDecoder().decode(content)) ?? [];
    if ((ofPage ?? ofBook ?? source) !== source) throw new Error(`${address} is of another edition`);
  }
  return storable(content, response);
}

/** A browser will not open a stored response that came by a redirect, so this is a new one, and is not compressed.
 * @param {BodyInit} content @param {Response} response */
function storable(content, response) {
  const headers = new Headers(response.headers);
  for (const name of ["Content-Encoding", "Content-Length", "Vary"]) headers.delete(name);
  return new Response(content, { headers });
}

/** @param {Cache} cache */
async function sizeOf(cache) {
  let bytes = 0;
  for (const request of await cache.keys()) bytes += (await (await cache.match(request))?.blob())?.size ?? 0;
  return bytes;
}
