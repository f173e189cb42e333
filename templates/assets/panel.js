// The panel for the chosen verses. Every hash in it is of the text as it stands on the page.
import * as addresses from "../../edge/addresses.js";
import { leafOf } from "../../edge/crypto/proof.js";
import { byId, make } from "./dom.js";
import { askedRange, numberOf } from "./fragment.js";
import { _, digits, ngettext } from "./messages.js";
import { reporter } from "./outcome.js";
import { addressOf, editionTable, hasResolver, here, idAndStatus, isLibrary, pageOf, studyTable } from "./site.js";
import { verify } from "./verify.js";
import { shownText } from "./verse-blocks.js";
import { labelOf } from "./visible.js";

/** @import { Outcome } from "./outcome.js" */
/** @typedef {{label: string, ref: string, text: string}} Verse */

const GAP = 12;

const panel = /** @type {HTMLDialogElement} */ (byId("panel"));
const chapter = byId("chapter");
const facts = /** @type {Record<string, string>} */ (chapter.dataset);
const act = reporter(byId("said"), byId("result"), keepInView);
/** @type {HTMLElement[]} */
let chosen = [];
/** The verse that the reader chose last. @type {HTMLElement} */
let latest;

/** @returns {Verse[]} */
const read = () =>
  chosen.map((verse) => ({
    label: labelOf(verse)?.textContent ?? "",
    ref: `${facts.chapter}.${numberOf(verse)}`,
    text: shownText(verse),
  }));

/** "16" or "16-18" */
const span = () => [...new Set([chosen[0], chosen.at(-1)].map((verse) => verse?.id.slice(1)))].join("-");
// The book is Psalms, but one of its chapters is a Psalm.
const chapterName = facts.display.replace(/^Psalms (?=\d+$)/, "Psalm ").replace(/\d+$/, digits);
const nameLanguage = chapter.querySelector("h1 [lang]")?.getAttribute("lang") ?? document.documentElement.lang;
const display = () => digits(`${chapterName}:${span().replace("-", "–")}`);
const link = () => new URL(pageOf(`${facts.chapter}.${span()}`), location.href).href;

/** @param {HTMLElement[]} verses */
export async function show(verses, last = verses[0]) {
  [chosen, latest] = [verses, last];
  if (!verses.length) return panel.close();
  const ref = `${facts.chapter}.${span()}`;
  byId("chosen").replaceChildren(make("bdi", { lang: nameLanguage }, display()));
  byId("ref").textContent = ref;
  byId("quartet").textContent = `${facts.quartet}.${numberOf(verses[0])}`;
  byId("json").setAttribute("href", addressOf(addresses.chapter(facts.chapter)));
  panel.classList.toggle("range", verses.length > 1);
  panel.show();
  panel.scrollTop = 0;
  await act(async () => {
    await showHash();
    const isFile = verses.length === 1 && !("compact" in facts);
    if ((isFile || (await hasResolver())) && chosen === verses) byId("json").setAttribute("href", addressOf(addresses.verses(ref)));
    return { say: "" };
  });
}

async function showHash() {
  const verses = chosen;
  const count = ngettext("%(num)s hash, in the citation", "%(num)s hashes, all in the citation", verses.length);
  const shown = verses.length > 1 ? count : await leafOf(read()[0]);
  if (chosen === verses) byId("hash").textContent = shown;
}

/** On a narrow screen the panel is a sheet, and must not cover the verses. Of a range that is too long for the space
 * above it, the verse that was chosen last stays there. */
function keepInView() {
  if (!panel.open) return;
  // The status line comes last, so that it wins if the sheet has no room for both.
  byId("result").firstElementChild?.scrollIntoView({ block: "nearest" });
  if (byId("said").textContent) byId("said").scrollIntoView({ block: "nearest" });
  const [sheet, end, kept] = [panel, chosen[chosen.length - 1], latest].map((element) => element.getBoundingClientRect());
  const isBeside = end.right <= sheet.left || sheet.right <= end.left;
  const covered = end.bottom + GAP - (isBeside ? innerHeight : sheet.top);
  const margin = parseFloat(getComputedStyle(latest).scrollMarginTop) || 0;
  const room = kept.top - margin;
  // The page moves back only for a verse that is under the sticky bar or beyond it, and never under a pointer for less.
  scrollBy(0, kept.top < margin / 2 ? room : Math.max(Math.min(covered, room), 0));
}

/** @returns {Promise<Outcome>} */
async function check() {
  await showHash();
  const passage = { chapter: facts.chapter, display: chapterName, within: chapter, verses: chosen, asked: askedRange() };
  const publisher = document.getElementById("publisher")?.textContent?.trim();
  return verify([passage], { root: facts.root, compact: "compact" in facts, publisher });
}

/** @returns {Promise<Outcome>} */
async function cite() {
  const verses = read();
  const quoted = verses.map(({ label, text }) => (verses.length > 1 ? `${label} ` : "") + text.replace(/\s*¶\s*/g, " ").trim());
  const hashes = await Promise.all(verses.map(async (verse) => `${here} ${verse.ref} sha256:${await leafOf(verse)}`));
  await navigator.clipboard.writeText([...quoted, `— ${display()}, ${facts.name}`, link(), ...hashes].join("\n"));
  return { say: _("Citation copied.") };
}

/** @returns {Promise<Outcome>} */
async function copyLink() {
  await navigator.clipboard.writeText(link());
  return { say: _("Link copied.") };
}

/** @returns {Promise<Outcome>} */
async function compare() {
  const asked = `${facts.chapter}.${span()}`;
  const [book, chapter] = facts.chapter.split(".");
  const [{ offeredEditions }, { counterpartsOf, pageOfPassage, textOf }] = await Promise.all([import("./nearby.js"), import("./parallels.js")]);
  const editions = await offeredEditions(book);
  const counterparts = await counterpartsOf(asked, editions);
  if (!counterparts.size) throw new Error(`the other editions' numbers for ${asked} could not be read`);
  const others = editions.filter(({ id, chapters }) => id !== here && (chapters.includes(Number(chapter)) || counterparts.get(id)?.ref));
  const nodes = await Promise.all(
    others.map(async (edition) => {
      const { id, language: lang, direction: dir } = edition;
      const isAmbiguous = edition.supersededBy.length || editions.some((other) => other.id !== id && other.name === edition.name);
      const name = isAmbiguous ? `${edition.name} (${idAndStatus(edition)})` : edition.name;
      const { ref, display: numbers, approximate } = counterparts.get(id) ?? {};
      if (!ref) return make("section", {}, make("h3", {}, name), make("p", {}, _("Not in this edition")));
      const heading = make("h3", {}, make("a", { href: pageOfPassage(ref, id) }, name));
      if (ref !== asked) heading.append(" ", make("small", {}, make("bdi", {}, numbers ?? "")));
      const caveat = approximate ? [make("small", {}, _("Approximate: the chapter’s verses do not line up exactly."))] : [];
      return make("section", {}, heading, ...caveat, make("p", { lang, dir }, await textOf(ref, id)));
    }),
  );
  return { say: nodes.length ? _("The same passage in other editions:") : _("No other edition has this passage."), nodes };
}

/** A design may leave a button out. @param {string} id @param {() => Promise<Outcome>} action @param {string} [meanwhile] */
const onPress = (id, action, meanwhile) => document.getElementById(id)?.addEventListener("click", () => act(action, meanwhile));

/** Adds a button for each study layer that has this book. Their code loads when one is pressed. */
async function offerStudy() {
  const study = await studyTable();
  /** @param {string} id @param {string} label @param {(ref: string) => Promise<Outcome>} action */
  const offer = (id, label, action) => {
    (document.getElementById("json") ?? byId("said")).before(make("button", { id }, label));
    onPress(id, () => action(`${facts.chapter}.${span()}`), _("Loading…"));
  };
  if (study.layers.crossrefs) offer("crossrefs", _("Cross references"), async (ref) => (await import("./study/crossrefs.js")).crossReferences(ref));
  const [book] = facts.chapter.split(".");
  if (isLibrary && (await editionTable(here))?.books[book]?.words) study.ownBooks[here] ??= [book];
  if (![...study.originalBooks, ...(study.ownBooks[here] ?? [])].includes(book)) return;
  offer("words", _("Original words"), async (ref) => (await import("./study/words.js")).originalWords(ref, study));
}

offerStudy().then(keepInView, console.info);
onPress("verify", check, _("Checking…"));
onPress("cite", cite);
onPress("link", copyLink);
onPress("compare", compare, _("Loading…"));
byId("close").addEventListener("click", () => panel.close());
addEventListener("keydown", ({ key }) => key === "Escape" && panel.close());
