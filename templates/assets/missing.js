// Most hosts have one 404 page for every edition. This puts the edition's own in its place, before any word is chosen.
import { NOT_FOUND_TABLE, SOURCE_ID, prefix } from "../../edge/addresses.js";

const { path = "", source: built, kept } = document.body.dataset;
// The service worker names a kept edition when it sends this page for one that it cannot reach.
const source = kept ?? /^sources\/([^/]+)/i.exec(location.pathname.slice(path.length))?.[1].toLowerCase();

/** @param {string} id */
async function takePageOf(id) {
  const response = await fetch(path + prefix(id) + NOT_FOUND_TABLE);
  if (!response.ok) return;
  const page = new DOMParser().parseFromString((await response.json()).html, "text/html");
  Object.assign(document.documentElement, { lang: page.documentElement.lang, dir: page.dir });
  document.title = page.title;
  document.body.replaceWith(page.body);
}

if (source && source !== built && SOURCE_ID.test(source)) await takePageOf(source).catch(console.info);
const { explainMissing, explainOffline } = await import("./missing-hint.js");
await (kept ? explainOffline() : explainMissing());
