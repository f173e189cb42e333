// The site's API, from its host where that has a resolver, and otherwise from the same resolver in the browser.
import * as addresses from "../../edge/addresses.js";
import { _ } from "./messages.js";

/** @import { EditionTable, ListedEdition, StudyTable } from "../../edge/schemas.js" */
/** @typedef {Record<string, any>} Table */

const facts = /** @type {Record<string, string>} */ (document.body.dataset);
export const here = facts.source;
/** Whether the site has too many editions to list them all. */
export const isLibrary = "library" in facts;

/** @param {string} source */
export const homeOf = (source) => facts.path + (source === facts.default ? "" : addresses.prefix(source));

/** The page that shows a list or a span, alone or beside another edition. @param {string} ref @param {string} [beside] */
export const passagePageOf = (ref, source = here, beside = "") => homeOf(source) + addresses.passagePage(ref, beside);

/** The page of a lexicon entry. @param {string} id such as H430 */
export const entryPageOf = (id) => homeOf(here) + addresses.lexiconPage(id);

/** The page of a topic, by its name or its slug, or of them all. @param {string} name */
export const topicPageOf = (name) => homeOf(here) + addresses.topicPage(name);

/** @param {string} ref such as jn, jn.3, jn.3.16-18 or mt.5-7; or empty, for the list of books */
export function pageOf(ref, source = here) {
  if (!/^\w*(\.\d+(\.\d+(-\d+)?)?)?$/.test(ref)) return passagePageOf(ref, source);
  const [book, chapter, verses] = ref.split(".");
  const page = chapter ? addresses.chapterPage(book, chapter) : book ? addresses.bookPage(book) : addresses.FOUNDATION;
  return homeOf(source) + page + (verses ? addresses.anchor(verses) : "");
}

/** An address that names its source, so that no cache can answer with an earlier default's text. @param {string} path */
export function addressOf(path, source = here) {
  return homeOf(source) + path + (source === facts.default ? `${path.includes("?") ? "&" : "?"}source=${source}` : "");
}

/** A document that is a file on every host. @param {string} path @returns {Promise<Table>} */
export async function file(path, source = here) {
  const response = await fetch(addressOf(path, source)).catch(() => undefined);
  if (response?.ok) return response.json();
  // An edition that is kept offline has the compact layout, whatever the host has.
  const kept = navigator.serviceWorker?.controller && response?.status !== 404 && (await local(path, source));
  if (kept && !kept.detail) return kept;
  throw new Error(`${path}: ${response?.status ?? "no answer"}`, { cause: response?.status });
}

/** A table at the site's root. @param {string} path */
export const siteFile = async (path) => (await fetch(facts.path + path)).json();

/** A library's table of an edition, if it can be had. @param {string} id @returns {Promise<EditionTable | undefined>} */
export async function editionTable(id) {
  if (!addresses.SOURCE_ID.test(id)) return undefined;
  return /** @type {EditionTable | undefined} */ (await file(addresses.EDITION_TABLE, id).catch(() => undefined));
}

/** The editions, with the chapters that each has of a book. Of a library, only the `wanted` ones and a few more.
 * @param {string} [book] @returns {Promise<ListedEdition[]>} */
export async function editionsOf(book, wanted = [here]) {
  const listed = await siteFile(addresses.editionsTable(book));
  return isLibrary ? (await import("../../edge/editions.js")).withWanted(listed, book, wanted, editionTable) : listed;
}

/** Which study layers the site has. No page says so, as adding a layer would then change every page.
 * @returns {Promise<StudyTable>} */
export const studyTable = () => siteFile(addresses.STUDY_TABLE);

/** Says which edition this is, to someone who asked for one that the site lacks. @param {string} translation */
export async function insteadOf(translation) {
  // Anyone can write an address, so only what looks like a translation's name is shown.
  if (!/^[\w' -]{2,30}$/.test(translation)) return "";
  const name = (await editionsOf()).find(({ id }) => id === here)?.name ?? here;
  return _("This site does not have the %(translation)s. You are reading the %(name)s.", { translation, name });
}

/** @type {Promise<boolean> | undefined} */
let probe;

/** With ?source=, even a host that serves its files itself passes the request to its resolver. */
export function hasResolver() {
  probe ??= fetch(addressOf("health", facts.default)).then(
    (response) => response.headers.has("X-Harness-Resolver"),
    () => false,
  );
  return probe;
}

const tables = new Map();

/** A document or a problem, worked out here from the site's files. @param {string} path @returns {Promise<Table>} */
export async function local(path, source = here) {
  const { respond } = await import("../../edge/web.js");
  const fetcher = (/** @type {string} */ name) => fetch(name.startsWith("api/") ? addressOf(name, facts.default) : facts.path + name);
  const ask = () => respond(new Request(`${location.origin}${facts.path}${addresses.prefix(source)}${path}`), fetcher, tables);
  const response = await ask();
  if (response.status !== 503) return response.json();
  // The files may have moved since the tables were read: to a kept edition, or to a newer one.
  tables.clear();
  return (await ask()).json();
}

/** A document or a problem. A resolver that fails, as one may at its CPU limit, is as good as none.
 * @param {string} path @returns {Promise<Table>} */
export async function resolved(path) {
  const response = (await hasResolver()) && (await fetch(addressOf(path)).catch(() => undefined));
  return response && (response.ok || response.status === 400) ? response.json() : local(path);
}

/** What tells an edition from another of the same name.
 * @param {ListedEdition} edition */
export function idAndStatus({ id, supersededBy }) {
  return supersededBy.length ? _("%(id)s, superseded by %(newer)s", { id, newer: supersededBy.join(", ") }) : id;
}
