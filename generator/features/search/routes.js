// /api/v1/search
import * as answers from "../../../edge/answers.js";
import { readId } from "../words/concordance.js";
import { marked, verseObjects } from "./resolver/hits.js";
import { Matcher } from "./resolver/matching.js";
import { booksOf, clampedInteger, versesOf } from "../../../edge/parameters.js";
import { Index } from "./resolver/word-index.js";
import { readTerms, withoutQuestion } from "./resolver/terms.js";
import { PublishedSource } from "../../../edge/scripture.js";
import { byNumber } from "./resolver/by-number.js";
import { byReference } from "./resolver/by-reference.js";
import { Problem, encode } from "../../../edge/store.js";

/** @import { Call } from "../../../edge/router.js" */
/** @import { Hit, Search } from "../../../edge/schemas.js" */

/** A reference sets `source`, as it may name another edition.
 * @typedef {Omit<Search, "near" | "query" | "limit" | "offset" | "source"> & {source?: string}} Findings */
/** @typedef {{books: string[], offset: number, limit: number}} Narrowing */

/** @param {Call} call */
export async function search(call) {
  const answer = await findings(await PublishedSource.open(call.store, call.source), call.query);
  return answers.document({ ...call, source: answer.source ?? call.source }, encode(answer));
}

/** @param {PublishedSource} source @param {Map<string, string>} parameters @returns {Promise<Search>} */
async function findings(source, parameters) {
  const { site } = source;
  const query = parameters.get("q") ?? "";
  if ([...query.slice(0, 2 * site.limits.searchCharacters + 2)].length > site.limits.searchCharacters) throw new Problem("long_query");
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

/** @param {PublishedSource} source @param {string} query @param {Narrowing} narrowing
 * @returns {Promise<Findings & {near: Hit[]}>} */
async function byWords(source, query, { books, offset, limit }) {
  const index = await Index.open(source);
  const terms = await readTerms(index, withoutQuestion(query, index.table));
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
