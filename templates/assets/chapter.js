// A chapter page: turns what the reader does into a choice of verses, and turns pages.
import { change, choice, choose, clear, follow, onChoice, shut, verses } from "./choice.js";
import { byId, make, onEditionLink } from "./dom.js";
import { numberOf } from "./fragment.js";
import { hasMarks, onOtherTabs } from "./marks/keys.js";
import { isInView, returnTo, verseInView } from "./place.js";
import { reloadIfReachable } from "./retry.js";
import { turnOnArrow } from "./turning.js";
import { blocksOf } from "./verse-blocks.js";

const chapter = byId("chapter");
const panel = /** @type {HTMLDialogElement | null} */ (document.getElementById("panel"));
let [wasOpen, isDismissing] = [false, false];

/** All that the panel can say without its script is that it did not come. */
function showFailure() {
  panel?.classList.add("unloaded");
  if (choice().isOpen) panel?.show();
}

onChoice(() => {
  wasOpen = choice().isOpen;
  if (wasOpen && panel) import("./panel.js").catch(showFailure);
  else panel?.close();
});

/** By a link, Back or a reload. A link within the chapter leaves the panel as it was. */
function arrive() {
  if (history.state?.choice) follow(true);
  else change({ isOpen: wasOpen });
  if (!returnTo()) choice().chosen[0]?.scrollIntoView();
}

/** While the panel is open, a tap moves the nearer end of the range, and one on an end lets that verse go.
 * With Shift, it moves the end that moved last. @param {MouseEvent} event */
function onTap(event) {
  const target = /** @type {Element} */ (event.target);
  const verse = verses.find((each) => blocksOf(each).some((block) => block.contains(target)));
  const selecting = !getSelection()?.isCollapsed && !target.closest("a");
  if (!verse || selecting || target.closest(".caller") || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (isDismissing && event.detail) return;
  const { chosen, fixed, moving, isOpen } = choice();
  const distanceTo = (/** @type {Element} */ end) => Math.abs(numberOf(end) - numberOf(verse));
  if (fixed && event.shiftKey) choose(fixed, verse);
  else if (isOpen && chosen.length > 1 && verse === chosen[0]) choose(chosen[chosen.length - 1], chosen[1]);
  else if (isOpen && chosen.length > 1 && verse === chosen.at(-1)) choose(chosen[0], chosen[chosen.length - 2]);
  else if (isOpen) choose(distanceTo(fixed) < distanceTo(moving) ? moving : fixed, verse);
  else if (chosen.includes(verse)) choose(fixed, moving, verse);
  else choose(verse, verse);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { fixed, moving, isOpen } = choice();
  if (event.key === "Escape" && isOpen) return shut();
  if (!isOpen) return turnOnArrow(event);
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step || !event.shiftKey || /** @type {Element} */ (event.target).closest("input, select, textarea")) return;
  event.preventDefault();
  choose(fixed, verses[verses.indexOf(moving) + step] ?? moving);
}

chapter.classList.add("live");
// The hint is true only where this script runs.
const hint = document.getElementById("choosing");
if (hint) {
  chapter.querySelector("h1")?.after(hint);
  hint.hidden = false;
}

/** What the reader did to the verses before this script came. preferences.js held it. @type {Event[]} */
const missed = [];
dispatchEvent(new CustomEvent("harness-live", { detail: missed }));
if (missed.length) clear();
else arrive();
for (const event of missed) event instanceof KeyboardEvent ? event.shiftKey && onKey(event) : onTap(/** @type {MouseEvent} */ (event));

addEventListener("hashchange", arrive);
addEventListener("keydown", onKey);
chapter.addEventListener("click", onTap);
// A tap that closes a menu or a note does nothing else.
addEventListener("pointerdown", () => (isDismissing = Boolean(document.querySelector(":is(details.edition[open], :popover-open)"))), true);
// Otherwise Shift and a click would select the words between.
chapter.addEventListener("mousedown", (event) => event.shiftKey && choice().fixed && getSelection()?.isCollapsed && event.preventDefault());
for (const [id, action] of Object.entries({ clear, close: shut, retry: reloadIfReachable })) document.getElementById(id)?.addEventListener("click", action);

const showMarks = () => hasMarks() && import("./marks/on-page.js").catch(console.info);
showMarks();
onOtherTabs(showMarks);

const translation = new URLSearchParams(location.search).get("translation");
if (translation) {
  import("./site.js").then(async ({ insteadOf }) => {
    const instead = await insteadOf(translation);
    if (instead) chapter.before(make("p", { id: "instead", class: "note", role: "status", lang: document.body.dataset.messages ?? "en", dir: "auto" }, instead));
  });
}

// An owner's own links to other editions open at the chosen verses or, if those are out of view, at the first in it.
onEditionLink((link) => (link.hash = choice().chosen.some(isInView) ? location.hash : (verseInView()?.id ?? "")));
