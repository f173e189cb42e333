// The editions that a page offers. A library has too many for a menu, so the reader's own come first and the rest are cut.
import * as addresses from "../../edge/addresses.js";
import { MAX_WANTED } from "../../edge/editions.js";
import { make } from "./dom.js";
import { recentEditions } from "./memory.js";
import { editionTable, editionsOf, here, isLibrary, siteFile } from "./site.js";

/** @import { ListedEdition } from "../../edge/schemas.js" */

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
  const lists = [recentEditions(), ...(await Promise.all([...languages].map(inLanguage)))];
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

/** With its likeliest script, and `ar` for Standard Arabic's `arb`. Nothing for a tag of the wrong form. @param {string} tag */
export function localeOf(tag) {
  try {
    return new Intl.Locale(tag).maximize();
  } catch {
    return undefined;
  }
}

/** The editions in the first of the browser's languages that the site has, unless this one is among them. */
export async function inReadersLanguage() {
  const editions = (await offeredEditions()).filter(({ id, language, supersededBy }) => language !== "und" && (id === here || !supersededBy.length));
  for (const { language, script } of navigator.languages.flatMap((tag) => localeOf(tag) ?? [])) {
    const spoken = editions.filter((edition) => localeOf(edition.language)?.language === language);
    const isOtherScript = (/** @type {ListedEdition} */ edition) => Number(localeOf(edition.language)?.script !== script);
    if (spoken.some(({ id }) => id === here)) break;
    if (spoken.length) return spoken.sort((a, b) => isOtherScript(a) - isOtherScript(b)).slice(0, OF_EACH_KIND);
  }
  return [];
}

/** For someone who may read none of this page: the edition's language and its name, both in its own words.
 * @param {ListedEdition} edition @param {string} href */
export function editionLink({ language, direction, name }, href) {
  const tag = language === "und" ? undefined : localeOf(language)?.language;
  const own = tag && new Intl.DisplayNames([tag], { type: "language", fallback: "none" }).of(tag);
  return make("a", { href, lang: language, dir: direction }, ...(own ? [make("b", {}, own), " "] : []), make("bdi", {}, name));
}
