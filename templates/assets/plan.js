// A plan's page: shows today's readings, or those of the day that the address names, and lets a reader tick days off.
import * as addresses from "../../edge/addresses.js";
import { dayOn, daysBetween, eachDay, isNumbered, later, localDate, sharedDay } from "../../generator/features/plans/days.js";
import { byId, make, onEditionLink } from "./dom.js";
import { _, digits } from "./messages.js";
import { alone } from "./passage-view.js";
import { Progress } from "./plan-progress.js";
import { editionsOf, here, resolved } from "./site.js";

/** @import { Passages } from "../../edge/schemas.js" */

const list = byId("days");
const rows = new Map([...list.querySelectorAll("li")].map((row) => [row.dataset.day ?? "", row]));
const days = [...rows.keys()];
const progress = new Progress(list.dataset.plan ?? "");
const done = /** @type {HTMLInputElement} */ (byId("done").querySelector("input"));
const language = document.body.dataset.messages ?? navigator.languages.find((tag) => /^en\b/.test(tag)) ?? "en";
/** The day whose readings are on the page. */
let shown = "";

/** @param {string} day @param {HTMLElement} row */
function nameOf(day, row) {
  if (isNumbered(days)) return row.querySelector(".day")?.textContent ?? day;
  const year = day.length > "MM-DD".length ? "numeric" : undefined;
  // Any leap year will do for a day of each year.
  return digits(new Date(year ? day : `2024-${day}`).toLocaleDateString(language, { year, month: "long", day: "numeric", timeZone: "UTC" }));
}

/** The plan's day for a date, if it has one. @param {string} date @param {string} [start] */
function dayFor(date, start) {
  if (!isNumbered(days)) return dayOn(days, date);
  if ("shared" in list.dataset) return sharedDay(days, date);
  return start ? days.find((day) => Number(day) === daysBetween(start, date) + 1) : days[0];
}

/** For a date that has no reading: the next day within a year, or else the nearer end. @param {string} date @param {string} [start] */
function nearest(date, start) {
  const next = Array.from({ length: 366 }, (_each, n) => dayFor(later(date, n + 1), start)).find(Boolean);
  return next ?? (!isNumbered(days) && date < days[0] ? days[0] : days[days.length - 1]);
}

function update() {
  const date = localDate();
  const { start, ticked } = progress.on(date);
  const today = dayFor(date, start);
  const asked = location.hash.replace("#day-", "");
  const day = rows.has(asked) ? asked : (today ?? nearest(date, start));
  for (const [each, row] of rows) {
    /** @type {HTMLInputElement} */ (row.querySelector("input")).checked = ticked.has(each);
    row.ariaCurrent = each === today ? "date" : null;
  }
  const name = rows.get(day)?.querySelector(".day")?.textContent;
  byId("day").textContent = day === today ? `${_("Today")} · ${name}` : `${name}`;
  byId("hint").textContent = today || rows.has(asked) ? "" : _("This plan has no reading for today.");
  done.checked = ticked.has(day);
  byId("back").hidden = !today || day === today;
  byId("restart").hidden = !ticked.size;
  byId("today").hidden = false;
  if (day !== shown) showReadings((shown = day));
}

/** @param {string} day */
async function showReadings(day) {
  const row = /** @type {HTMLElement} */ (rows.get(day));
  const notes = [...row.querySelectorAll("b, small")].map((note) => make("p", { class: "lead" }, note.cloneNode(true)));
  byId("passages").replaceChildren(...notes);
  const sections = await sectionsOf(row.dataset.refList ?? "").catch(() => [make("p", {}, _("The site did not answer. Check your connection and try again."))]);
  if (day === shown) byId("passages").replaceChildren(...notes, ...sections);
}

/** @param {string} ref */
async function sectionsOf(ref) {
  if (!ref) return [];
  const [found, editions] = await Promise.all([resolved(addresses.passages(ref)), editionsOf()]);
  const [edition] = editions.filter(({ id }) => id === here);
  const parts = /** @type {Passages} */ (found).passages.flatMap(({ verses }) =>
    [...new Set(verses.map(({ chapter }) => chapter))].map((n) => {
      const [chapter, own] = [`${verses[0].book.id}.${n}`, verses.filter((verse) => verse.chapter === n)];
      return { ref: own[0].verse > 1 ? own[0].ref : chapter, chapter, verses: own };
    }),
  );
  return parts.map((part, place) => alone(part, place, edition));
}

/** @param {() => void} change */
function save(change) {
  try {
    change();
    update();
  } catch {
    update();
    byId("hint").textContent = _("This browser cannot keep your ticks.");
    byId("hint").scrollIntoView();
  }
}

for (const [day, row] of rows) {
  const name = nameOf(day, row);
  const box = /** @type {HTMLInputElement} */ (make("input", { type: "checkbox", "aria-label": `${_("Done")}: ${name}` }));
  box.addEventListener("change", () => save(() => progress.tick(day, box.checked, localDate())));
  row.querySelector(".day")?.replaceChildren(make("a", { href: `#day-${day}` }, name));
  row.prepend(make("label", {}, box));
}
done.addEventListener("change", () => save(() => progress.tick(shown, done.checked, localDate())));
byId("restart").addEventListener("click", () => confirm(_("Remove all your ticks from this plan?")) && save(() => progress.clear()));
addEventListener("storage", update);
addEventListener("hashchange", () => {
  update();
  byId("day").focus();
});
onEditionLink((link) => (link.hash = location.hash));
eachDay(update);
