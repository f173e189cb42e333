// Walks the page's text, now and whenever it changes, a few milliseconds at a time.

/** @import { Mention } from "./detect.js" */

const LEFT_ALONE =
  "a,button,del,code,pre,kbd,samp,var,tt,form,label,select,textarea,summary,script,style,noscript,iframe,svg,math,head," +
  "bible-passage,[role=button],[role=link],[role=textbox],[aria-hidden=true]," +
  "[contenteditable]:not([contenteditable=false]),.no-bible,[data-no-bible]";
const SLICE_MS = 8;
const NEIGHBOURING = 200;
/** Stands where a line of text ends. */
const END = "\0";

/** A raised number marks a footnote, and is no part of the words around it. @param {Element} element */
const runsOn = (element) => !element.matches("br") && getComputedStyle(element).display === "inline" && !(element.matches("sup,sub") && /\d/.test(`${element.textContent}`));

/** @param {Node} node @returns {string} */
const lineOf = (node) => (node instanceof Text ? node.data : !(node instanceof Element) ? "" : runsOn(node) ? [...node.childNodes].map(lineOf).join("") : END);

/** The text on one side of a node, to the end of its line. So "<b>1</b> John 4:8" is not the Gospel, and "<b>Mark 5</b> boxes" is prose.
 * @param {Node} node @param {boolean} isBefore */
function beside(node, isBefore) {
  let text = "";
  while (text.length < NEIGHBOURING && !text.includes(END)) {
    const [sibling, parent] = [isBefore ? node.previousSibling : node.nextSibling, node.parentElement];
    if (!sibling && !(parent && runsOn(parent))) break;
    if (sibling) text = isBefore ? lineOf(sibling) + text : text + lineOf(sibling);
    node = sibling ?? /** @type {Element} */ (parent);
  }
  return isBefore ? text.slice(text.lastIndexOf(END) + 1).slice(-NEIGHBOURING) : text.split(END)[0].slice(0, NEIGHBOURING);
}

/** @param {(text: string) => Iterable<Mention | undefined>} detect
 * @param {(mention: Mention, words: string) => Element} makeLink
 * @param {() => unknown} onPassage called when there is a <bible-passage>, which may be in a part that is left alone */
export function linkPage(detect, makeLink, onPassage) {
  /** @type {Set<Node>} */
  const waiting = new Set();
  let running = false;

  /** @param {Element} element */
  const lookForPassage = (element) => (element.matches("bible-passage") || element.querySelector("bible-passage")) && onPassage();

  /** @param {Text} node */
  function* linkText(node) {
    const { data } = node;
    const [before, after] = [beside(node, true), beside(node, false)];
    const pieces = new DocumentFragment();
    let [head, done] = [-1, 0];
    for (const mention of detect(`${before}${data}${after}`)) {
      yield;
      if (!mention) continue;
      // The page's own elements stay where they are, so of a reference across tags, the piece with its last number is the link.
      const [start, end] = [Math.max(mention.start - before.length, 0), Math.max(mention.end - before.length, 0)];
      if (!/\p{Nd}/u.test(data.slice(start, end)) || /\p{Nd}/u.test(after.slice(0, Math.max(end - data.length, 0)))) continue;
      if (head < 0) head = start;
      else pieces.append(data.slice(done, start));
      pieces.append(makeLink(mention, data.slice(start, end)));
      done = end;
    }
    // The page may have changed the node during a pause.
    if (head < 0 || node.data !== data || !node.isConnected || node.parentElement?.closest(LEFT_ALONE)) return;
    node.data = data.slice(0, head);
    node.after(pieces, data.slice(done));
  }

  function* linkWaiting() {
    // A set's iterator also reaches what is added meanwhile, so this walks the tree however the page changes it.
    for (const node of waiting) {
      waiting.delete(node);
      if (node instanceof Text && /\p{Nd}/u.test(node.data)) yield* linkText(node);
      else if (node instanceof Element) {
        if (node.matches(LEFT_ALONE)) lookForPassage(node);
        else node.childNodes.forEach((child) => waiting.add(child));
      }
      yield;
    }
  }

  /** @param {Iterator<unknown>} work */
  function run(work) {
    const until = performance.now() + SLICE_MS;
    do running = !work.next().done;
    while (running && performance.now() < until);
    // These are our own changes.
    observer.takeRecords();
    if (running) setTimeout(run, 0, work);
  }

  /** @param {Node} node */
  function add(node) {
    if (document.designMode === "on" || node.parentElement?.closest(LEFT_ALONE)) {
      if (node instanceof Element) lookForPassage(node);
      return;
    }
    waiting.add(node);
    if (!running) setTimeout(run, 0, linkWaiting());
    running = true;
  }

  const observer = new MutationObserver((changes) => {
    for (const { type, target, addedNodes } of changes) (type === "childList" ? addedNodes : [target]).forEach(add);
  });
  observer.observe(document.documentElement, { childList: true, characterData: true, subtree: true });
  add(document.body);
}
