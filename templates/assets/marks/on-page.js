// Shows the reader's marks on a chapter. A stylesheet of its own paints them, so the text that Verify reads is untouched.
import { verses } from "../choice.js";
import { byId, make } from "../dom.js";
import { numberOf } from "../fragment.js";
import { _, digits } from "../messages.js";
import { here } from "../site.js";
import { hasMarks } from "./keys.js";
import { allMarks, onMarks } from "./store.js";

/** @import { Stored } from "./store.js" */
/** A mark with the verses that it has here. @typedef {Stored & {numbers: number[], isApproximate: boolean}} Placed */
/** @typedef {{first?: number, last?: number, isApproximate?: boolean}} Run */

const chapter = byId("chapter").dataset.chapter ?? "";
const sheet = new CSSStyleSheet();
const list = make("ul", {});
const { lang, dir } = document.getElementById("panel") ?? document.documentElement;
const aside = make("aside", { class: "readers-notes", "aria-labelledby": "own-marks", lang, dir }, make("h2", { id: "own-marks" }, _("Your marks")), list);
/** Where other editions' passages are in this chapter, by the edition and the ref. @type {Map<string, Run[]>} */
const carried = new Map();
/** @type {Set<() => unknown>} */
const listeners = new Set();

/** The oldest first. @type {Placed[]} */
export let placed = [];

/** @param {() => unknown} listener */
export const onPlaced = (listener) => listeners.add(listener);

/** @param {Stored} stored @returns {Run[]} */
function runsOf({ mark: { source, ref } }) {
  if (source !== here) return carried.get(`${source} ${ref}`) ?? [];
  const [first, last = first] = ref.slice(chapter.length + 1).split("-").map(Number);
  return ref.startsWith(`${chapter}.`) ? [{ first, last }] : [];
}

/** @param {Stored[]} foreign marks that were made in other editions */
async function carryOver(foreign) {
  const { counterpartsOf, partsOf } = await import("../parallels.js");
  for (const { source, ref } of foreign.map(({ mark }) => mark)) {
    const theirs = (await counterpartsOf(chapter, [source])).get(source)?.ref;
    const isNear = theirs && partsOf(theirs).some((part) => ref.startsWith(`${part.chapter}.`));
    const ours = isNear ? (await counterpartsOf(ref, [here], source)).get(here) : undefined;
    const parts = ours?.ref ? partsOf(ours.ref).filter((part) => part.chapter === chapter) : [];
    carried.set(`${source} ${ref}`, parts.map((part) => ({ ...part, isApproximate: ours?.approximate })));
  }
}

/** Where a mark from another edition was made. @param {Placed} each */
export function originOf({ mark, isApproximate }) {
  const facts = [make("bdi", {}, mark.edition), ", ", make("bdi", {}, mark.display), ...(isApproximate ? [", ", _("approximate")] : [])];
  return mark.source === here ? [] : [make("small", {}, ...facts)];
}

function paint() {
  const rules = placed.flatMap(({ mark, numbers }) => {
    const words = numbers.map((n) => `#chapter [data-ref="${chapter}.${n}"]`).join();
    return mark.kind === "highlight" ? [`:is(${words}):not(:has(.line,.item)),:is(${words}) :is(.line,.item){background:var(--${mark.colour})}`] : [];
  });
  const signed = placed.filter(({ mark }) => mark.kind !== "highlight");
  for (const n of new Set(signed.map(({ numbers }) => numbers[0]))) {
    const signs = new Set(signed.filter(({ numbers }) => numbers[0] === n).map(({ mark }) => (mark.kind === "note" ? "✎" : "★")));
    rules.push(`#v${n} > a::before{content:"${[...signs].join("")}" / ""}`);
  }
  sheet.replaceSync(rules.join(""));
  const items = signed.toSorted((a, b) => a.numbers[0] - b.numbers[0]).map((each) => {
    const span = [...new Set([each.numbers[0], each.numbers.at(-1)])].join("-");
    const text = make("p", { dir: "auto" }, each.mark.note ?? _("Bookmark"));
    return make("li", {}, make("a", { href: `#v${span}` }, digits(each.numbers[0])), make("div", {}, text, ...originOf(each)));
  });
  list.replaceChildren(...items);
  if (items.length) byId("chapter").after(aside);
  else aside.remove();
}

/** @param {Stored[]} marks */
function show(marks) {
  placed = marks.flatMap((stored) => {
    const runs = runsOf(stored);
    const numbers = runs.length ? verses.map(numberOf).filter((n) => runs.some(({ first = 1, last = Infinity }) => first <= n && n <= last)) : [];
    return numbers.length ? [{ ...stored, numbers, isApproximate: runs.some((run) => run.isApproximate) }] : [];
  });
  paint();
  listeners.forEach((listener) => listener());
}

function update() {
  const marks = hasMarks() ? allMarks() : [];
  show(marks);
  const foreign = marks.filter(({ mark }) => mark.source !== here && !carried.has(`${mark.source} ${mark.ref}`));
  if (foreign.length) carryOver(foreign).then(update, console.info);
}

let checks = 0;

/** Runs a check on the page as it would be with no marks. @template T @param {() => Promise<T>} check */
export async function unpainted(check) {
  sheet.disabled = ++checks > 0;
  try {
    return await check();
  } finally {
    sheet.disabled = --checks > 0;
  }
}

document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
onMarks(update);
update();
