// /api/v1/plans. Each edition has a file for each plan, in its own numbers.
import * as addresses from "../../../edge/addresses.js";
import * as answers from "../../../edge/answers.js";
import * as passages from "../../../edge/passages.js";
import { fromRef } from "../../../edge/references/written-spans.js";
import { PublishedSource } from "../../../edge/scripture.js";
import { Problem, decode, encode, parse } from "../../../edge/store.js";
import { dayOn } from "./days.js";

/** @import { Call } from "../../../edge/router.js" */
/** @import { Plan, Plans, Reading } from "../../../edge/schemas.js" */

/** @param {Call} call @returns {Promise<Plans>} */
const listed = async ({ site, store }) => (site.siteLayers.plans ? store.table(addresses.PLANS_TABLE) : { plans: [] });

/** @param {Call} call */
export async function plans(call) {
  return answers.document(call, encode(await listed(call)));
}

/** @param {Call} call */
export async function plan(call) {
  return answers.document(call, await planFile(call));
}

/** @param {Call} call */
export async function reading(call) {
  const [source, file] = await Promise.all([PublishedSource.open(call.store, call.source), planFile(call)]);
  const day = dayOf(parse(decode(file)), call.parts.day);
  const cited = day.ref ? (await passages.document(source, day.ref.split(",").map(fromRef))).passages : [];
  /** @type {Reading} */
  const document = { ...day, source: source.id, passages: cited };
  return answers.document(call, encode(document));
}

/** A plan for each year also takes a whole date. @param {Plan} plan @param {string} given */
export function dayOf({ name, days }, given) {
  const keys = days.map(({ day }) => String(day));
  const isDate = /^(\d{4}-)?\d\d-\d\d$/.test(given);
  const day = days[keys.indexOf(isDate ? (dayOn(keys, given) ?? "") : given.replace(/^0+/, ""))];
  if (!day) throw new Problem("no_day", { name, input: [...given].slice(0, 40).join(""), first: keys[0] });
  return day;
}

/** @param {Call} call */
async function planFile(call) {
  const name = call.parts.name.toLowerCase();
  if (!(await listed(call)).plans.some((each) => each.name === name)) throw new Problem("no_plan", { input: [...name].slice(0, 40).join("") });
  return call.store.need(call.site.sources[call.source].prefix + addresses.plan(name));
}
