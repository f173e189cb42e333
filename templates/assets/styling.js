// How a stylesheet can hide a word of scripture, or write one.

/** Each has the value `none` in the text, or is unknown to the browser. */
const DISGUISES = "background-image clip-path mask-image filter transform scale rotate translate -webkit-text-security".split(" ");
/** 1 is the very colour of the background, and readable text has 4.5. */
const MIN_CONTRAST = 2;
const MIN_OPACITY = 0.6;
const MIN_PIXELS = 6;

/** Ornaments, such as brackets, are allowed. So is one letter before a verse's number, or as the label of a verse's part.
 * @param {Element} element */
export function hasGeneratedWords(element) {
  const [before, after] = ["::before", "::after"].map((side) => getComputedStyle(element, side).content);
  const mayHaveLetter = element.matches(".verse > a, [data-part]") && !element.firstElementChild && element.textContent?.trim();
  const written = mayHaveLetter && /^"\p{L}[. ]*"$/u.test(before) ? [after] : [before, after];
  return written.some((content) => /^[^"]*(?:"[^"]*"[^"]*)*(?:"[^"]*\p{L}|url\()/u.test(content));
}

/** Whether a reader sees these words, and takes them to be part of the text. @param {Text} text @param {Element} within */
export function isLegible(text, within) {
  const parent = /** @type {Element} */ (text.parentElement);
  const [style, range] = [getComputedStyle(parent), new Range()];
  range.selectNode(text);
  const box = range.getBoundingClientRect();
  const overlaps = (/** @type {DOMRect} */ other) =>
    Math.min(box.right, other.right) > Math.max(box.left, other.left) + 1 && Math.min(box.bottom, other.bottom) > Math.max(box.top, other.top) + 1;
  if (!overlaps(within.getBoundingClientRect()) || style.visibility !== "visible" || parseFloat(style.fontSize) < MIN_PIXELS) return false;
  let opacity = 1;
  for (let element = parent; within.contains(element); element = /** @type {Element} */ (element.parentElement)) {
    const own = getComputedStyle(element);
    opacity *= Number(own.opacity);
    if (DISGUISES.some((name) => !["", "none"].includes(own.getPropertyValue(name)))) return false;
    if (own.textDecorationLine.includes("line-through") || own.unicodeBidi.includes("override") || /absolute|fixed/.test(own.position)) return false;
    if (own.overflow !== "visible" && !overlaps(element.getBoundingClientRect())) return false;
  }
  const ground = backgroundOf(parent);
  const [dark, light] = [ground, painted(style.webkitTextFillColor, ground)].map(luminance).sort((a, b) => a - b);
  return opacity >= MIN_OPACITY && (light + 0.05) / (dark + 0.05) >= MIN_CONTRAST;
}

/** @param {Element | null} element @returns {number[]} */
const backgroundOf = (element) => (element ? painted(getComputedStyle(element).backgroundColor, backgroundOf(element.parentElement)) : [1, 1, 1]);

/** Red, green and blue, from 0 to 1, of a colour that lies over another. @param {string} colour @param {number[]} ground */
function painted(colour, ground) {
  const isRgb = colour.startsWith("rgb");
  const [red, green, blue, alpha = 1] = (isRgb ? colour : inSrgb(colour)).match(/-?[\d.]+(?:e-?\d+)?/g)?.map(Number) ?? [];
  return [red, green, blue].map((value, n) => (isRgb ? value / 255 : value) * alpha + ground[n] * (1 - alpha));
}

/** A browser keeps a colour such as oklch() in its own notation, unless it is mixed. @param {string} colour */
function inSrgb(colour) {
  const probe = document.head.appendChild(document.createElement("meta"));
  probe.style.setProperty("color", `color-mix(in srgb, ${colour}, ${colour})`, "important");
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

/** As WCAG defines it, near enough. @param {number[]} channels */
const luminance = (channels) => [0.2126, 0.7152, 0.0722].reduce((sum, weight, n) => sum + weight * Math.max(channels[n], 0) ** 2.2, 0);
