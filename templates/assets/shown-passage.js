// Some verses of this chapter, as the page has them.
import { byId } from "./dom.js";
import { numberOf } from "./fragment.js";
import { cite } from "./messages.js";
import { blocksOf, labelOf, shownText } from "./verse-blocks.js";

const facts = /** @type {Record<string, string>} */ (byId("chapter").dataset);

export const chapterName = cite(facts.display);

/** @param {Element} verse */
function inLines(verse) {
  const copies = blocksOf(verse).map((block) => /** @type {Element | undefined} */ (block.querySelector("[data-ref]")?.cloneNode(true)));
  for (const each of copies.flatMap((copy) => [...(copy?.querySelectorAll("br") ?? [])])) each.replaceWith("\n");
  return copies.map((copy) => copy?.textContent).join("").replace(/ *\n */g, "\n");
}

/** `verses` have the text that is hashed. `words` is that text for a reader, with each verse's number if there are several.
 * `lines` is the same with a poem's line breaks.
 * @param {Element[]} elements verses in a row */
export function passageOf(elements) {
  const span = [...new Set([elements[0], elements[elements.length - 1]].map(numberOf))];
  const verses = elements.map((verse) => ({ ref: `${facts.chapter}.${numberOf(verse)}`, text: shownText(verse) }));
  const label = (/** @type {number} */ n) => (verses.length > 1 ? `${labelOf(elements[n])?.textContent} ` : "");
  /** @param {string[]} texts */
  const numbered = (texts) => texts.map((text, n) => label(n) + text.replace(/ *¶ */g, " ").trim()).join("\n");
  const [words, lines] = [verses.map(({ text }) => text), elements.map(inLines)].map(numbered);
  return { ref: `${facts.chapter}.${span.join("-")}`, display: cite(`${facts.display}:${span.join("–")}`), verses, words, lines };
}
