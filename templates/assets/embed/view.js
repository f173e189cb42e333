// A passage as elements.
import { make } from "./shadow.js";

/** @import { Credit, Verse } from "../../../edge/schemas.js" */
/** @import { Words } from "../catalogue.js" */

/** @typedef {{source: string, passages: {ref: string, display: string, verses: Verse[]}[], credit: Credit, words: Words}} Shown */

const MAX_PREVIEW_LENGTH = 420;
/** A longer account of an edition's origin opens from its credit, or it would dwarf a short passage. */
const MAX_ORIGIN_LENGTH = 120;

/** For the shadow root that holds a passage. */
export const TEXT_STYLE =
  "p{margin:0 0 .4em}p,small{overflow-wrap:anywhere}a{color:inherit}" +
  "b,small,sup{font-family:system-ui,sans-serif}small{display:block;font-size:.8em}summary small{display:inline}sup{font-size:.7em;line-height:0}";

/** @param {Verse[]} verses @param {Words} words @param {number} room for this many characters, after which an ellipsis ends the text
 * @param {boolean} [continues] */
function paragraph(verses, { digits }, room, continues) {
  const element = make("p", {});
  for (const { chapter, verse, text } of verses) {
    const words = text.replace(/^¶\s*/, "");
    const label = chapter === verses[0].chapter || verse > 1 ? `${verse}` : `${chapter}:${verse}`;
    const kept = words.length > room ? words.slice(0, room).replace(/\s\S*$|\p{Cs}$/u, "") : words;
    if (verses.length > 1) element.append(make("sup", {}, digits(label)), "\u00a0");
    element.append(kept, " ");
    room -= words.length;
    if (room <= 0) {
      continues ||= room < 0 || verse !== verses.at(-1)?.verse;
      break;
    }
  }
  if (continues) element.append("…");
  return element;
}

/** @param {Credit} credit @param {Node[]} nodes @param {string[]} more to say of the edition */
function credited({ name, language, direction, license }, nodes, ...more) {
  const facts = [name, license, ...more].flatMap((fact) => (fact ? [" · ", make("bdi", {}, fact)] : []));
  return make("div", { lang: language, dir: direction }, ...nodes, make("small", {}, ...facts.slice(1)));
}

/** @param {Shown} shown @param {string} display of the whole reference @param {boolean} continues whether that goes on past these verses */
export function preview({ passages: [{ verses }], credit, words }, display, continues) {
  return credited(credit, [make("p", {}, make("b", {}, words.cite(display))), paragraph(verses, words, MAX_PREVIEW_LENGTH, continues)]);
}

/** @param {Shown} shown @param {(ref: string, source: string) => string} pageOf */
export function quotation({ source, passages, credit, words }, pageOf) {
  const nodes = passages.flatMap(({ ref, display, verses }) => [
    make("p", {}, make("b", {}, make("a", { href: pageOf(ref, source) }, words.cite(display)))),
    paragraph(verses, words, Infinity),
  ]);
  if (credit.provenance.length <= MAX_ORIGIN_LENGTH) return credited(credit, nodes, credit.provenance);
  const element = credited(credit, nodes);
  const line = /** @type {Element} */ (element.lastElementChild);
  element.append(make("details", {}, make("summary", {}, line), make("small", {}, credit.provenance)));
  return element;
}
