// What a reader sees in and around verses, which can differ from the text that is hashed.
import { APPARATUS } from "./apparatus.js";
import { hasGeneratedWords, isLegible } from "./styling.js";
import { blocksOf, labelOf } from "./verse-blocks.js";

const NOTES = ".caller, .footnote, .parallel, [popover]";
const PICTURES = "img, svg, canvas, video, iframe, object, embed, input";

/** The elements whose text is hashed. @param {Element} verse */
const wordsOf = (verse) => blocksOf(verse).flatMap((block) => block.querySelector("[data-ref]") ?? []);

/** The root in the footer, known by its label or, in any language, by its form. A design may leave it out. */
export function shownRoot() {
  const codes = [...document.querySelectorAll("footer code")];
  // An owner's footer may lack the attribute.
  return codes.find((code) => code.matches("[data-shown-root]") || /\bRoot:?\s*$/.test(code.previousSibling?.textContent ?? ""))?.textContent?.trim();
}

/** The words and pictures that are neither in a verse's text nor in something that we set beside it. @param {Element} within */
export function additions(within) {
  const ofVerses = [...within.querySelectorAll(".verse")].flatMap((verse) => [labelOf(verse), ...wordsOf(verse)]);
  return [within, ...nodesIn(within)].filter((node) => {
    if (node instanceof Element) return node.matches(PICTURES) || hasGeneratedWords(node);
    const parent = /** @type {Element} */ (node.parentElement);
    const isOurs = parent.closest(".verse, .continued") ? ofVerses.some((part) => part?.contains(node)) : parent.closest(`${APPARATUS}, h1, #choosing`);
    return !isOurs && node.textContent?.trim();
  });
}

/** @param {Element} verse @param {Element} within */
export function hasHiddenWords(verse, within) {
  // A leading ¶ is hashed, and is shown as a new paragraph.
  const texts = wordsOf(verse).flatMap((words) => [...nodesIn(words)]).filter((node) => node instanceof Text).filter(({ data }) => /[^¶\s]/.test(data));
  // A reader does not take what looks like a note for a part of the verse.
  return texts.some((text) => !isLegible(text, within) || text.parentElement?.closest(NOTES));
}

/** The verse that a node is in or after, or else the first. @param {Node} node @param {Element[]} verses */
export const verseAt = (node, verses) =>
  verses.findLast((verse) => verse === node || verse.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING) ?? verses[0];

/** @param {Element} top */
function* nodesIn(top) {
  const walker = document.createTreeWalker(top, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) yield walker.currentNode;
}
