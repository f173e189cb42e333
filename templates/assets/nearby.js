// The editions that a page offers. A library has too many for a menu, so the reader's own come first and the rest are cut.
import * as addresses from "../../edge/addresses.js";
import { MAX_WANTED } from "../../edge/editions.js";
import { RECENT, recallList } from "./memory.js";
import { editionTable, editionsOf, here, isLibrary, siteFile } from "./site.js";

const OF_EACH_KIND = 3;

/** The browser's first languages, with no script or region. */
export const readersLanguages = () => [...new Set(navigator.languages.slice(0, 3).map((tag) => tag.split("-")[0]))];

/** A library's first editions in a language, if it has any. @param {string} tag @returns {Promise<string[]>} */
export const inLanguage = (tag) => siteFile(addresses.languageTable(tag.toLowerCase().split("-")[0])).catch(() => []);

/** This one, recent ones, those in the browser's languages, and those in this one's. None where all can be offered. */
async function nearbyIds() {
  if (!isLibrary) return [];
  const own = (await editionTable(here))?.language ?? [];
  const languages = new Set([...readersLanguages(), own].flat());
  const lists = [recallList(RECENT), ...(await Promise.all([...languages].map(inLanguage)))];
  const others = lists.flatMap((ids) => ids.filter((id) => id !== here).slice(0, OF_EACH_KIND));
  return [...new Set([here, ...others])].slice(0, MAX_WANTED - 2);
}

/** @param {string} [book] @param {string[]} also ids that must be among them, if the site has those */
export async function offeredEditions(book, ...also) {
  const wanted = [...(await nearbyIds()), ...also.filter(Boolean)];
  const editions = await editionsOf(book, wanted);
  const rank = (/** @type {{id: string}} */ { id }) => (wanted.includes(id) ? wanted.indexOf(id) : wanted.length);
  return isLibrary ? editions.sort((a, b) => rank(a) - rank(b)).slice(0, MAX_WANTED) : editions;
}
