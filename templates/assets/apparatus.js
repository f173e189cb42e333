// A chapter's title, headings and notes. No root covers them, but the page must show no others than the edition lists.
import * as addresses from "../../edge/addresses.js";
import { file } from "./site.js";

/** @import { Chapter } from "../../edge/schemas.js" */

export const APPARATUS = "p.title[data-ref], h2[data-ref], p.parallel, .footnotes > .footnote";

/** @param {Element} within @param {string} chapter */
export async function unlistedApparatus(within, chapter) {
  const shown = [...within.querySelectorAll(APPARATUS)];
  if (!shown.length) return [];
  const { title, headings = [] } = /** @type {Chapter} */ (await file(addresses.chapter(chapter)));
  const hasMarks = within.querySelector(".parallel, .footnote, .continued");
  const marks = hasMarks ? await marksOf(chapter) : [];
  const listed = [title && `title ${title}`, ...headings.map(({ text }) => `heading ${text}`), ...marks.map(wordsOfMark)];
  return shown.filter((element) => {
    const at = listed.findIndex((words) => words && wordings(element).includes(words));
    return at < 0 || !listed.splice(at, 1);
  });
}

/** A source with no markup has no such file. @param {string} chapter @returns {Promise<Record<string, string>[]>} */
async function marksOf(chapter) {
  try {
    return (await file(addresses.layer("markup", chapter))).marks;
  } catch (error) {
    if (error instanceof Error && error.cause === 404) return [];
    throw error;
  }
}

/** As `wordings` gives them, for a mark that the page shows. @param {Record<string, string>} mark */
function wordsOfMark({ kind, anchor, text }) {
  const note = `note ${anchor ? `${anchor} ` : ""}${text}`.trim();
  return { note, crossref: note, parallel: `parallel ${text}`.trim(), inner_heading: `heading ${text}` }[kind];
}

/** A parallel's links are its own words, or else they follow those, as a note's do. @param {Element} element */
function wordings(element) {
  if (element.matches("[data-ref]")) return [`${element.matches("h2") ? "heading" : "title"} ${element.textContent}`];
  const isOwn = (/** @type {Node} */ node) => !(node instanceof Element && node.matches("a, b") && /^[a-z]?[\d:–]*$|\s[\d:–]+$/.test(node.textContent ?? ""));
  const own = [...element.childNodes].filter(isOwn).map((node) => node.textContent).join("");
  return element.matches(".parallel") ? [`parallel ${own}`.trim(), `parallel ${element.textContent}`.trim()] : [`note${own}`.trim()];
}
