// The verse of the day, on the home page. A day that has none shows nothing.
import * as addresses from "../../edge/addresses.js";
import { eachDay, sharedDay } from "../../generator/features/plans/days.js";
import { byId, make } from "./dom.js";
import { cite } from "./messages.js";
import { file, pageOf, resolved } from "./site.js";

/** @import { Passages, Plan } from "../../edge/schemas.js" */

const section = byId("daily");

/** @param {string} date */
async function show(date) {
  const { days } = /** @type {Plan} */ (await file(addresses.plan(section.dataset.plan ?? "")));
  const today = sharedDay(days.map(({ day }) => String(day)), date);
  const { ref = "", display = "" } = days.find(({ day }) => String(day) === today) ?? {};
  const { passages = [] } = ref ? /** @type {Passages} */ (await resolved(addresses.passages(ref))) : {};
  const text = passages.flatMap(({ verses }) => verses.map((verse) => verse.text.replace(/^¶\s*/, ""))).join(" ");
  const caption = make("figcaption", {}, make("a", { href: pageOf(ref) }, make("bdi", {}, cite(display))));
  section.querySelector("figure")?.replaceChildren(make("blockquote", {}, text), caption);
  section.hidden = !text;
}

eachDay((date) => show(date).catch(() => (section.hidden = true)));
