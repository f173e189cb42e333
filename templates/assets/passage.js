// The passage page: a list or a span across chapters, alone or beside another edition. Its whole state is in its address.
import * as addresses from "../../edge/addresses.js";
import { byId, make, onEditionLink } from "./dom.js";
import { couldNotLoad, hint, reasonFor, sentencesOf } from "./hint.js";
import { byChapter, counterparts } from "./lining-up.js";
import { _, digits } from "./messages.js";
import { offeredEditions } from "./nearby.js";
import { reporter } from "./outcome.js";
import { partsOf } from "./parallels.js";
import { alone, chapterName, sideBySide } from "./passage-view.js";
import { here, idAndStatus, insteadOf, local, passagePageOf } from "./site.js";

/** @import { ListedEdition, Passages } from "../../edge/schemas.js" */
/** @import { Part } from "./lining-up.js" */

const asked = new URLSearchParams(location.search);
const [given, beside, translation] = ["ref", "beside", "translation"].map((name) => asked.get(name)?.trim() ?? "");
const page = byId("passages");
const act = reporter(byId("said"), byId("result"));

/** @param {...(Node | string)} sentences */
const say = (...sentences) => byId("hint").append(...sentences, " ");

/** Each chapter that the reference names is checked, though the site may have given no verse of it.
 * @param {Passages["passages"]} cited */
async function check(cited) {
  const { verify } = await import("./verify.js");
  const texts = [...page.querySelectorAll(".text")];
  const passages = cited.flatMap((passage) =>
    partsOf(passage.ref).map(({ chapter, first = 1, last = Infinity }) => {
      const part = byChapter(passage).find((each) => each.chapter === chapter);
      const within = (part && texts.shift()) ?? make("div", {});
      return { chapter, display: part ? chapterName(part) : chapter, within, verses: [...within.querySelectorAll(".verse")], asked: { first, last } };
    }),
  );
  return verify(passages, { root: page.dataset.root ?? "", compact: "compact" in page.dataset, publisher: page.dataset.publisher });
}

/** @param {Passages} shown @param {ListedEdition[]} others @param {string} other the one that is shown, or empty */
function offerTools({ ref, passages }, others, other) {
  const list = /** @type {HTMLSelectElement} */ (byId("beside"));
  list.append(...others.map((edition) => make("option", { value: edition.id }, `${edition.name} (${idAndStatus(edition)})`)));
  list.value = other;
  addEventListener("pageshow", ({ persisted }) => persisted && (list.value = other));
  byId("pair").hidden = !others.length;
  byId("pair").addEventListener("submit", (event) => {
    event.preventDefault();
    location.assign(passagePageOf(ref, here, list.value));
  });
  // The page shows one root, so a pass beside two editions would say too much.
  if (other) document.getElementById("verify")?.remove();
  document.getElementById("verify")?.addEventListener("click", () => act(() => check(passages), _("Checking…")));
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
  for (const part of parts) all.push(...(await counterparts(part.ref, others.map(({ id }) => id))));
  onEditionLink((link) => {
    const source = link.dataset.edition ?? here;
    const theirs = all.filter((each) => each.source === source && each.ref).map((each) => each.ref);
    const isSame = theirs.join() === parts.map((part) => part.ref).join();
    link.href = passagePageOf(isSame || !theirs.length ? ref : theirs.join(), source, beside === source ? here : beside);
  });
}

async function show() {
  const [answer, editions] = await Promise.all([local(addresses.passages(given)), offeredEditions(undefined, beside)]);
  if (!answer.passages) {
    const hinted = await hint(given);
    byId("ask").hidden = false;
    return say(...sentencesOf({ ...hinted, refusal: reasonFor(answer) }));
  }
  const { ref, display, source, passages } = /** @type {Passages} */ (answer);
  if (source !== here) return location.replace(passagePageOf(ref, source, beside));
  const edition = /** @type {ListedEdition} */ (editions.find(({ id }) => id === here));
  const others = editions.filter(({ id }) => id !== here);
  const other = others.find(({ id }) => id === beside);
  const parts = passages.flatMap(byChapter);

  document.title = document.title.replace(byId("cited").textContent ?? "", () => digits(display));
  byId("cited").replaceChildren(make("bdi", { lang: edition.language }, digits(display)));
  if (beside && beside !== here && !other) say(_("This site does not have that edition."));
  // Anyone can write an address, so only what looks like a translation's name is shown.
  if (/^[\w' -]{2,30}$/.test(translation)) say(await insteadOf(translation));
  if (passages.some(({ missing }) => missing)) say(_("This edition skips or joins some of these verses."));
  page.classList.toggle("paired", Boolean(other));
  const sections = [];
  for (const [place, part] of parts.entries()) sections.push(other ? await sideBySide(part, edition, other) : alone(part, place, edition));
  page.replaceChildren(...sections);
  offerTools(/** @type {Passages} */ (answer), others, other?.id ?? "");
  if (others.length) await keepPassageInMenu(ref, parts, others);
}

if (given) await show().catch(() => say(couldNotLoad()));
else byId("ask").hidden = false;
