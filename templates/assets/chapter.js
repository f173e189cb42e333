// A chapter page: lets a reader choose verses, which the address then names, and turns pages.
import { byId, make, onEditionLink } from "./dom.js";
import { askedRange, numberOf } from "./fragment.js";
import { blocksOf } from "./verse-blocks.js";

const chapter = byId("chapter");
const verses = /** @type {HTMLElement[]} */ ([...chapter.querySelectorAll(".verse")]);
const panel = /** @type {HTMLDialogElement | null} */ (document.getElementById("panel"));
/** The end of the choice that stays when it is extended, and the end that moves. @type {HTMLElement[]} */
let ends = [];
/** From a first choice until the panel closes. It is not `panel.open`, as a second tap can come before the panel loads. */
let isChoosing = false;

/** Mark the verses that the address names, and give them. */
function mark() {
  const { first, last } = askedRange();
  const from = byId(`v${first}`)?.closest(".verse");
  const marked = verses.filter((verse) => verse === from || (first <= numberOf(verse) && numberOf(verse) <= last));
  for (const verse of verses) for (const block of blocksOf(verse)) block.classList.toggle("marked", marked.includes(verse));
  return marked;
}

/** @param {HTMLElement[]} chosen @param {HTMLElement} [latest] */
const showPanel = async (chosen, latest) => panel && (await import("./panel.js")).show(chosen, latest);

function arrive() {
  const marked = mark();
  ends = marked.length ? [marked[0], marked[marked.length - 1]] : [];
  marked[0]?.scrollIntoView();
  if (panel?.open) showPanel(marked);
}

/** @param {HTMLElement} fixed @param {HTMLElement} moving */
function choose(fixed, moving, latest = moving) {
  [ends, isChoosing] = [[fixed, moving], true];
  const numbers = ends.map(numberOf).sort((a, b) => a - b);
  history.replaceState(null, "", `#v${[...new Set(numbers)].join("-")}`);
  showPanel(mark(), latest);
}

function clear() {
  history.replaceState(null, "", location.pathname + location.search);
  ends = mark();
  panel?.close();
}

chapter.classList.add("live");
// The hint is true only where this script runs.
const hint = document.getElementById("choosing");
if (hint) {
  chapter.querySelector("h1")?.after(hint);
  hint.hidden = false;
}
arrive();
addEventListener("hashchange", arrive);
panel?.addEventListener("close", () => (isChoosing = panel.open));
document.getElementById("clear")?.addEventListener("click", clear);

// Anyone can write an address, so only what looks like a translation's name is shown.
const translation = new URLSearchParams(location.search).get("translation") ?? "";
if (/^[\w' -]{2,30}$/.test(translation)) {
  import("./site.js").then(async ({ insteadOf }) =>
    chapter.before(make("p", { id: "instead", class: "note", role: "status", lang: document.body.dataset.messages ?? "en", dir: "auto" }, await insteadOf(translation))),
  );
}

chapter.addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  const verse = verses.find((each) => blocksOf(each).some((block) => block.contains(target)));
  const selecting = !getSelection()?.isCollapsed && !target.closest("a");
  if (!verse || selecting || target.closest(".caller") || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const [fixed, moving] = ends;
  if (fixed && (event.shiftKey || (isChoosing && fixed === moving))) choose(fixed, verse);
  else if (verse.matches(".marked")) choose(fixed, moving, verse);
  else choose(verse, verse);
});

// Otherwise Shift and a click would select the words between.
chapter.addEventListener("mousedown", (event) => event.shiftKey && ends.length && getSelection()?.isCollapsed && event.preventDefault());

addEventListener("keydown", (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step || !event.shiftKey || !panel?.open) return;
  event.preventDefault();
  choose(ends[0], verses[verses.indexOf(ends[1]) + step] ?? ends[1]);
});

// An owner's own links to other editions open at the marked verses or, if there are none, at the first one in view.
onEditionLink((link) => {
  const seen = verses.find((verse) => verse.getBoundingClientRect().bottom > 0);
  link.hash = location.hash || (seen && seen !== verses[0] ? seen.id : "");
});

addEventListener("keydown", (event) => {
  const keys = document.dir === "rtl" ? ["ArrowRight", "ArrowLeft"] : ["ArrowLeft", "ArrowRight"];
  const relation = ["prev", "next"][keys.indexOf(event.key)];
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  const isBusy = panel?.open || /** @type {Element} */ (event.target).closest("input, select, textarea, dialog");
  // Someone who has zoomed in needs the arrows to move about.
  if (!relation || modified || isBusy || (visualViewport?.scale ?? 1) > 1) return;
  /** @type {HTMLElement | null} */ (document.querySelector(`a[rel=${relation}]`))?.click();
});
