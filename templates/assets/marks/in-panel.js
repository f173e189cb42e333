// The panel's buttons for a bookmark, a highlight and a note. An owner's panel may have none of them.
import { choice } from "../choice.js";
import { byId, make } from "../dom.js";
import { numberOf } from "../fragment.js";
import { _ } from "../messages.js";
import { passageOf } from "../shown-passage.js";
import { here } from "../site.js";
import { onPlaced, originOf, placed } from "./on-page.js";
import { MAX_NOTE, changeMarks, whyNotKept } from "./store.js";

/** @import { Placed } from "./on-page.js" */
/** @import { Mark, Stored } from "./store.js" */

const MAX_WORDS = 300;

const [bookmark, note, notes] = ["bookmark", "note", "own-notes"].map((id) => document.getElementById(id));
const swatches = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("#panel [data-colour]")]);
/** Shows a sentence in the panel's status line. @type {(say: string) => unknown} */
let say = console.info;

/** @param {Mark["kind"]} kind @param {Element[]} verses @param {Partial<Mark>} [more] @returns {Mark} */
function markOn(kind, verses, more) {
  const { ref, display, words } = passageOf(verses);
  const [edition, time] = [byId("chapter").dataset.name ?? here, new Date().toISOString()];
  const opening = words.length > MAX_WORDS ? `${[...words].slice(0, MAX_WORDS).join("")}…` : words;
  return { version: 1, kind, source: here, edition, ref, display, words: opening, time, ...more };
}

/** @param {Mark["kind"]} kind @param {Element[]} verses */
const marksOn = (kind, verses = choice().chosen) => placed.filter(({ mark, numbers }) => mark.kind === kind && verses.some((verse) => numbers.includes(numberOf(verse))));

/** @param {string | undefined} colour */
const isAllIn = (colour) => choice().chosen.every((verse) => marksOn("highlight", [verse]).at(-1)?.mark.colour === colour);

/** A bookmark on other verses, though it overlaps these, is not theirs to remove. */
const ownBookmarks = () => marksOn("bookmark").filter(({ numbers }) => `${numbers}` === `${choice().chosen.map(numberOf)}`);

function showPressed() {
  bookmark?.setAttribute("aria-pressed", String(ownBookmarks().length > 0));
  for (const swatch of swatches) swatch.setAttribute("aria-pressed", String(isAllIn(swatch.dataset.colour)));
}

/** @param {Mark[]} added @param {Stored[]} removed */
function tryChange(added, removed) {
  try {
    changeMarks(added, removed);
  } catch (error) {
    say(whyNotKept(error));
  }
}

/** A note is saved as it is typed, and an empty one is removed. Each save takes the place of the last, so where two tabs
 * edit one note, both versions are kept. @param {Mark} mark @param {Placed} [stored] */
function editor(mark, stored) {
  const box = /** @type {HTMLTextAreaElement} */ (make("textarea", { dir: "auto", rows: 3, maxlength: MAX_NOTE }, mark.note ?? ""));
  const status = make("small", { role: "status" });
  const label = make("label", {}, make("small", {}, _("Your note on %(passage)s", { passage: `\u2068${mark.display}\u2069` })), box);
  const element = make("div", {}, label, ...(stored ? originOf(stored) : []), status);
  /** @type {Stored[]} */
  let saved = stored ? [stored] : [];
  box.addEventListener("input", () => {
    try {
      saved = changeMarks(box.value.trim() ? [{ ...mark, note: box.value, time: new Date().toISOString() }] : [], saved);
      Object.assign(status, { textContent: saved.length ? _("Saved in this browser.") : "", className: "" });
    } catch (error) {
      Object.assign(status, { textContent: whyNotKept(error), className: "bad" });
    }
  });
  return element;
}

/** Words that could not be saved stay, so that the reader can copy them. */
function showNotes() {
  const unsaved = [...(notes?.children ?? [])].filter((each) => each.querySelector(".bad"));
  notes?.replaceChildren(...unsaved, ...marksOn("note").map((each) => editor(each.mark, each)));
}

/** For a new choice of verses. @param {ReturnType<typeof import("../outcome.js").reporter>} act */
export function showOwnMarks(act) {
  say = (sentence) => act(async () => ({ say: sentence, tone: "bad" }));
  showPressed();
  showNotes();
}

onPlaced(() => {
  showPressed();
  if (!notes?.contains(document.activeElement)) showNotes();
});

bookmark?.addEventListener("click", () => tryChange(ownBookmarks().length ? [] : [markOn("bookmark", choice().chosen)], ownBookmarks()));

for (const swatch of swatches) {
  const { colour } = swatch.dataset;
  // Each verse has a highlight of its own, so that one can change in the middle of a range.
  const highlights = (time = new Date().toISOString()) => choice().chosen.map((verse) => markOn("highlight", [verse], { colour, time }));
  // Another edition's verse may be more than these, so a new colour covers its highlight and leaves it.
  const replaced = () => marksOn("highlight").filter(({ mark }) => mark.source === here);
  swatch.addEventListener("click", () => (isAllIn(colour) ? tryChange([], marksOn("highlight")) : tryChange(highlights(), replaced())));
}

note?.addEventListener("click", () => {
  showNotes();
  const own = marksOn("note").findIndex(({ mark }) => mark.source === here && mark.ref === passageOf(choice().chosen).ref);
  if (own < 0) notes?.append(editor(markOn("note", choice().chosen)));
  [...(notes?.querySelectorAll("textarea") ?? [])].at(own < 0 ? -1 : own - marksOn("note").length)?.focus();
});
