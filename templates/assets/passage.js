// The passage page: a list or a span across chapters, alone or beside another edition. Its whole state is in its address.
import * as addresses from "../../edge/addresses.js";
import { byId, make, onEditionLink } from "./dom.js";
import { couldNotLoad, hint, sentencesOf } from "./hint.js";
import { byChapter } from "./lining-up.js";
import { BESIDE, remember } from "./memory.js";
import { _, cite, withNodes, words } from "./messages.js";
import { offeredEditions } from "./nearby.js";
import { onHttps, reporter } from "./outcome.js";
import { chapterOf, counterpartsOf, partsOf } from "./parallels.js";
import { alone, chapterName, sideBySide } from "./passage-view.js";
import { returnTo, verseInView } from "./place.js";
import { reasonFor } from "./refusals.js";
import { here, idAndStatus, insteadOf, local, pageOf, passagePageOf } from "./site.js";
import { turnOnArrow } from "./turning.js";

/** @import { ListedEdition, Passages, Verse } from "../../edge/schemas.js" */
/** @import { Part } from "./lining-up.js" */

const asked = new URLSearchParams(location.search);
const [given, beside, translation] = ["ref", "beside", "translation"].map((name) => asked.get(name)?.trim() ?? "");
const page = byId("passages");
const report = reporter(byId("said"), byId("result"));
/** @type {typeof report} */
const act = (action, meanwhile) => report(onHttps(action), meanwhile);
const loading = document.getElementById("loading");

/** @param {...(Node | string)} sentences */
const say = (...sentences) => byId("hint").append(...sentences, " ");

/** Each chapter that the reference names is checked, though the site may have given no verse of it.
 * @param {Passages} shown */
async function check({ passages: cited, display }) {
  const { verify } = await import("./verify.js");
  const texts = [...page.querySelectorAll(".text")];
  const passages = cited.flatMap((passage) =>
    partsOf(passage.ref).map(({ chapter, first = 1, last = Infinity }) => {
      const part = byChapter(passage).find((each) => each.chapter === chapter);
      const within = (part && texts.shift()) ?? make("div", {});
      return { chapter, display: part ? chapterName(part) : chapter, within, verses: [...within.querySelectorAll(".verse")], asked: { first, last } };
    }),
  );
  return verify(passages, cite(display), { root: page.dataset.root ?? "", compact: "compact" in page.dataset, publisher: page.dataset.publisher });
}

/** @param {Passages} shown @param {ListedEdition[]} others @param {string} other the one that is shown, or empty */
function offerTools(shown, others, other) {
  const { ref } = shown;
  const list = /** @type {HTMLSelectElement} */ (byId("beside"));
  list.append(...others.map((edition) => make("option", { value: edition.id }, `${edition.name} (${idAndStatus(edition)})`)));
  list.value = other;
  addEventListener("pageshow", ({ persisted }) => persisted && (list.value = other));
  byId("pair").hidden = !others.length;
  byId("pair").addEventListener("submit", (event) => {
    event.preventDefault();
    location.assign(passagePageOf(ref, here, list.value) + (verseInView() ? `#${verseInView()?.id}` : ""));
  });
  // The page shows one root, so a pass beside two editions would say too much.
  if (other) document.getElementById("verify")?.remove();
  document.getElementById("verify")?.addEventListener("click", () => act(() => check(shown), _("Checking…")));
  byId("print").addEventListener("click", () => print());
  byId("link").addEventListener("click", () =>
    act(async () => {
      await navigator.clipboard.writeText(new URL(passagePageOf(ref, here, other), location.href).href);
      return { say: _("Link copied.") };
    }),
  );
  byId("tools").hidden = false;
}

/** The menu of editions leads to the same passage, in each one's own numbers.
 * @param {string} ref @param {Part[]} parts @param {ListedEdition[]} others */
async function keepPassageInMenu(ref, parts, others) {
  /** @type {import("../../edge/schemas.js").Counterpart[]} */
  const all = [];
  for (const part of parts) all.push(...(await counterpartsOf(part.ref, others.map(({ id }) => id))).values());
  onEditionLink((link) => {
    const source = link.dataset.edition ?? here;
    const theirs = all.filter((each) => each.source === source && each.ref).map((each) => each.ref);
    const isSame = theirs.join() === parts.map((part) => part.ref).join();
    link.href = passagePageOf(isSame || !theirs.length ? ref : theirs.join(), source, beside === source ? here : beside);
  });
}

/** The bar turns from the passage's first and last chapters, and keeps the other edition.
 * @param {Part[]} parts @param {string} other */
async function fillBar(parts, other) {
  const [first, last] = [parts[0], parts[parts.length - 1]];
  Object.assign(document.getElementById("picker")?.dataset ?? {}, { current: first.chapter, beside: other });
  document.querySelector(".bar .place bdi")?.replaceChildren(chapterName(first));
  const [{ prev }, { next }] = await Promise.all([chapterOf(first.chapter, here), chapterOf(last.chapter, here)]);
  for (const [relation, ref] of Object.entries({ prev, next })) {
    for (const link of ref ? document.querySelectorAll(`a[data-turn=${relation}]`) : []) {
      Object.assign(link, { hidden: false, href: other ? passagePageOf(`${ref}`, here, other) : pageOf(`${ref}`) });
    }
  }
}

/** "John 3;16" is two chapters, but ; and : share a key. @param {string} ref */
async function offerVerse(ref) {
  const [, book, chapter, n] = /^(\w+)\.(\d+),\1\.(\d+)$/.exec(ref) ?? [];
  const meant = book && (await chapterOf(`${book}.${chapter}`, here)).verses.find(({ verse }) => verse === Number(n));
  if (meant) say(...withNodes(_("Did you mean %(link)s?"), { link: make("a", { href: pageOf(meant.ref) }, make("bdi", {}, cite(meant.display))) }));
}

/** A chapter is a file. Anything else needs the resolver, which is slow to load. @returns {Promise<import("./site.js").Table>} */
async function passagesAsked() {
  const chapter = /^\w+\.\d+$/.test(given) && (await chapterOf(given, here).catch(() => undefined));
  return chapter && chapter.ref === given ? { ...chapter, passages: [chapter] } : local(addresses.passages(given));
}

async function show() {
  // The numbering is fetched meanwhile. A failure there is met again where it is needed.
  if (beside && /^\w+\.\d+$/.test(given)) counterpartsOf(given, [beside]).catch(() => {});
  const [answer, editions] = await Promise.all([passagesAsked(), offeredEditions(undefined, beside)]);
  if (!answer.passages) {
    const hinted = await hint(given);
    byId("ask").hidden = false;
    return say(...sentencesOf({ ...hinted, refusal: reasonFor(answer, words) }));
  }
  const { ref, display, source, passages } = /** @type {Passages} */ (answer);
  if (source !== here) return location.replace(passagePageOf(ref, source, beside));
  const edition = /** @type {ListedEdition} */ (editions.find(({ id }) => id === here));
  const others = editions.filter(({ id }) => id !== here);
  const other = others.find(({ id }) => id === beside);
  const byPassage = passages.map(byChapter);
  const parts = byPassage.flat();

  document.title = document.title.replace(byId("cited").textContent ?? "", () => cite(display));
  byId("cited").replaceChildren(make("bdi", { lang: edition.language }, cite(display)));
  if (beside && beside !== here && !other) say(_("This site does not have that edition."));
  const instead = await insteadOf(translation);
  if (instead) say(instead);
  if (passages.some(({ missing }) => missing)) say(_("This edition skips or joins some of these verses."));
  page.classList.toggle("paired", Boolean(other));
  /** @type {Element[]} */
  const sections = [];
  for (const own of byPassage) {
    /** @type {Set<Verse>} */
    const shown = new Set();
    for (const part of own) sections.push(other ? await sideBySide(part, sections.length, edition, other, shown) : alone(part, sections.length, edition));
  }
  loading?.remove();
  page.replaceChildren(...sections);
  offerTools(/** @type {Passages} */ (answer), others, other?.id ?? "");
  if (!returnTo()) document.getElementById(location.hash.replace(/^#(?:p1-)?/, "").replace(/^v/, "p1-v"))?.scrollIntoView();
  if (other) remember(BESIDE, other.id);
  await Promise.all([offerVerse(ref), parts.length && fillBar(parts, other?.id ?? ""), others.length && keepPassageInMenu(ref, parts, others)]);
}

addEventListener("keydown", turnOnArrow);
if (given) await show().catch(() => say(couldNotLoad()));
else byId("ask").hidden = false;
loading?.remove();
