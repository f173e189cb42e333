// What a reader sees in and around verses, which can differ from the text that is hashed.
import { blocksOf } from "./verse-blocks.js";

const TITLES = "p.title[data-ref], h2[data-ref], p.parallel";
const NOTES = ".caller, .footnote, .parallel, [popover]";
const PICTURES = "img, svg, canvas, video, iframe, object, embed, input";

/** The element whose text is hashed. @param {Element} verse */
export const wordsOf = (verse) => verse.querySelector("[data-ref]");

/** @param {Element} verse */
export const labelOf = (verse) => verse.querySelector(":scope > a");

/** The root in the footer, known by its label or, in any language, by its form. A design may leave it out. */
export function shownRoot() {
  const codes = [...document.querySelectorAll("footer code")];
  // An owner's footer may lack the attribute.
  return codes.find((code) => code.matches("[data-shown-root]") || /\bRoot:?\s*$/.test(code.previousSibling?.textContent ?? ""))?.textContent?.trim();
}

/** The verses that have words in or beside them that no hash covers. Words between two count against the first.
 * @param {Element[]} verses in the page's order @param {Element} chapter */
export function withAdditions(verses, chapter) {
  const stretch = stretchAround(verses, chapter);
  /** @type {Set<Element>} */
  const found = new Set();
  let current = verses[0];
  for (const node of nodesIn(chapter)) {
    if (!stretch.intersectsNode(node)) continue;
    current = verses.find((verse) => verse === node) ?? current;
    const element = node instanceof Element ? node : /** @type {Element} */ (node.parentElement);
    if (!element.closest(".verse, .continued") && element.closest(TITLES)) continue;
    const block = element.closest(".continued") ?? current;
    const inLabel = labelOf(current)?.contains(node);
    const added =
      node instanceof Element
        ? node.matches(PICTURES) || (!inLabel && block.contains(node) && hasGeneratedWords(node))
        : !inLabel && !wordsOf(block)?.contains(node) && node.textContent?.trim();
    if (added) found.add(current);
  }
  return found;
}

/** @param {Element} verse */
export function hasHiddenWords(verse) {
  for (const node of nodesIn(wordsOf(verse) ?? verse)) {
    // A leading ¶ is hashed, and is shown as a new paragraph.
    if (!(node instanceof Text && /[^¶\s]/.test(node.data))) continue;
    // A reader does not take what looks like a note for a part of the verse.
    if (!isVisible(node, verse) || node.parentElement?.closest(NOTES)) return true;
  }
  return false;
}

/** From the verse before to the verse after. At a chapter's ends it stops with the paragraph, as a design may put its
 * own words beyond that. @param {Element[]} verses @param {Element} chapter */
function stretchAround(verses, chapter) {
  const all = [...chapter.querySelectorAll(".verse")];
  const [first, last] = [verses[0], verses[verses.length - 1]];
  const [before, after] = [all[all.indexOf(first) - 1], all[all.indexOf(last) + 1]];
  const stretch = new Range();
  if (before) stretch.setStartAfter(before);
  else stretch.setStartBefore(first.closest("p") ?? first);
  if (after) stretch.setEndBefore(after);
  else stretch.setEndAfter(blocksOf(last).at(-1)?.closest("p") ?? last);
  return stretch;
}

/** @param {Element} top */
function* nodesIn(top) {
  const walker = document.createTreeWalker(top, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) yield walker.currentNode;
}

/** A stylesheet can write words too. Its ornaments, such as brackets, are allowed, and so is the one letter that labels
 * a part of a verse. @param {Element} element */
function hasGeneratedWords(element) {
  const [before, after] = ["::before", "::after"].map((side) => getComputedStyle(element, side).content);
  const isPart = element.matches("[data-part]") && !element.firstElementChild && element.textContent?.trim();
  const written = isPart && /^"[a-z]"$/.test(before) ? [after] : [before, after];
  return written.some((content) => /"[^"]*\p{L}[^"]*"/u.test(content));
}

/** @param {Text} text @param {Element} verse */
function isVisible(text, verse) {
  const parent = /** @type {Element} */ (text.parentElement);
  const { visibility, color } = getComputedStyle(parent);
  const box = new Range();
  box.selectNode(text);
  if (box.getBoundingClientRect().height <= 1 || visibility !== "visible" || /^rgba\(.*, 0\)$/.test(color)) return false;
  for (let element = parent; verse.contains(element); element = /** @type {Element} */ (element.parentElement)) {
    const { opacity, overflow } = getComputedStyle(element);
    if (opacity === "0" || (overflow !== "visible" && element.getBoundingClientRect().height <= 1)) return false;
  }
  return true;
}
