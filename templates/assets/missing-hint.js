// The 404 page reads its own address as a reference, so that /John/3/16 still leads somewhere.
import { byId, make } from "./dom.js";
import { hint, sentencesOf } from "./hint.js";
import { _, withNodes } from "./messages.js";
import { editionsOf, here, homeOf, pageOf } from "./site.js";

const path = new URLSearchParams(`p=${location.pathname}`).get("p")?.slice(document.body.dataset.path?.length) ?? "";

/** @param {string} id in any case */
const editionCalled = async (id) => (await editionsOf(undefined, [id.toLowerCase()])).find((each) => each.id === id.toLowerCase());

/** /web and /sources/WEB/ mean /sources/web/. @param {string} id @param {string} rest */
async function offerEdition(id, rest) {
  const edition = await editionCalled(id);
  const link = edition && make("a", { href: homeOf(edition.id) + encodeURI(rest) + location.search + location.hash }, make("bdi", { lang: edition.language }, edition.name));
  if (link) byId("hint").append(...withNodes(_("Did you mean %(link)s?"), { link }));
  return Boolean(link);
}

export async function explainMissing() {
  const [, named, foundation = "", rest] = /^(?:sources\/([^/]+)\/?)?(foundation(?:\/|$))?(.*?)(?:\.html|\/)?$/is.exec(path) ?? [];
  const source = named?.toLowerCase() ?? here;
  if (source !== here && !(await editionCalled(source))) return byId("hint").append(_("This site does not have that edition."));
  if (named && named !== source && !foundation && (await offerEdition(source, rest))) return;
  if (!named && !foundation && (await offerEdition(rest.split("/")[0], rest.replace(/^[^/]*\/*/, "")))) return;
  const words = rest.replace("/", " ").replace(/\/v?/, ":").replace(/(?<=\D)[-_]|[-_](?=\D)/g, " ");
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

export async function explainOffline() {
  const { wholeCopies } = await import("./offline/copies.js");
  const links = (await wholeCopies()).map(({ source, name }) => make("li", {}, make("a", { href: pageOf("", source) }, make("bdi", {}, name))));
  document.querySelector("h1")?.replaceChildren(_("No connection"));
  byId("hint").append(_("The site did not answer, and this page is not kept on this device. These editions are:"));
  byId("hint").after(make("ul", { class: "entries" }, ...links));
}
