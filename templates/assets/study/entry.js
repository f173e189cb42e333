// The lexicon page: one entry, and the verses of this edition that use the word. Its whole state is in its address.
import * as addresses from "../../../edge/addresses.js";
import { byId, make, onEditionLink } from "../dom.js";
import { _, ngettext, number } from "../messages.js";
import { returnTo } from "../place.js";
import { entryPageOf, studyTable } from "../site.js";
import { chart } from "./chart.js";
import { credit, layerDocument, passageItem, prepare, scriptOf } from "./frame.js";

/** @import { LexiconEntry, Verse } from "../../../edge/schemas.js" */

const PAGE_SIZE = 20;

const asked = new URLSearchParams(location.search);
const [id, askedBook] = ["id", "book"].map((name) => asked.get(name)?.trim() ?? "");

onEditionLink((link) => (link.search = location.search));

/** The dictionary's English, in which each other entry that it names is a link. @param {string} tag @param {string} text */
function english(tag, text) {
  const pieces = text.split(/\b([HG][1-9]\d*)\b/).map((piece, n) => (n % 2 ? make("a", { href: entryPageOf(piece) }, piece) : piece));
  return make(tag, { lang: "en", dir: "ltr" }, ...pieces);
}

/** @param {LexiconEntry} entry */
function definitionOf({ id, transliteration, pronunciation, definition, derivation, usage }) {
  const facts = [[_("Derivation"), derivation], [_("In the King James Version"), usage]].filter(([, text]) => text);
  return [
    make("p", { class: "sounds", lang: "en", dir: "ltr" }, make("i", {}, transliteration), ...[pronunciation, id].filter(Boolean).map((text) => ` · ${text}`)),
    english("p", definition),
    ...(facts.length ? [make("dl", {}, ...facts.flatMap(([name, text]) => [make("dt", {}, name), english("dd", text)]))] : []),
  ];
}

/** @param {string[]} refs */
async function versesOf(refs) {
  /** @type {{verses: Verse[]}[]} */
  const passages = (await layerDocument(addresses.passages(refs.join())))?.passages ?? [];
  const { lang, dir } = document.documentElement;
  return make("ol", { id: "hits", lang, dir }, ...passages.flatMap(({ verses }) => verses).map(passageItem));
}

/** @param {LexiconEntry} entry */
async function usesOf(entry) {
  const book = entry.books.find((each) => each.id === askedBook.toLowerCase() && each.verseCount);
  const refs = entry.refs.filter((ref) => !book || ref.startsWith(`${book.id}.`));
  const lastStart = refs.length - 1 - ((refs.length - 1) % PAGE_SIZE);
  const start = Math.max(0, Math.min(Math.floor(Number(asked.get("offset"))) || 0, lastStart));
  const shown = refs.slice(start, start + PAGE_SIZE);
  /** @param {string} book @param {number} [offset] */
  const addressOf = (book, offset) => `${entryPageOf(entry.id)}${book && `&book=${book}`}${offset ? `&offset=${offset}` : ""}#verses`;

  const said = [ngettext("%(num)s verse.", "%(num)s verses.", refs.length), " "];
  if (shown.length < refs.length) said.push(_("%(first)s to %(last)s shown.", { first: number(start + 1), last: number(start + shown.length) }), " ");
  const turns = [];
  if (start) turns.push(make("a", { rel: "prev", href: addressOf(book?.id ?? "", Math.max(0, start - PAGE_SIZE)) }, _("Previous")));
  if (start + PAGE_SIZE < refs.length) turns.push(make("a", { rel: "next", href: addressOf(book?.id ?? "", start + PAGE_SIZE) }, _("Next")));
  return [
    make("h2", {}, _("Uses by book"), " ", make("small", {}, _("%(total)s in all", { total: number(entry.count) }))),
    ...chart(entry.books.filter(({ verseCount }) => verseCount), book?.id ?? "", addressOf),
    make("h2", { id: "verses", tabindex: -1 }, book ? make("bdi", {}, book.name) : _("All books")),
    make("p", { class: "note" }, ...said, ...(book ? [make("a", { href: addressOf("") }, _("All books"))] : [])),
    await versesOf(shown),
    ...(turns.length ? [make("nav", { class: "turn", "aria-label": _("Pages of results") }, ...turns)] : []),
  ];
}

/** Fills the page, and gives what its status line must say. */
async function show() {
  const [{ layers }] = await Promise.all([studyTable(), prepare()]);
  if (!layers.lexicon) return _("This site has no lexicon.");
  const entry = /** @type {LexiconEntry | undefined} */ (id ? await layerDocument(addresses.lexicon(encodeURIComponent(id))) : undefined);
  if (!entry) return _("The lexicon has no such entry. Search for a Strong’s number, such as H430 or G26.");
  document.title = `${entry.id} ${entry.transliteration} · ${document.title}`;
  byId("lemma").replaceChildren(make("bdi", scriptOf(entry.lemma), entry.lemma || entry.id));
  const uses = entry.refs.length ? await usesOf(entry) : [make("p", { class: "note" }, _("No verse of this edition is known to use this word."))];
  byId("entry").append(...definitionOf(entry), ...uses, credit(entry.attribution));
  if (!returnTo() && location.hash === "#verses") document.getElementById("verses")?.scrollIntoView();
  return "";
}

byId("hint").textContent = _("Loading…");
const said = await show().catch(() => _("The site did not answer. Check your connection and try again."));
byId("hint").textContent = said;
byId("ask").hidden = !said;
