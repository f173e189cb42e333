// The page of topics: one topic's passages, or else the list of them by letter. Its whole state is in its address.
import * as addresses from "../../../edge/addresses.js";
import { fromRef } from "../../../edge/references/written-spans.js";
import { byId, make, onEditionLink } from "../dom.js";
import { _ } from "../messages.js";
import { returnTo } from "../place.js";
import { local, siteFile, studyTable, topicPageOf } from "../site.js";
import { credit, layerDocument, passageItem, prepare } from "./frame.js";

/** @import { Topic, TopicNames, TopicPassage, Verse } from "../../../edge/schemas.js" */

const [PAGE_SIZE, PREVIEW_VERSES] = [20, 3];
// More topics than this are listed a letter at a time.
const LONG_LIST = 300;

const asked = new URLSearchParams(location.search);

onEditionLink((link) => (link.search = location.search));

/** @param {TopicPassage} passage */
async function withPreview({ ref, display }) {
  const { book, chapter, lastChapter, first = 1, last = Infinity } = fromRef(ref.split(",")[0]);
  /** @type {Verse[]} */
  const verses = (await local(addresses.chapter(`${book}.${chapter}`))).verses;
  const covered = verses.filter(({ verse }) => verse >= first && (chapter < lastChapter || verse <= last));
  const text = covered.slice(0, PREVIEW_VERSES).map((verse) => verse.text).join(" ");
  return passageItem({ ref, display, text: covered.length > PREVIEW_VERSES ? `${text} …` : text });
}

/** @param {Topic} topic */
async function showTopic({ slug, name, passages }) {
  document.title = `${name} · ${document.title}`;
  byId("name").replaceChildren(make("bdi", {}, name));
  const start = Math.max(0, Math.floor(Number(asked.get("offset"))) || 0);
  const { lang, dir } = document.documentElement;
  const items = await Promise.all(passages.slice(start, start + PAGE_SIZE).map(withPreview));
  const turns = [make("a", { href: topicPageOf("") }, _("All topics"))];
  if (start + PAGE_SIZE < passages.length) turns.push(make("a", { rel: "next", href: `${topicPageOf(slug)}&offset=${start + PAGE_SIZE}` }, _("Next")));
  byId("topic").append(make("ol", { id: "hits", lang, dir }, ...items), make("nav", { class: "turn", "aria-label": _("Pages of results") }, ...turns));
  return passages.length ? "" : _("This edition does not have that passage.");
}

/** @param {TopicNames} names */
function showList(names) {
  const initial = (/** @type {string} */ slug) => (/^\d/.test(slug) ? "0" : [...slug][0]);
  const slugs = Object.keys(names).sort();
  const letters = slugs.length > LONG_LIST ? [...new Set(slugs.map(initial))] : [];
  const letter = letters.find((each) => each === asked.get("letter")) ?? letters.find((each) => each !== "0");
  const letterLink = (/** @type {string} */ each) => make("a", { href: `?letter=${each}`, ...(each === letter && { "aria-current": "page" }) }, each.toUpperCase());
  const item = (/** @type {string} */ slug) => make("li", {}, make("a", { href: topicPageOf(slug), dir: "auto" }, names[slug]));
  byId("topic").append(
    make("ol", { class: "chapters" }, ...letters.map((each) => make("li", {}, letterLink(each)))),
    make("ul", { class: "topics" }, ...slugs.filter((slug) => !letter || initial(slug) === letter).map(item)),
  );
}

/** Fills the page, and gives what its status line must say. */
async function show() {
  const [{ layers }] = await Promise.all([studyTable(), prepare()]);
  if (!layers.topics) return _("This site has no topics.");
  const name = asked.get("name")?.trim();
  const topic = /** @type {Topic | undefined} */ (name ? await layerDocument(addresses.topic(encodeURIComponent(name))) : undefined);
  const said = topic ? await showTopic(topic) : name ? _("There is no such topic.") : "";
  if (!topic) showList(await siteFile(addresses.topicsTable("list")));
  byId("topic").append(credit(layers.topics));
  byId("ask").hidden = Boolean(topic);
  returnTo();
  return said;
}

byId("hint").textContent = _("Loading…");
byId("hint").textContent = await show().catch(() => _("The site did not answer. Check your connection and try again."));
