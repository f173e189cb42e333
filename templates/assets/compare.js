// The chosen verses in the other editions, for the panel.
import { make } from "./dom.js";
import { _, cite, digits } from "./messages.js";
import { offeredEditions } from "./nearby.js";
import { counterpartsOf, pageOfPassage, versesOf } from "./parallels.js";
import { here, idAndStatus } from "./site.js";

/** @import { Counterpart, ListedEdition } from "../../edge/schemas.js" */

/** One edition that cannot be read, such as one that is not kept offline, leaves the others.
 * @param {string} ref @param {ListedEdition} edition */
async function textOf(ref, { id, language: lang, direction: dir }) {
  const verses = await versesOf(ref, id).catch(() => undefined);
  if (!verses) return make("p", { class: "note" }, _("The site did not answer. Check your connection and try again."));
  const pieces = verses.flatMap(({ verse, text }) => [...(verses.length > 1 ? [make("sup", {}, digits(verse)), "\u00a0"] : []), `${text.replace(/¶\s*/g, "")} `]);
  return make("p", { lang, dir }, ...pieces);
}

/** @param {string} asked @param {ListedEdition} edition @param {string} name @param {Counterpart | undefined} counterpart */
async function section(asked, edition, name, counterpart) {
  if (!counterpart?.ref) return make("section", {}, make("h3", {}, name), make("p", {}, _("Not in this edition")));
  const { ref, display, approximate } = counterpart;
  const heading = make("h3", {}, make("a", { href: pageOfPassage(ref, edition.id) }, name));
  if (ref !== asked) heading.append(" ", make("small", {}, make("bdi", {}, cite(display ?? ""))));
  const caveat = approximate ? [make("small", {}, _("Approximate: the chapter’s verses do not line up exactly."))] : [];
  return make("section", {}, heading, ...caveat, await textOf(ref, edition));
}

/** @param {string} asked a verse or a range @returns {Promise<import("./outcome.js").Outcome>} */
export async function compare(asked) {
  const [book, chapter] = asked.split(".");
  const editions = await offeredEditions(book);
  const counterparts = await counterpartsOf(asked, editions.map(({ id }) => id));
  const others = editions.filter(({ id, chapters }) => id !== here && (chapters.includes(Number(chapter)) || counterparts.get(id)?.ref));
  const sections = others.map((edition) => {
    const isAmbiguous = edition.supersededBy.length || editions.some(({ id, name }) => id !== edition.id && name === edition.name);
    return section(asked, edition, isAmbiguous ? `${edition.name} (${idAndStatus(edition)})` : edition.name, counterparts.get(edition.id));
  });
  return { say: others.length ? _("The same passage in other editions:") : _("No other edition has this passage."), nodes: await Promise.all(sections) };
}
