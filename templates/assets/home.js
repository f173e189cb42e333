// The home page: offers the reader's own edition and place, and makes the example request for real.
import "./commands.js";
import { withNodes, wordsIn } from "./catalogue.js";
import { byId, make } from "./dom.js";
import { citationOf, recentPlaces } from "./memory.js";
import { _, number, words } from "./messages.js";
import { editionLink, inReadersLanguage } from "./nearby.js";
import { file, here, homeOf, pageOf, resolved } from "./site.js";

const { path = "", messages: ownLanguage, default: first } = document.body.dataset;

/** It is in the language of the pages that were being read. */
async function offerPlace() {
  const [place] = recentPlaces();
  if (!place) return;
  const { source, name, messages } = place;
  const { ref, display } = citationOf(place);
  const { _, cite } = messages === ownLanguage ? words : await wordsIn(path, messages);
  const passage = make("bdi", {}, cite(display));
  const href = pageOf(ref, source);
  const link = make("a", { href, lang: messages ?? "en", dir: _("ltr") }, ...withNodes(_("Continue reading %(passage)s"), { passage }));
  byId("resume")?.replaceChildren(link, ...(source === here ? [] : [make("small", {}, make("bdi", {}, name))]));
}

/** Only at the root, as any other edition was chosen. It never redirects. */
async function offerLanguage() {
  const editions = here === first ? await inReadersLanguage() : [];
  if (editions.length) document.querySelector("main")?.prepend(make("p", { id: "offered" }, ...editions.map((each) => editionLink(each, homeOf(each.id)))));
}

offerPlace();
offerLanguage().catch(console.info);
// Going back may show this page as it was left.
addEventListener("pageshow", ({ persisted }) => persisted && offerPlace());

const exchange = byId("request");
const [status, answer] = exchange.querySelectorAll("[role=status], pre");
const lang = answer.querySelector("bdi")?.lang ?? "";
const start = performance.now();
const verse = await ("compact" in exchange.dataset ? resolved : file)(exchange.dataset.address ?? "").catch(() => null);
if (verse?.text) {
  status.textContent = _("answered in %(time)s ms", { time: number(Math.round(performance.now() - start)) });
  const rows = Object.entries(verse).flatMap(([key, value], n) => {
    const json = JSON.stringify(value, null, 1).replace(/,\n/g, ",").replace(/\n ?/g, "");
    return [`${n ? "," : ""}\n  "${key}": `, key === "text" ? make("bdi", { lang }, json) : json];
  });
  answer.replaceChildren("{", ...rows, "\n}");
} else {
  status.textContent = _("no answer; this is a stored copy");
}
