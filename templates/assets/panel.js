// The panel for the chosen verses. It shows whatever choice.js holds, and every hash in it is of the text on the page.
import * as addresses from "../../edge/addresses.js";
import { leafOf } from "../../edge/crypto/proof.js";
import { choice, noteView, onChoice } from "./choice.js";
import { byId, make } from "./dom.js";
import { askedRange } from "./fragment.js";
import { showOwnMarks } from "./marks/in-panel.js";
import { unpainted } from "./marks/on-page.js";
import { _, ngettext } from "./messages.js";
import { onHttps, reporter } from "./outcome.js";
import { chapterName, passageOf } from "./shown-passage.js";
import { addressOf, editionTable, hasResolver, here, isLibrary, pageOf, studyTable } from "./site.js";

/** @import { Outcome } from "./outcome.js" */

const GAP = 12;
const STUDY_PATIENCE_MS = 2000;

const panel = /** @type {HTMLDialogElement} */ (byId("panel"));
const chapter = byId("chapter");
const facts = /** @type {Record<string, string>} */ (chapter.dataset);
const nameLanguage = chapter.querySelector("h1 [lang]")?.getAttribute("lang") ?? document.documentElement.lang;
const act = reporter(byId("said"), byId("result"), keepInView);
/** What each button that shows a list does, by its id. @type {Map<string, () => Promise<Outcome>>} */
const views = new Map();
/** They join the panel only while it is shut, so that no button moves under a finger. @type {Element[]} */
const studyButtons = [];
/** After Back or a reload, the page stays where the reader left it. */
let holdsStill = true;

const chosenPassage = () => passageOf(choice().chosen);
const link = () => new URL(pageOf(chosenPassage().ref), location.href).href;

function show() {
  const { chosen, isOpen, isRestored, view = "" } = choice();
  if (!isOpen) return;
  holdsStill = isRestored;
  const { ref, display, verses } = chosenPassage();
  byId("chosen").replaceChildren(make("bdi", { lang: nameLanguage }, display));
  byId("ref").textContent = ref;
  byId("quartet").textContent = `${facts.quartet}.${verses[0].ref.split(".")[2]}`;
  panel.classList.toggle("range", chosen.length > 1);
  showOwnMarks(act);
  if (!panel.open) [...panel.querySelectorAll(":scope > .actions")].at(-1)?.append(...studyButtons.splice(0));
  panel.show();
  panel.scrollTop = 0;
  showProof().catch(console.info);
  act(views.get(view) ?? (async () => ({ say: "" })), views.has(view) ? _("Loading…") : "");
}

async function showProof() {
  const { ref, verses } = chosenPassage();
  const isCurrent = () => choice().chosen.length && chosenPassage().ref === ref;
  byId("json").setAttribute("href", addressOf(addresses.chapter(facts.chapter)));
  const count = ngettext("%(num)s hash, in the citation", "%(num)s hashes, all in the citation", verses.length);
  const hash = verses.length > 1 ? count : await leafOf(verses[0]);
  if (isCurrent()) byId("hash").textContent = hash;
  const isFile = verses.length === 1 && !("compact" in facts);
  if ((isFile || (await hasResolver())) && isCurrent()) byId("json").setAttribute("href", addressOf(addresses.verses(ref)));
}

/** On a narrow screen the panel is a sheet, and must not cover the verses. Of a range that is too long for the space
 * above it, the verse that was chosen last stays there. */
function keepInView() {
  const { chosen, latest, isOpen } = choice();
  if (!isOpen || !panel.open) return;
  // The status line comes last, so that it wins if the sheet has no room for both.
  byId("result").firstElementChild?.scrollIntoView({ block: "nearest" });
  if (byId("said").textContent) byId("said").scrollIntoView({ block: "nearest" });
  if (holdsStill) return;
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
  const passage = { chapter: facts.chapter, display: chapterName, within: chapter, verses: choice().chosen, asked: askedRange() };
  const [named, publisher] = [chosenPassage().display, document.getElementById("publisher")?.textContent?.trim()];
  showProof().catch(console.info);
  const { verify } = await import("./verify.js");
  return unpainted(() => verify([passage], named, { root: facts.root, compact: "compact" in facts, publisher }));
}

/** The words, and the reference under them. */
const quotation = (words = chosenPassage().lines) => `${words}\n— ${chosenPassage().display}, ${facts.name}`;

/** @param {string} text @param {string} say @returns {Promise<Outcome>} */
const copy = (text, say) => navigator.clipboard.writeText(text).then(() => ({ say }));

/** @returns {Promise<Outcome>} */
async function share() {
  if (!navigator.share) return copy(`${quotation()}\n${link()}`, _("Copied, with a link."));
  await navigator.share({ text: quotation(), url: link() }).catch((error) => error.name === "AbortError" || Promise.reject(error));
  return { say: "" };
}

async function cite() {
  // Each verse stays on one line, as it is hashed.
  const lines = [quotation(chosenPassage().words), link()];
  const hashes = await Promise.all(chosenPassage().verses.map(async (verse) => `${here} ${verse.ref} sha256:${await leafOf(verse)}`));
  return copy([...lines, ...hashes].join("\n"), _("Citation copied."));
}

/** A design may leave a button out. @param {Element | null} button @param {() => Promise<Outcome>} action @param {string} [meanwhile] */
function onPress(button, action, meanwhile) {
  button?.addEventListener("click", () => {
    holdsStill = false;
    noteView(views.has(button.id) ? button.id : undefined);
    act(views.has(button.id) ? action : onHttps(action), meanwhile);
  });
}

/** Its code loads when it is pressed. @param {Element | null} button @param {(ref: string) => Promise<Outcome>} list */
function asView(button, list) {
  const action = () => list(chosenPassage().ref);
  if (button) views.set(button.id, action);
  onPress(button, action, _("Loading…"));
  return button;
}

/** A button for each study layer that has this book. */
async function offerStudy() {
  const study = await studyTable();
  const [book] = facts.chapter.split(".");
  const isOriginal = study.originalBooks.includes(book);
  const hasTags = study.ownBooks[here]?.includes(book) || (isLibrary && (await editionTable(here))?.books[book]?.words);
  /** @param {string} id @param {string} label @param {(ref: string) => Promise<Outcome>} list */
  const offer = (id, label, list) => studyButtons.push(/** @type {Element} */ (asView(make("button", { id }, label), list)));
  if (study.layers.crossrefs) offer("crossrefs", _("Cross references"), async (ref) => (await import("./study/crossrefs.js")).crossReferences(ref));
  if (!isOriginal && !hasTags) return;
  offer("words", isOriginal ? _("Original words") : _("Strong’s numbers"), async (ref) => (await import("./study/words.js")).taggedWords(ref, study, isOriginal));
}

onPress(document.getElementById("verify"), check, _("Checking…"));
onPress(document.getElementById("copy"), () => copy(quotation(), _("Copied.")));
onPress(document.getElementById("share"), share);
onPress(document.getElementById("link"), () => copy(link(), _("Link copied.")));
onPress(document.getElementById("cite"), cite);
asView(document.getElementById("compare"), async (ref) => (await import("./compare.js")).compare(ref));

await Promise.race([offerStudy().catch(console.info), new Promise((resolve) => setTimeout(resolve, STUDY_PATIENCE_MS))]);
onChoice(show);
show();
