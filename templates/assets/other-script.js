// A search in another script than the edition's is most likely meant for another edition.
import { make } from "./dom.js";
import { editionLink, inLanguage, localeOf, offeredEditions } from "./nearby.js";
import { here, homeOf, isLibrary } from "./site.js";

/** ISO 15924's codes. Latin is last, as other scripts are often mixed with it. */
const SCRIPTS = "Hang Hira Kana Hani Arab Hebr Grek Cyrl Deva Beng Taml Telu Mlym Knda Gujr Guru Orya Sinh Thai Laoo Khmr Mymr Tibt Ethi Armn Geor Syrc Cher Latn";
/** A language's tag names a way of writing, which may use several of those. @type {Record<string, string>} */
const MIXTURES = { Hans: "Hani", Hant: "Hani", Jpan: "Hani Hira Kana", Kore: "Hang" };
const MAX_OFFERED = 3;

/** @param {string} text */
const scriptOf = (text) => SCRIPTS.split(" ").find((script) => new RegExp(`\\p{sc=${script}}`, "u").test(text));

/** @param {import("../../edge/schemas.js").ListedEdition} edition */
function scriptsOf({ language, name }) {
  const script = (language !== "und" && localeOf(language)?.script) || scriptOf(name) || "";
  return MIXTURES[script] ?? script;
}

/** Links to the same search in the editions that are written as it is, unless this one is.
 * @param {string} query @param {string} page the search's address within an edition */
export async function offerOtherScript(query, page) {
  const script = scriptOf(query);
  if (!script) return undefined;
  const likeliest = localeOf(`und-${script}`)?.language;
  const editions = await offeredEditions(undefined, ...(isLibrary && likeliest ? await inLanguage(likeliest) : []).slice(0, 2));
  const written = editions.filter((edition) => scriptsOf(edition).includes(script) && !edition.supersededBy.length);
  if (!written.length || editions.some((edition) => edition.id === here && scriptsOf(edition).includes(script))) return undefined;
  return make("p", { id: "offered" }, ...written.slice(0, MAX_OFFERED).map((edition) => editionLink(edition, homeOf(edition.id) + page)));
}
