// Walks the page's text, now and whenever it changes, a few milliseconds at a time.

/** @import { Mention } from "./detect.js" */

const LEFT_ALONE =
  "a,button,code,pre,kbd,samp,var,tt,form,label,select,textarea,summary,script,style,noscript,iframe,svg,math,head," +
  "bible-passage,[role=button],[role=link],[role=textbox],[aria-hidden=true]," +
  "[contenteditable]:not([contenteditable=false]),.no-bible,[data-no-bible]";
const INLINE = /^(?:#text|A|B|I|U|EM|STRONG|SPAN|MARK|CODE)$/;
const SLICE_MS = 8;
const NEIGHBOURING = 24;

/** The text beside a node on the same line, so that "<b>Mark 5</b> boxes" is prose too.
 * @param {Node} node @param {"previousSibling" | "nextSibling"} side @returns {string} */
function neighbour(node, side) {
  const [sibling, parent] = [node[side], node.parentNode];
  if (sibling) return (INLINE.test(sibling.nodeName) && sibling.textContent) || "";
  return parent && INLINE.test(parent.nodeName) ? neighbour(parent, side) : "";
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
    const before = neighbour(node, "previousSibling").slice(-NEIGHBOURING).replace(/\p{Nd}/gu, " ");
    const pieces = new DocumentFragment();
    let [head, done] = [-1, 0];
    for (const mention of detect(`${before}${data}${neighbour(node, "nextSibling").slice(0, NEIGHBOURING)}`)) {
      yield;
      if (!mention) continue;
      const [start, end] = [mention.start - before.length, mention.end - before.length];
      if (start < 0 || end > data.length) continue;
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
