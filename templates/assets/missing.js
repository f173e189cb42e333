// The 404 page reads its own address as a reference, so that /John/3/16 still leads somewhere.
import * as addresses from "../../edge/addresses.js";
import { byId } from "./dom.js";
import { hint, sentencesOf } from "./hint.js";
import { _ } from "./messages.js";
import { editionsOf, here, homeOf, pageOf } from "./site.js";

const path = new URLSearchParams(`p=${location.pathname}`).get("p")?.slice(document.body.dataset.path?.length) ?? "";
const [, named = here, foundation, rest] = /^(?:sources\/([^/]+)\/?)?(foundation(?:\/|$))?(.*?)(?:\.html|\/)?$/is.exec(path) ?? [];
const source = named.toLowerCase();
const words = rest.replace("/", " ").replace(/\/v?/, ":").replace(/(?<=\D)[-_]|[-_](?=\D)/g, " ");

/** One 404 page serves every edition, and is built with the default one's links. */
function stayInEdition() {
  document.querySelector("form.finder")?.setAttribute("action", homeOf(source) + addresses.SEARCH_PAGE);
  for (const page of [addresses.FOUNDATION, addresses.SEARCH_PAGE]) {
    for (const link of document.querySelectorAll(`a[href="${homeOf(here)}${page}"]`)) link.setAttribute("href", homeOf(source) + page);
  }
}

async function explain() {
  if (source !== here && !(await editionsOf(undefined, [source])).some(({ id }) => id === source)) {
    return byId("hint").append(_("This site does not have that edition."));
  }
  stayInEdition();
  const hinted = words ? await hint(words, source) : { page: pageOf("", source), offer: [] };
  const page = foundation && hinted.page && new URL(hinted.page, location.href);
  // A host that has lost a page's file would otherwise be asked for it again and again.
  if (page && page.pathname !== location.pathname.replace(/\/$/, "")) {
    page.hash ||= location.hash;
    return location.replace(page);
  }
  // Elsewhere, an address with a number in it is seldom meant as a reference.
  if (foundation || hinted.offer.length) byId("hint").append(...sentencesOf(hinted));
}

await explain();
