// What the host publishes of an edition now, and which of its files a copy needs.
import * as addresses from "../../../edge/addresses.js";
import { HTML } from "../../../edge/answers.js";
import { sha256 } from "../../../edge/crypto/sha256.js";
import { encode, ownProperty } from "../../../edge/store.js";
import { sitePath } from "./copies.js";

/** @import { SiteTable, SourceFacts, SourceTable } from "../../../edge/schemas.js" */

/**
 * @typedef {object} Published
 * @property {string} source
 * @property {string} version Changes with the text, the layers, the settings, the assets and the pages' design.
 * @property {SiteTable} site
 * @property {SourceFacts} facts
 * @property {SourceTable} outline
 * @property {Record<string, string>} assets The SHA-256 of each, by its path.
 * @property {string[]} messageTables
 */

/** Where a file is on the host, and its name in a copy. @typedef {{address: string, name: string, sha256?: string}} Wanted */

const TIMEOUT_MS = 120_000;

/** From the host, and from no cache. @param {string} address */
export async function fetchFresh(address) {
  // `harness serve` gives the home page only to those who ask for HTML.
  const headers = { Accept: "text/html, */*" };
  const response = await fetch(sitePath + address, { cache: "no-store", headers, signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return response;
}

/** @param {string} address */
const json = async (address) => (await fetchFresh(address)).json();

/** With this source, if the site has it. @param {string} source */
export async function siteTable(source) {
  /** @type {SiteTable} */
  const site = await json(addresses.SITE_TABLE);
  if (site.library && !ownProperty(site.sources, source)) {
    const response = await fetch(sitePath + addresses.prefix(source) + addresses.SOURCE_TABLE, { cache: "no-store" });
    if (response.status !== 404) site.sources[source] = (await response.json()).facts;
  }
  return site;
}

/** @param {SiteTable} site @param {string} source @returns {Promise<Published>} */
export async function published(site, source) {
  const facts = site.sources[source];
  const [outline, assets, build, discovery] = await Promise.all(
    [facts.prefix + addresses.SOURCE_TABLE, addresses.ASSET_TABLE, addresses.BUILD_TABLE, facts.prefix + addresses.DISCOVERY].map(json),
  );
  const [book, chapter] = Object.keys(outline.chapters)[0].split(".");
  const samples = [...topPages(site), addresses.bookPage(book), addresses.chapterPage(book, chapter)].map((page) => facts.prefix + page);
  const pages = await Promise.all(samples.map(async (page) => (await fetchFresh(page)).text()));
  const languages = new Set(pages.flatMap((page) => /data-messages="([^"]+)"/.exec(page)?.[1] ?? []));
  const messageTables = [...languages].flatMap((tag) => [addresses.messagesTable(tag), addresses.studyMessagesTable(tag)]);
  // A host may add a script of its own to each page, and a new one each time.
  const designs = pages.map((page) => page.replace(/<script\b.*?<\/script>/gs, ""));
  const parts = [facts, assets, site.library ? { ...build, sources: 0, libraries: 0, language_names: 0 } : build, discovery, designs, await Promise.all(messageTables.map(json))];
  return { source, version: (await sha256(encode(parts))).slice(0, 16), site, facts, outline, assets, messageTables };
}

/** @param {SiteTable} site */
const topPages = (site) =>
  site.sourceRules.filter(({ type, path }) => type === HTML && !/(\.html|\/)$/.test(path)).map(({ path }) => path.replace("*", ""));

/** All but the books' documents are files that a CDN sends without running the resolver.
 * @param {Published} edition @returns {Promise<Wanted[]>} */
export async function wantedFiles({ source, site, facts, outline, assets, messageTables }) {
  const books = Object.keys(outline.books);
  const index = await json(facts.prefix + addresses.searchFile("index"));
  const shards = (/** @type {"words" | "places" | "text"} */ kind, /** @type {number} */ length) =>
    Array.from({ length }, (_, n) => addresses.searchShard(kind, n));
  const ofSource = [
    ...topPages(site),
    ...books.map(addresses.bookPage),
    ...Object.keys(outline.chapters).map((ref) => addresses.chapterPage(.../** @type {[string, string]} */ (ref.split(".")))),
    ...books.map(addresses.book),
    addresses.SOURCE_TABLE,
    ...(facts.prefix ? [addresses.NOT_FOUND_TABLE] : []),
    ...(site.library ? [addresses.EDITION_TABLE] : []),
    addresses.searchFile("index"),
    ...shards("words", index.lexicons),
    ...shards("places", index.shards),
    ...shards("text", Math.ceil(outline.count / index.packSize)),
    ...(index.hasSections ? addresses.nameFiles(addresses.SECTION_NAMES) : []),
  ];
  const ofSite = [addresses.SITE_TABLE, addresses.NUMBERING_TABLE, addresses.MANIFEST, ...messageTables];
  ofSite.push(addresses.editionsTable(), ...books.map(addresses.editionsTable));
  for (const table of addresses.siteNames(site, index)) ofSite.push(...addresses.nameFiles(table, (await json(addresses.nameFiles(table)[0])).keyFiles));
  return [
    ...Object.entries(assets).map(([name, digest]) => ({ address: name, name, sha256: digest })),
    ...ofSite.map((name) => ({ address: name, name })),
    ...ofSource.map((path) => ({ address: facts.prefix + path, name: addresses.prefix(source) + path })),
  ];
}
