// The part of the embed that is loaded with the first tooltip or <bible-passage>: it fetches proved text and shows it.
import * as addresses from "../../../edge/addresses.js";
import { format } from "../../../edge/references/spans.js";
import { localDate, sharedDay } from "../../../generator/features/plans/days.js";
import { parseSpan } from "../canonical-span.js";
import { definePassage } from "./element.js";
import { addStyle } from "./shadow.js";
import { TEXT_STYLE, preview, quotation } from "./view.js";

/** @import { Embed } from "../../embed/main.js" */
/** @import { Plan } from "../../../edge/schemas.js" */
/** @import { Shown } from "./view.js" */

const PREVIEW_VERSES = 4;

/** Each result is kept, unless it is a failure. @template T @param {(key: string) => Promise<T>} load */
function cached(load) {
  /** @type {Map<string, Promise<T>>} */
  const results = new Map();
  return (/** @type {string} */ key) => {
    const result = results.get(key) ?? load(key);
    results.set(key, result);
    result.catch(() => results.delete(key));
    return result;
  };
}

/** Defines the element, and gives a function that makes a tooltip's content. @param {Embed} embed */
export function start({ site, chosen, trusted, load, homeOf, pageOf, say }) {
  const clientOf = cached(async (source) => new (await load(addresses.CLIENT)).Client(site, { ...trusted, source }));

  const tableAt = cached(async (url) => {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url}: ${response.status}`);
    return response.json();
  });

  /** @param {string} typed @param {string} asked a source, which `typed` may overrule @returns {Promise<Shown>} */
  async function read(typed, asked) {
    const { source, passages } = await (await clientOf(asked)).passage(typed);
    return { source, passages, credit: await tableAt(homeOf(source) + addresses.CREDIT_TABLE) };
  }

  /** The client's own words are for a programmer, so they go to the console. @param {any} error */
  function explain(error) {
    console.info(error);
    const { title, status } = error.problem ?? {};
    if (title === "source_not_ingested") return say("absent");
    // 501 is a browser that cannot check, and 502 a site that fails the check. A bad argument is a bad root or publisher.
    if (status === 501 || status === 502 || title === "argument_invalid") return say("unproved");
    return say(status < 500 ? "absent" : "unanswered");
  }

  /** Only the first verses are fetched and proved, however long the passage is. */
  const previewOf = cached(async (ref) => {
    const { book, chapter, lastChapter, first = 1, last } = parseSpan(ref);
    const [{ chapters }] = await Promise.all([tableAt(homeOf(chosen) + addresses.SOURCE_TABLE), clientOf(chosen)]);
    const inChapter = Math.max(first, chapters[`${book}.${chapter}`]?.last ?? 0);
    const end = Math.min((chapter === lastChapter && last) || Infinity, inChapter);
    const cut = Math.min(end, first + PREVIEW_VERSES - 1);
    const shown = await read(format({ book, chapter, lastChapter: chapter, first, last: cut }), chosen);
    return preview(shown, cut < end || chapter < lastChapter);
  });

  /** @param {string} name of a plan */
  async function todayIn(name, source = chosen) {
    /** @type {Plan} */
    const { days } = await (await clientOf(source)).plan(name);
    const today = sharedDay(days.map(({ day }) => String(day)), localDate());
    const ref = days.find(({ day }) => String(day) === today)?.ref;
    return ref || Promise.reject({ problem: { status: 404, detail: `The plan ${name} has no reading for today.` } });
  }

  definePassage(async (ref, source = chosen) => quotation(await read(ref, source), pageOf), todayIn, explain);

  /** @param {string} ref canonical @param {ShadowRoot} shadow the tooltip's */
  return (ref, shadow) => {
    if (shadow.adoptedStyleSheets.length === 1) addStyle(shadow, TEXT_STYLE);
    return previewOf(ref).catch(explain);
  };
}
