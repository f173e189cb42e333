// /embed.js: links and tooltips for the references on another site's page.
//
// It must stay small, so all that needs a verse's text is in assets/embed, which is loaded when it is first needed.
import { format } from "../../edge/references/span-format.js";
import { make } from "../assets/embed/shadow.js";
import { detector } from "./detect.js";
import { linkPage } from "./scan.js";
import { addTooltips } from "./tooltip.js";

/** @typedef {"loading" | "unanswered"} Message */

/** What generator/build/pages/embed.py writes into an edition's copy of the script.
 * @typedef {object} Facts
 * @property {string} source
 * @property {string} defaultSource
 * @property {import("./detect.js").Vocabulary} vocabulary
 * @property {Record<"prefix" | "chapter" | "anchor" | "passage" | "reading", string>} paths with % for each value
 * @property {Record<Message | "language", string>} words */

/** What the part that is loaded later is told.
 * @typedef {object} Embed
 * @property {string} site
 * @property {string} own the source whose copy of the script this is
 * @property {string} chosen the source
 * @property {{root?: string, publisher?: string}} trusted
 * @property {(path: string) => Promise<any>} load imports one of the site's modules
 * @property {(source: string) => string} homeOf
 * @property {(ref: string, source: string) => string} pageOf
 * @property {(message: Message) => Node} say */

/** A module has no currentScript, a classic script no import.meta, and other sites' scripts are called embed.js too. */
function ownTag() {
  const stack = new Error().stack;
  const tag = document.currentScript ?? [...document.scripts].find(({ src }) => src && stack?.includes(`${src}:`));
  return /** @type {HTMLScriptElement | undefined} */ (tag);
}

/** @param {string} path @param {...string} values */
const fill = (path, ...values) => path.replace(/%/g, () => `${values.shift()}`);

/** @param {Facts} facts @param {(url: string) => Promise<any>} importModule */
export function start({ source: own, defaultSource, vocabulary, paths, words }, importModule) {
  const tag = ownTag();
  const once = Symbol.for("harness.embed");
  if (!tag || once in window) return;
  Object.assign(window, { [once]: true });

  const folder = new URL(".", tag.src).href;
  const site = folder.endsWith(`/${fill(paths.prefix, own)}`) ? new URL("../..", folder).href : folder;
  const { root, publisher } = tag.dataset;
  const chosen = tag.dataset.source || own;
  let failures = 0;
  /** @type {Promise<(ref: string, shadow: ShadowRoot) => Promise<Node>> | undefined} */
  let reading;

  /** @type {Embed["homeOf"]} */
  const homeOf = (source) => site + (source === defaultSource ? "" : fill(paths.prefix, encodeURIComponent(source)));

  /** @type {Embed["pageOf"]} */
  const pageOf = (ref, source) => {
    const [, book, chapter, verses] = /^(\w+)\.(\d+)(?:\.([\d-]+))?$/.exec(ref) ?? [];
    return homeOf(source) + (book ? fill(paths.chapter, book, chapter) : fill(paths.passage, ref)) + (verses ? fill(paths.anchor, verses) : "");
  };

  /** @type {Embed["say"]} */
  const say = (message) => make("span", { lang: words.language, dir: "auto" }, words[message]);

  // A browser remembers that an import failed, so another try needs another address.
  /** @type {Embed["load"]} */
  const load = (path) =>
    importModule(site + path + (failures ? `?${failures}` : "")).catch((error) => {
      failures++;
      throw error;
    });

  function startReading() {
    reading ??= load(paths.reading).then(
      (module) => module.start({ site, own, chosen, trusted: { root, publisher }, load, homeOf, pageOf, say }),
      () => {
        reading = undefined;
        return () => say("unanswered");
      },
    );
    return reading;
  }

  function begin() {
    addTooltips("a.bible-ref[data-ref]", () => say("loading"), async (link, shadow) => (await startReading())(`${link.getAttribute("data-ref")}`, shadow));
    linkPage(
      detector(vocabulary),
      ({ span }, text) => make("a", { class: "bible-ref", href: pageOf(format(span), chosen), "data-ref": format(span) }, text),
      startReading,
    );
  }

  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", begin);
  else begin();
}
