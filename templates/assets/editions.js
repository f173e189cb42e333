// The menu of editions. It is filled when it is opened, so that a page need not change when an edition is added.
import { make } from "./dom.js";
import { numberOf } from "./fragment.js";
import { BESIDE, recall, recentEditions } from "./memory.js";
import { _, cite } from "./messages.js";
import { offeredEditions } from "./nearby.js";
import { counterpartsOf, pageOfPassage } from "./parallels.js";
import { isInView, verseInView } from "./place.js";
import { here, homeOf, idAndStatus, isLibrary, pageOf, passagePageOf } from "./site.js";

/** @import { Counterpart, ListedEdition } from "../../edge/schemas.js" */

const LACKS = _("lacks this passage");
const menu = /** @type {HTMLDetailsElement | null} */ (document.querySelector("details[data-page]"));
const { page = "", book, chapterNumber: chapter } = menu?.dataset ?? {};

/** Where a link leads. `note` says how that differs from the reader's place. @typedef {{href: string, note: string}} Destination */

/** The marked verses or, if the reader has moved on from those, the first one in view. At the chapter's top, none. */
function readersVerses() {
  const marked = [...document.querySelectorAll("#chapter .verse.marked")];
  const ends = marked.some(isInView) ? [marked[0], marked[marked.length - 1]] : [verseInView() ?? []].flat();
  return [...new Set(ends.map(numberOf))];
}

/** @param {string} ref @param {Counterpart | undefined} counterpart @returns {Destination | undefined} */
function toCounterpart(ref, counterpart) {
  if (!counterpart?.ref) return undefined;
  const notes = [counterpart.ref !== ref && cite(counterpart.display ?? ""), counterpart.approximate && _("approximate")];
  return { href: pageOfPassage(counterpart.ref, counterpart.source), note: notes.filter(Boolean).join(", ") };
}

/** For a page that is no chapter's, or an edition that lacks the chapter. @param {ListedEdition} edition @returns {Destination} */
function nearestPage({ id, chapters }) {
  if (!book) return { href: homeOf(id) + page, note: "" };
  return { href: pageOf(chapters.length ? book : "", id), note: chapters.length && !chapter ? "" : LACKS };
}

/** How to find each edition's destination from the reader's place.
 * @param {ListedEdition[]} editions @returns {Promise<(edition: ListedEdition) => Destination>} */
async function destinations(editions) {
  if (!chapter) return nearestPage;
  const [whole, ids] = [`${book}.${chapter}`, editions.map(({ id }) => id)];
  const place = [whole, readersVerses().join("-")].filter(Boolean).join(".");
  const [ofPlace, ofChapter] = await Promise.all([counterpartsOf(place, ids), counterpartsOf(whole, ids)]);
  return (edition) => {
    const nearby = toCounterpart(whole, ofChapter.get(edition.id));
    const instead = nearby && ofPlace.size ? { href: nearby.href, note: LACKS } : nearby;
    return toCounterpart(place, ofPlace.get(edition.id)) ?? instead ?? nearestPage(edition);
  };
}

/** @param {ListedEdition} edition @param {Destination} destination */
function item(edition, { href, note }) {
  const small = make("small", {}, idAndStatus(edition), ...(note ? [", ", make("bdi", {}, note)] : []));
  const link = /** @type {HTMLElement} */ (make("a", { href, "data-edition": edition.id }, make("bdi", { lang: edition.language }, edition.name), " ", small));
  link.toggleAttribute("data-same", !chapter && !note);
  link.addEventListener("click", async (event) => {
    if (!chapter || event.ctrlKey || event.metaKey || event.shiftKey) return;
    // The reader may have scrolled, or marked another verse, since the menu was filled.
    event.preventDefault();
    location.assign(await destinations([edition]).then((find) => find(edition).href, () => href));
  });
  if (edition.id === here) link.setAttribute("aria-current", "true");
  return make("li", {}, link);
}

/** On a chapter's page, the way to read it beside the edition that was last read so, or else lately, or else any.
 * @param {ListedEdition[]} editions */
function sideBySide(editions) {
  const others = editions.filter(({ id, chapters }) => id !== here && chapters.length).map(({ id }) => id);
  const other = chapter && [recall(BESIDE) ?? "", ...recentEditions(), ...others].find((id) => others.includes(id));
  if (!other) return [];
  const address = () => passagePageOf(`${book}.${chapter}`, here, other) + readersVerses().slice(0, 1).map((n) => `#v${n}`);
  const link = make("a", { href: address() }, _("Read side by side"));
  link.addEventListener("click", () => link.setAttribute("href", address()));
  return [make("li", { class: "pairing" }, link)];
}

const toCatalogue = menu?.querySelector("li");

/** If the list cannot be read, the link to the catalogue stays alone. */
async function fill() {
  const editions = await offeredEditions(book, recall(BESIDE) ?? "").catch(() => undefined);
  const find = editions && (await destinations(editions).catch(() => undefined));
  if (!find) return;
  const items = [...editions.map((edition) => item(edition, find(edition))), ...sideBySide(editions)];
  menu?.querySelector("ul")?.replaceChildren(...items, ...(isLibrary && toCatalogue ? [toCatalogue] : []));
}

menu?.addEventListener("toggle", () => menu.open && fill());
if (menu?.open) await fill();
