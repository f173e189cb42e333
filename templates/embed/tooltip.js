// One tooltip, for whichever link the reader points at, focuses or taps.
import { addStyle, make } from "../assets/embed/shadow.js";

const MARGIN = 8;
/** A pointer that only crosses a link fetches nothing, and one that leaves has time to reach the tooltip. */
const [OPEN_MS, CLOSE_MS] = [150, 300];

// The page's own rules beat those of :host, unless these are important.
const STYLE =
  ":host{all:initial!important;position:fixed!important;z-index:2147483647!important;" +
  "left:var(--left)!important;top:var(--top)!important}" +
  ".box{box-sizing:border-box;width:max-content;max-width:min(26em,var(--width));max-height:var(--height);overflow:auto;" +
  "padding:.7em .9em;border:1px solid #8888;border-radius:.5em;box-shadow:0 4px 16px #0003;" +
  "font:1em/1.45 Georgia,serif;background:#fffefb;color:#1c1b19}" +
  "@media(prefers-color-scheme:dark){.box{background:#252422;color:#eeece6;color-scheme:dark}}" +
  "@media print{.box{display:none}}";

/** @param {string} selector of the links @param {() => Node} meanwhile what to show until the content comes
 * @param {(link: Element, shadow: ShadowRoot) => Promise<Node>} contentOf */
export function addTooltips(selector, meanwhile, contentOf) {
  const tip = make("bible-tooltip", { id: "bible-tooltip", role: "tooltip", popover: "manual", "aria-live": "polite" });
  const box = make("div", { class: "box" });
  const shadow = addStyle(tip.attachShadow({ mode: "open" }), STYLE);
  shadow.append(box);
  /** @type {Element | undefined} */
  let open;
  let timer = 0;
  let firstTap = false;

  /** @param {Event} event */
  const linkOf = ({ target }) => (target instanceof Element ? target.closest(selector) : null);

  function place() {
    if (!open) return;
    const link = open.getBoundingClientRect();
    const { width, height, offsetLeft, offsetTop } = /** @type {VisualViewport} */ (visualViewport);
    /** @param {string} name @param {number} pixels */
    const set = (name, pixels) => tip.style.setProperty(`--${name}`, `${pixels}px`);
    const [above, below] = [link.top - offsetTop - MARGIN, offsetTop + height - link.bottom - MARGIN];
    set("width", width - 2 * MARGIN);
    set("height", Math.max(above, below) - 4);
    const size = box.getBoundingClientRect();
    set("left", Math.max(offsetLeft + MARGIN, Math.min(link.left, offsetLeft + width - MARGIN - size.width)));
    set("top", size.height + 4 <= below || below > above ? link.bottom + 4 : link.top - 4 - size.height);
  }

  function close() {
    clearTimeout(timer);
    open?.removeAttribute("aria-describedby");
    open = undefined;
    tip.remove();
  }

  /** @param {Element} link */
  async function show(link) {
    clearTimeout(timer);
    if (link === open) return;
    close();
    open = link;
    box.replaceChildren(meanwhile());
    // Outside a modal dialog it could not be hovered.
    (link.closest("dialog") ?? document.body).append(tip);
    tip.showPopover?.();
    link.setAttribute("aria-describedby", tip.id);
    place();
    const content = await contentOf(link, shadow);
    if (link !== open) return;
    box.replaceChildren(content);
    place();
  }

  /** @template {keyof WindowEventMap} Type @param {Type} type @param {(event: WindowEventMap[Type]) => unknown} listener */
  const on = (type, listener) => addEventListener(type, listener, true);

  on("pointerover", (event) => {
    if (event.pointerType === "touch") return;
    const link = linkOf(event);
    clearTimeout(timer);
    if (link) timer = setTimeout(show, OPEN_MS, link);
    else if (open && event.target !== tip && open !== document.activeElement) timer = setTimeout(close, CLOSE_MS);
  });
  on("pointerdown", (event) => {
    const link = linkOf(event);
    firstTap = event.pointerType === "touch" && link !== open;
    if (!link && event.target !== tip) close();
  });
  // A finger cannot hover, so its first tap shows the text and its second follows the link.
  on("click", (event) => {
    const link = linkOf(event);
    if (link && firstTap) {
      event.preventDefault();
      show(link);
    }
    firstTap = false;
  });
  on("focusin", (event) => {
    const link = linkOf(event);
    if (link) show(link);
    else if (event.target !== tip) close();
  });
  on("focusout", ({ target }) => target === open && !tip.matches(":hover") && close());
  on("keydown", (event) => {
    if (event.key !== "Escape") return;
    // A dialog around the link stays open.
    if (open) event.preventDefault();
    close();
  });
  on("scroll", place);
  on("resize", place);
}
