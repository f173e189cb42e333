// The part of the embed that is loaded with the first tooltip or <bible-passage>: it fetches proved text and shows it.
import * as addresses from "../../../edge/addresses.js";
import { format } from "../../../edge/references/span-format.js";
import { fromRef, label } from "../../../edge/references/written-spans.js";
import { localDate, sharedDay } from "../../../generator/features/plans/days.js";
import { cached } from "../cached.js";
import { withNodes, wordsIn } from "../catalogue.js";
import { reasonFor } from "../refusals.js";
import { definePassage } from "./element.js";
import { addStyle, make } from "./shadow.js";
import { TEXT_STYLE, preview, quotation } from "./view.js";

/** @import { Embed } from "../../embed/main.js" */
/** @import { Plan } from "../../../edge/schemas.js" */
/** @import { Shown } from "./view.js" */

const PREVIEW_VERSES = 4;

/** Defines the element, and gives a function that makes a tooltip's content. @param {Embed} embed */
export function start({ site, own, chosen, trusted, load, homeOf, pageOf, say }) {
  const clientOf = cached(async (source) => new (await load(addresses.CLIENT)).Client(site, { ...trusted, source }));

  const tableAt = cached(async (url) => {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url}: ${response.status}`);
    return response.json();
  });

  const voiceOf = cached(async (source) => {
    const credit = await tableAt(homeOf(source) + addresses.CREDIT_TABLE);
    return { credit, words: await wordsIn(site, credit.messages) };
  });

  /** @param {string} typed @param {string} asked a source, which `typed` may overrule @returns {Promise<Shown>} */
  async function read(typed, asked) {
    const { source, passages } = await (await clientOf(asked)).passage(typed);
    return { source, passages, ...(await voiceOf(source)) };
  }

  /** A link to the passage that a problem suggests, such as the same verse by this edition's numbers.
   * @param {string} suggestion @param {string} source @param {import("../catalogue.js").Words} words */
  async function offer(suggestion, source, { _, cite }) {
    const { ref, display } = await (await clientOf(source)).passage(suggestion);
    return [" ", ...withNodes(_("Did you mean %(link)s?"), { link: make("a", { href: pageOf(ref, source) }, make("bdi", {}, cite(display))) })];
  }

  /** The client's own words are for a programmer, so they go to the console. @param {any} error */
  async function explain(error, source = chosen) {
    console.info(error);
    const { problem = {} } = error;
    const isRefusal = problem.status < 500 || problem.title === "source_not_ingested";
    // 501 is a browser that cannot check, and 502 a site that fails the check. A bad argument is a bad root or publisher.
    const isUnproved = problem.title === "argument_invalid" || (!isRefusal && [501, 502].includes(problem.status));
    if (!isRefusal && !isUnproved) return say("unanswered");
    const ofSource = await voiceOf(source).catch(() => undefined);
    const voice = ofSource ?? (await voiceOf(own).catch(() => undefined));
    if (!voice) return say("unanswered");
    const { credit, words } = voice;
    const { _ } = words;
    const meant = problem.suggestion ? await offer(problem.suggestion, source, words).catch(() => []) : [];
    const refusal = ofSource ? reasonFor(problem, words) : _("This site does not have that edition.");
    const reason = isUnproved ? _("The text could not be verified, so it is not shown.") : refusal;
    return make("span", { lang: credit.messages || "en", dir: "auto" }, reason, ...meant);
  }

  /** Only the first verses are fetched and proved, however long the passage is. */
  const previewOf = cached(async (ref) => {
    const span = fromRef(ref);
    const { book, chapter, lastChapter, first = 1, last } = span;
    const [{ chapters }] = await Promise.all([tableAt(homeOf(chosen) + addresses.SOURCE_TABLE), clientOf(chosen)]);
    const inChapter = Math.max(first, chapters[`${book}.${chapter}`]?.last ?? 0);
    const end = Math.min((chapter === lastChapter && last) || Infinity, inChapter);
    const cut = Math.min(end, first + PREVIEW_VERSES - 1);
    const shown = await read(format({ book, chapter, lastChapter: chapter, first, last: cut }), chosen);
    const { name } = shown.passages[0].verses[0].book;
    return preview(shown, label([span], () => name), cut < end || chapter < lastChapter);
  });

  /** @param {string} name of a plan */
  async function todayIn(name, source = chosen) {
    /** @type {Plan} */
    const { days } = await (await clientOf(source)).plan(name);
    const today = sharedDay(days.map(({ day }) => String(day)), localDate());
    const ref = days.find(({ day }) => String(day) === today)?.ref;
    return ref || Promise.reject({ problem: { status: 404, title: "not_found", detail: `The plan ${name} has no reading for today.` } });
  }

  definePassage(async (ref, source = chosen) => quotation(await read(ref, source), pageOf), todayIn, explain);

  /** @param {string} ref canonical @param {ShadowRoot} shadow the tooltip's */
  return (ref, shadow) => {
    if (shadow.adoptedStyleSheets.length === 1) addStyle(shadow, TEXT_STYLE);
    return previewOf(ref).catch(explain);
  };
}
