// /api/v1/search
import * as answers from "../../../edge/answers.js";
import { readId } from "../words/concordance.js";
import { marked, verseObjects } from "./resolver/hits.js";
import { Matcher } from "./resolver/matching.js";
import { clampedInteger } from "../../../edge/parameters.js";
import { Index } from "./resolver/query.js";
import { parseBook, tooLong } from "../../../edge/references/references.js";
import { PublishedSource } from "../../../edge/scripture.js";
import { byNumber } from "./resolver/by-number.js";
import { byReference } from "./resolver/by-reference.js";
import { Problem, encode, own } from "../../../edge/store.js";

/** @import { Call } from "../../../edge/router.js" */
/** @import { Findings, Hit, SearchAnswer } from "../../../edge/schemas.js" */

/** @typedef {{books: string[], offset: number, limit: number}} Narrowing */

const TESTAMENTS = { ot: "OT", old: "OT", nt: "NT", new: "NT", dc: "DC" };

/** @param {Call} call */
export async function respond(call) {
  const answer = await search(await PublishedSource.open(call.store, call.source), call.query);
  return answers.document({ ...call, source: answer.source ?? call.source }, encode(answer));
}

/** @param {PublishedSource} source @param {Map<string, string>} parameters @returns {Promise<SearchAnswer>} */
async function search(source, parameters) {
  const { site } = source;
  const query = parameters.get("q") ?? "";
  if (tooLong(query, site)) throw new Problem("long_query");
  const limit = clampedInteger(parameters.get("limit"), site.limits.defaultHits, 1, site.limits.hits);
  const offset = clampedInteger(parameters.get("offset"), 0, 0, 1e9);
  const narrowing = { books: booksOf(source, parameters), offset, limit };
  const id = readId(query.replace(/^[ "“”.,;]+|[ "“”.,;]+$/g, ""));
  const numbered = id && (await byNumber(source, id, narrowing));
  const exact = numbered || (await byReference(source, query, narrowing));
  const { near, ...found } = exact ? { ...exact, near: [] } : await byWords(source, query.replace(/^ +| +$/g, ""), narrowing);
  const sought = !exact && found.unmatched.map(readId).find(Boolean);
  let lacking;
  if (id && !numbered) lacking = answers.fill(site.problems.lacks_concordance.detail, { id });
  else if (sought) lacking = answers.fill(site.problems.number_among_words.detail, { id: sought });
  return { query, source: source.id, ...found, lacking, near, limit, offset };
}

/** The source's books that are to be searched. @param {PublishedSource} source @param {Map<string, string>} parameters */
function booksOf(source, parameters) {
  const [named, given] = [parameters.get("book"), parameters.get("testament")];
  const books = named ? [parseBook(named, source.site, source.outline)] : Object.keys(source.outline.books);
  if (named) source.check({ book: books[0] });
  if (!given) return books;
  const testament = own(TESTAMENTS, given.replace(/^ +| +$/g, "").toLowerCase());
  if (!testament) throw new Problem("testament", { input: [...given].slice(0, 40).join("") });
  return books.filter((book) => source.site.books[book].testament === testament);
}

/** @param {PublishedSource} source @param {string} query @param {Narrowing} narrowing
 * @returns {Promise<Findings & {near: Hit[]}>} */
async function byWords(source, query, { books, offset, limit }) {
  const index = await Index.open(source);
  const terms = index.terms(query);
  const matcher = await Matcher.open(source, index, terms);
  const { mode, total, hits, near } = await matcher.matches(versesOf(source, books), offset, limit);
  const maxReads = Math.min(source.site.limits.chapterReads, matcher.readsLeft);
  const shown = [...hits, ...near].map(({ verse }) => verse);
  const verses = await verseObjects(source, shown, index.table.packSize, maxReads);
  return {
    mode,
    total,
    hits: hits.map((each, n) => marked(verses[n], each, matcher.found, index)),
    words: [...new Set(terms.flatMap((term) => term.typed))],
    unmatched: [...new Set(matcher.found.flatMap((each) => each.unknown))],
    near: near.map((each, n) => marked(verses[hits.length + n], each, matcher.words, index)),
  };
}

/** The first verse of some books, and the one after their last. A testament's books are side by side among the leaves.
 * @param {PublishedSource} source @param {string[]} books */
function versesOf({ outline }, books) {
  const refs = Object.keys(outline.chapters);
  const inside = (/** @type {string} */ ref) => books.includes(ref.split(".")[0]);
  const [first, after] = [refs.find(inside), refs[refs.findLastIndex(inside) + 1]];
  return first ? [outline.chapters[first].index, after ? outline.chapters[after].index : outline.count] : [0, 0];
}
