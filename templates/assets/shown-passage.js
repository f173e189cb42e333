// Some verses of this chapter, as the page has them.
import { byId } from "./dom.js";
import { numberOf } from "./fragment.js";
import { cite } from "./messages.js";
import { labelOf, shownText } from "./verse-blocks.js";

const facts = /** @type {Record<string, string>} */ (byId("chapter").dataset);

export const chapterName = cite(facts.display);

/** `verses` have the text that is hashed. `words` is that text for a reader, with each verse's number if there are several.
 * @param {Element[]} elements verses in a row */
export function passageOf(elements) {
  const span = [...new Set([elements[0], elements[elements.length - 1]].map(numberOf))];
  const verses = elements.map((verse) => ({ ref: `${facts.chapter}.${numberOf(verse)}`, text: shownText(verse) }));
  const label = (/** @type {number} */ n) => (verses.length > 1 ? `${labelOf(elements[n])?.textContent} ` : "");
  const words = verses.map(({ text }, n) => label(n) + text.replace(/\s*¶\s*/g, " ").trim()).join("\n");
  return { ref: `${facts.chapter}.${span.join("-")}`, display: cite(`${facts.display}:${span.join("–")}`), verses, words };
}
