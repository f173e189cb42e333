// The search page. Its whole state is in its address.
import * as addresses from "../../edge/addresses.js";
import { byId, make, onEditionLink } from "./dom.js";
import { couldNotLoad, hint, sentencesOf } from "./hint.js";
import { _, cite, ngettext, number, words } from "./messages.js";
import { returnTo } from "./place.js";
import { reasonFor } from "./refusals.js";
import { entryPageOf, insteadOf, local, pageOf, resolved, studyTable, topicPageOf } from "./site.js";

/** @typedef {import("./site.js").Table} Table */

const CHAPTER_AND_VERSE = /\p{Nd}\s*[:.：]\s*\p{Nd}/u;
const NUMBERS_ALONE = /^\p{Nd}+\s*[:.：]\s*\p{Nd}[^\p{L}]*$/u;
const MINUS = /(?:^|\s)[-−]\p{L}/u;
const STRONGS_NUMBER = /^([HG])0*([1-9]\d*)[a-z]?$/i;
// A number alone, such as 666, is a word to search for.
const ENDS_IN_NUMBER = /\p{L}.*\p{Nd}\p{P}*$/u;
// So many passages are shown at first, if there are verses to show under them.
const FEW_PASSAGES = 3;

const asked = new URLSearchParams(location.search);
const [query, typedBook, offset] = ["q", "book", "offset"].map((name) => asked.get(name)?.trim() ?? "");
const [box, books] = /** @type {HTMLInputElement[]} */ ([byId("q"), byId("book")]);
const nameOf = (/** @type {string} */ id) => [...books.querySelectorAll("option")].find(({ value }) => value === id)?.text;
// An address may name a book in any way that the API takes.
/** @type {string} */
const book = nameOf(typedBook) ? typedBook : ((await local(addresses.book(encodeURIComponent(typedBook))).catch(() => undefined))?.id ?? typedBook);
const hasBook = Boolean(nameOf(book));
/** With a book chosen, 3:16 is a verse of it. */
const sought = book && hasBook && NUMBERS_ALONE.test(query) ? `${nameOf(book)} ${query}` : query;

function showAsked() {
  box.value = query;
  books.value = hasBook ? book : "";
}

showAsked();
// After Back, a browser would put back what the form last held, which was the next search.
books.autocomplete = "off";
addEventListener("pageshow", ({ persisted }) => persisted && showAsked());

// Each key changes a closed list's choice, so someone who types in it searches with Enter.
let isTyping = false;
const submit = () => box.value && box.form?.requestSubmit();
books.addEventListener("pointerdown", () => (isTyping = false));
books.addEventListener("change", () => isTyping || submit());
books.addEventListener("keydown", (event) => {
  isTyping = event.key !== "Enter";
  if (isTyping || !box.value) return;
  event.preventDefault();
  submit();
});

onEditionLink((link) => (link.search = String(new URLSearchParams(Object.entries({ q: query, book, offset }).filter(([, value]) => value)))));

/** @param {Table} hit */
function entry({ ref, display, text, marks, source }) {
  const letters = [...text];
  let at = /^[¶ ]*/.exec(text)?.[0].length;
  const pieces = marks.flatMap((/** @type {number[]} */ [start, end]) => {
    const before = letters.slice(at, start).join("");
    return [before, make("mark", {}, letters.slice(start, (at = end)).join(""))];
  });
  const name = make("a", { href: pageOf(ref, source) }, make("bdi", {}, cite(display)));
  return make("li", {}, name, make("p", {}, ...pieces, letters.slice(at).join("")));
}

/** Made here, so that an owner's own search page has it too. @param {Table[]} verses */
function nearMatches(verses) {
  const { lang, dir } = byId("hits");
  return make(
    "aside",
    { id: "near", "aria-labelledby": "near-title" },
    make("h2", { id: "near-title" }, _("Near matches")),
    make("p", { class: "note" }, _("These verses do not match exactly, but one may be the verse that you mean.")),
    make("ol", { lang, dir }, ...verses.map(entry)),
  );
}

/** @param {Table} passage */
function passageEntry({ ref, display, name, text }) {
  const link = make("a", { href: pageOf(ref) }, make("bdi", {}, cite(display)));
  return make("li", {}, link, " ", make("bdi", { class: "note" }, name), make("p", {}, text.replace(/¶\s*/g, "")));
}

/** Made here, as the near matches are. @param {Table} answer */
function namedPassages({ passages, mode, total, attribution }) {
  const { lang, dir } = byId("hits");
  const list = (/** @type {Table[]} */ some) => make("ol", { lang, dir }, ...some.map(passageEntry));
  const count = total && mode !== "idea" ? FEW_PASSAGES : passages.length;
  const rest = passages.length > count ? [make("details", {}, make("summary", {}, _("More passages")), list(passages.slice(count)))] : [];
  const section = make("section", { id: "passages", "aria-labelledby": "passages-title" }, make("h2", { id: "passages-title" }, _("Passages")), list(passages.slice(0, count)), ...rest);
  if (attribution) studyTable().then(({ layers }) => layers.topics && section.append(make("p", { class: "note" }, make("a", { href: topicPageOf("") }, _("All topics")))), () => {});
  return section;
}

/** @param {Table} entry */
const entryLink = ({ id, lemma, transliteration, gloss }) =>
  make("p", { lang: "en", dir: "ltr" }, make("a", { href: entryPageOf(id) }, make("bdi", {}, lemma), ` ${transliteration}`), ` ${id}: ${gloss}`);

/** @param {Table} answer */
function summary({ mode, total, hits, offset, unmatched }) {
  const sentences = hasBook ? [] : [_("This edition does not have that book, so all books were searched.")];
  if (MINUS.test(query)) sentences.push(_("A minus sign does not leave a word out, so that word was sought too."));
  if (!total) sentences.push(book && hasBook ? _("No verse of %(book)s matches.", { book: nameOf(book) ?? "" }) : _("No verse matches."));
  else if (mode !== "idea") sentences.push(ngettext("%(num)s verse.", "%(num)s verses.", total));
  else sentences.push(ngettext("No verse has every word. Some are in %(num)s verse.", "No verse has every word. Some are in %(num)s verses.", total));
  if (total > hits.length) sentences.push(_("%(first)s to %(last)s shown.", { first: number(offset + 1), last: number(offset + hits.length) }));
  if (unmatched.length) sentences.push(_("Nowhere in the text: %(words)s.", { words: unmatched.join(", ") }));
  return sentences.join(" ");
}

/** @param {string} rel @param {string} label @param {number} start */
function pageLink(rel, label, start) {
  asked.set("offset", String(Math.max(0, start)));
  return make("a", { rel, href: `?${asked}` }, label);
}

/** @param {string} start @returns {Promise<Table>} */
async function results(start) {
  const answer = await resolved(`${addresses.SEARCH}?${new URLSearchParams({ q: sought, book: hasBook ? book : "", offset: start })}`);
  // An address from another edition may ask for a page beyond this one's last.
  if (!answer.total || answer.hits.length) return answer;
  return results(String(answer.total - 1 - ((answer.total - 1) % answer.limit)));
}

/** @param {Table} answer */
function showResults(answer) {
  const { hits, near, limit, total, offset: start } = answer;
  byId("found").textContent = summary(answer);
  if (!total && book && hasBook) byId("found").append(" ", make("a", { href: `?${new URLSearchParams({ q: query })}` }, _("Search all books")));
  const first = [...(answer.entries ?? []).map(entryLink), ...(answer.passages?.length ? [namedPassages(answer)] : [])];
  byId("found").parentElement?.before(...first);
  byId("hits").replaceChildren(...hits.map(entry));
  if (answer.attribution) byId("pages").after(make("p", { class: "note credit", lang: "en", dir: "ltr" }, answer.attribution));
  if (near?.length) byId("hits")[near[0].score > hits[0]?.score && answer.mode === "idea" ? "before" : "after"](nearMatches(near));
  if (total && start > 0) byId("pages").append(pageLink("prev", _("Previous"), start - limit));
  if (start + limit < total) byId("pages").append(pageLink("next", _("Next"), start + limit));
  byId("pages").hidden = !byId("pages").children.length;
  returnTo();
}

/** @param {Table} problem */
const refusalOf = (problem) =>
  [...query].length > box.maxLength ? _("A search has at most %(max)s characters.", { max: number(box.maxLength) }) : reasonFor(problem, words);

/** Above what is said of this edition, in a language that the reader may not know. */
async function offerOtherEditions() {
  const offer = await (await import("./other-script.js")).offerOtherScript(query, `${addresses.SEARCH_PAGE}?${new URLSearchParams({ q: query })}`);
  if (offer) box.form?.after(offer);
}

/** Goes to the passage, or says why there is none. @param {Table} answer */
async function openReference({ ref, source, total, unmatched: [lacking] }) {
  const hinted = total ? { page: pageOf(ref, source), offer: [] } : await hint(ref, source);
  if (hinted.page) {
    const page = new URL(hinted.page, location.href);
    if (lacking) page.searchParams.set("translation", lacking);
    return location.replace(page);
  }
  byId("hint").append(...sentencesOf(lacking ? hinted : await hint(sought)));
  byId("found").textContent = lacking ? await insteadOf(lacking) : "";
}

async function offerEntry() {
  const [, letter, number] = STRONGS_NUMBER.exec(query) ?? [];
  if (!letter || !(await studyTable()).layers.lexicon) return;
  const id = letter.toUpperCase() + number;
  byId("hint").append(make("a", { href: entryPageOf(id) }, _("Look up %(id)s in the lexicon", { id })), " ");
}

async function search() {
  document.title = `${query} · ${document.title}`;
  byId("found").textContent = _("Searching…");
  const [answer] = await Promise.all([results(offset), offerEntry()]);
  if (answer.mode === "reference") return openReference(answer);
  if (answer.mode === "strongs") return showResults(answer);
  const hasEveryWord = answer.total && answer.mode !== "idea";
  if (!hasEveryWord && document.querySelector("details.edition")) offerOtherEditions().catch(console.info);
  // Good results need not wait for the reader of references to load.
  const isPlainSearch = hasEveryWord && !CHAPTER_AND_VERSE.test(query);
  if (isPlainSearch) showResults(answer);
  const hinted = await hint(sought).catch(() => /** @type {import("./hint.js").Hint} */ ({ offer: [] }));
  // "Feeding of the 5000" is no faulty reference.
  const isNamed = answer.passages?.length && hinted.refusal && !hinted.offer.length && !CHAPTER_AND_VERSE.test(query);
  const isRefused = hinted.refusal && !isPlainSearch && (CHAPTER_AND_VERSE.test(query) || ENDS_IN_NUMBER.test(query) || !answer.total) && !isNamed;
  byId("hint").append(...(isRefused ? sentencesOf(hinted) : hinted.offer));
  if (isRefused || (hinted.page && !hasEveryWord && !answer.passages?.length)) byId("found").textContent = "";
  else if (answer.title) byId("found").textContent = refusalOf(answer);
  else if (!isPlainSearch) showResults(answer);
}

if (query) await search().catch(() => (byId("found").textContent = couldNotLoad()));
else box.focus();
