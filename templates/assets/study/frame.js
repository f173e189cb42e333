// What each view of a study layer needs: its styles, its messages, its documents and its credit.
import { make } from "../dom.js";
import { cite, loadStudyMessages } from "../messages.js";
import { pageOf, resolved } from "../site.js";

/** @type {Promise<unknown> | undefined} */
let prepared;

/** Loads the styles and the messages once, or again if that failed. */
export function prepare() {
  prepared ??= Promise.all([loadStyles(), loadStudyMessages()]).catch((error) => {
    prepared = undefined;
    throw error;
  });
  return prepared;
}

function loadStyles() {
  const link = make("link", { rel: "stylesheet", href: new URL("./study.css", import.meta.url).href });
  // An owner's custom.css must still come last.
  const main = document.querySelector("link[rel=stylesheet]");
  if (main) main.after(link);
  else document.head.append(link);
  return new Promise((onload, onerror) => Object.assign(link, { onload, onerror }));
}

/** A document, or undefined if the layer has nothing there. It throws if the site could not be read. @param {string} path */
export async function layerDocument(path) {
  const answer = await resolved(path);
  if (answer.status >= 500 && answer.status !== 501) throw new Error(`${path}: ${answer.detail}`);
  return answer.status ? undefined : answer;
}

/** A list's item for a passage of this edition. @param {{ref: string, display: string, text: string}} passage */
export function passageItem({ ref, display, text }) {
  const { lang, dir } = document.documentElement;
  const name = make("a", { href: pageOf(ref) }, make("bdi", {}, cite(display)));
  return make("li", {}, name, make("p", { lang, dir }, text.replace(/¶\s*/g, "")));
}

/** @param {string} attribution */
export const credit = (attribution) => make("p", { class: "credit", lang: "en", dir: "ltr" }, attribution);

/** The attributes for a word of the originals, by its letters: a lexicon's entry names no language.
 * @param {string} word @returns {Record<string, string>} */
export function scriptOf(word) {
  if (/\p{Script=Hebrew}/u.test(word)) return { lang: "he", dir: "rtl" };
  return /\p{Script=Greek}/u.test(word) ? { lang: "grc", dir: "ltr" } : { dir: "auto" };
}
