// The elements of the passage page: a chapter's verses alone, or in a table beside another edition's.
import { make } from "./dom.js";
import { lineUp } from "./lining-up.js";
import { _, cite, digits } from "./messages.js";
import { idAndStatus, pageOf } from "./site.js";

/** @import { ListedEdition, Verse } from "../../edge/schemas.js" */
/** @import { Part } from "./lining-up.js" */

/** @param {Part} part */
export const chapterName = ({ verses: [{ book, chapter }] }) => cite(`${book.name} ${chapter}`);

/** @param {Verse} verse @param {Part} part */
function numberLink({ ref, source, chapter, verse }, part) {
  return make("a", { href: pageOf(ref, source) }, digits(ref.startsWith(`${part.chapter}.`) ? verse : `${chapter}:${verse}`));
}

/** @param {Verse} verse @param {Part} part @param {number} [place] among the page's parts, for a verse of this edition */
function verseElement(verse, part, place) {
  // A leading ¶ is hashed, so it stays in the text, where the stylesheet hides it.
  const [, pilcrow, rest] = /^(¶\s*)?(.*)$/s.exec(verse.text) ?? [];
  const words = make("span", { "data-ref": verse.ref }, ...(pilcrow ? [make("span", { class: "pilcrow" }, pilcrow)] : []), rest);
  // A list may name a verse twice.
  return make("p", { class: "verse", ...(place !== undefined && { id: `p${place + 1}-v${verse.verse}` }) }, numberLink(verse, part), words);
}

/** @param {Part} part @param {ListedEdition} edition */
function heading(part, { id, language }) {
  return make("h2", {}, make("a", { href: pageOf(part.ref, id) }, make("bdi", { lang: language }, chapterName(part))));
}

/** @param {Part} part @param {number} place among the page's parts @param {ListedEdition} edition */
export function alone(part, place, edition) {
  const verses = part.verses.map((verse) => verseElement(verse, part, place));
  const text = make("div", { class: "text", lang: edition.language, dir: edition.direction }, ...verses);
  return make("section", {}, heading(part, edition), text);
}

/** @param {Part} part @param {number} place @param {ListedEdition} edition @param {ListedEdition} other
 * @param {Set<Verse>} shown the other's verses that the page has already. One may hold the ends of two of our chapters. */
export async function sideBySide(part, place, edition, other, shown) {
  const { rows, approximate } = (await lineUp(part, other.id).catch(console.info)) ?? {};
  // The other edition may lack the book, or not be kept offline.
  if (!rows?.some(({ theirs }) => theirs.length)) {
    const why = rows ? _("Not in this edition") : _("The site did not answer. Check your connection and try again.");
    const section = alone(part, place, edition);
    section.firstElementChild?.after(make("p", { class: "note" }, make("bdi", { lang: other.language }, other.name), ": ", why));
    return section;
  }
  /** @param {ListedEdition} each */
  const name = (each) =>
    make("th", { scope: "col", dir: each.direction }, make("bdi", { lang: each.language }, each.name), " ", make("small", {}, make("bdi", {}, idAndStatus(each))));
  /** @param {string | undefined} title @param {Element[]} verses @param {ListedEdition} each @param {string} otherwise */
  const cell = (title, verses, { language: lang, direction: dir }, otherwise) =>
    title || verses.length
      ? make("td", { class: "text", lang, dir }, ...(title ? [make("p", { class: "title" }, title)] : []), ...verses)
      : make("td", {}, make("small", {}, otherwise));
  const lines = rows.map(({ ours, theirs, ourTitle, theirTitle }) => {
    const unseen = theirs.filter((verse) => !shown.has(verse));
    for (const verse of theirs) shown.add(verse);
    const lacks = ourTitle || theirTitle ? "" : _("Not in this edition");
    const above = theirs.length && _("Above, in %(passage)s", { passage: digits(`${theirs[0].chapter}:${theirs[0].verse}`) });
    const left = cell(ourTitle, ours.map((verse) => verseElement(verse, part, place)), edition, lacks);
    return make("tr", {}, left, cell(theirTitle, unseen.map((verse) => verseElement(verse, part)), other, above || lacks));
  });
  const table = make("table", {}, make("thead", {}, make("tr", {}, name(edition), name(other))), make("tbody", {}, ...lines));
  const caveat = approximate ? [make("p", { class: "note" }, _("Approximate: the chapter’s verses do not line up exactly."))] : [];
  return make("section", {}, heading(part, edition), ...caveat, table);
}
