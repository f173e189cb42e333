// The catalogue: its search and, in a library, the reader's own editions. The whole list is fetched only for a search.
import * as addresses from "../../edge/addresses.js";
import { byId, make } from "./dom.js";
import { folded } from "./folding.js";
import { recentEditions } from "./memory.js";
import { _, ngettext } from "./messages.js";
import { inLanguage, readersLanguages } from "./nearby.js";
import { editionsOf, homeOf, isLibrary, siteFile } from "./site.js";

/** @import { CatalogueLanguage } from "../../edge/schemas.js" */

const MAX_LANGUAGES = 30;
const input = /** @type {HTMLInputElement} */ (byId("q"));

/** @param {(Node | string)[]} heading @param {{id: string, name: string, language: string, verses?: number}[]} editions */
function section(heading, editions) {
  const items = editions.map(({ id, name, language, verses }) => {
    const size = verses ? [ngettext("%(num)s verse", "%(num)s verses", verses), " · "] : [];
    return make("li", {}, make("a", { href: homeOf(id) }, make("bdi", { lang: language }, name)), make("small", {}, ...size, make("code", {}, id)));
  });
  return items.length ? [make("h2", {}, ...heading), make("ul", { class: "entries" }, ...items)] : [];
}

/** @param {CatalogueLanguage} language */
function ofLanguage({ tag, english, own, editions }) {
  const inEnglish = make("bdi", { lang: "en" }, english);
  const heading = own && own !== english ? [make("bdi", { lang: tag }, own), " ", make("small", {}, inEnglish)] : [inEnglish];
  return section(heading, editions.map((edition) => ({ ...edition, language: tag })));
}

/** What the reader's browser calls a language. @param {string} tag */
function inTheReadersWords(tag) {
  try {
    return new Intl.DisplayNames(navigator.languages, { type: "language" }).of(tag) ?? "";
  } catch {
    return "";
  }
}

/** @type {Promise<{language: CatalogueLanguage, names: string[]}[]> | undefined} */
let catalogue;

/** @returns {NonNullable<typeof catalogue>} */
async function load() {
  /** @type {CatalogueLanguage[]} */
  const languages = await siteFile(addresses.TRANSLATIONS_TABLE);
  return languages.map((language) => ({ language, names: [language.own, language.english, language.tag, inTheReadersWords(language.tag)].map(folded) }));
}

/** A language that is called just that comes first, then those whose names start so, and then any other match.
 * @param {string} query */
async function search(query) {
  const words = query.split(" ");
  const ranked = (await (catalogue ??= load())).map(({ language, names }) => {
    const editions = language.editions.filter(({ id, name }) => words.every((word) => folded(`${names.join(" ")} ${name} ${id}`).includes(word)));
    const rank = names.includes(query) ? 0 : names.some((name) => name.startsWith(query)) ? 1 : 2;
    return { ...language, editions, rank };
  });
  return ranked.filter(({ editions }) => editions.length).sort((a, b) => a.rank - b.rank);
}

async function readersOwn() {
  if (!isLibrary || "letter" in byId("listed").dataset) return [];
  const spoken = (await Promise.all(readersLanguages().map(inLanguage))).flat();
  /** @param {string} heading @param {string[]} ids */
  const of = async (heading, ids) => {
    const editions = await editionsOf(undefined, ids);
    return section([heading], ids.flatMap((id) => editions.find((each) => each.id === id) ?? []));
  };
  return (await Promise.all([of(_("Recent"), recentEditions()), of(_("In your language"), spoken)])).flat();
}

async function show() {
  const query = folded(input.value);
  const found = query ? await search(query) : [];
  const nodes = query ? found.slice(0, MAX_LANGUAGES).flatMap(ofLanguage) : await readersOwn();
  if (query !== folded(input.value)) return;
  const count = found.reduce((sum, { editions }) => sum + editions.length, 0);
  const said = [ngettext("%(num)s edition", "%(num)s editions", count), ...(found.length > MAX_LANGUAGES ? [_("Type more to see the rest.")] : [])];
  byId("said").textContent = query ? said.join(" · ") : "";
  byId("found").replaceChildren(...nodes);
  byId("listed").hidden = Boolean(query);
}

function update() {
  history.replaceState(null, "", input.value ? `?q=${encodeURIComponent(input.value)}` : location.pathname + location.hash);
  show().catch(() => {
    catalogue = undefined;
    byId("said").textContent = _("The site did not answer. Check your connection and try again.");
  });
}

input.value = new URLSearchParams(location.search).get("q") ?? "";
input.addEventListener("input", update);
byId("narrow").addEventListener("submit", (event) => event.preventDefault());
byId("narrow").hidden = false;
update();
