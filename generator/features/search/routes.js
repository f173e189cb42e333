// /api/v1/search
import * as answers from "../../../edge/answers.js";
import { entriesSpelt } from "../lexicon/spellings.js";
import { readId } from "../words/concordance.js";
import { marked, opening, verseObjects } from "./resolver/hits.js";
import { Matcher } from "./resolver/matching.js";
import { booksOf, clampedInteger, versesOf } from "../../../edge/parameters.js";
import { passagesMeant } from "./resolver/passages.js";
import { Index } from "./resolver/word-index.js";
import { readTerms, wordsSought } from "./resolver/terms.js";
import { PublishedSource } from "../../../edge/scripture.js";
import { byNumber } from "./resolver/by-number.js";
import { byReference } from "./resolver/by-reference.js";
import { Problem, encode } from "../../../edge/store.js";

/** @import { Call } from "../../../edge/router.js" */
/** @import { Hit, Search } from "../../../edge/schemas.js" */

/** A reference sets `source`, as it may name another edition.
 * @typedef {Omit<Search, "passages" | "near" | "query" | "limit" | "offset" | "source"> & {source?: string}} Findings */
/** @typedef {{books: string[], offset: number, limit: number}} Narrowing */

// The search by words has used some reads, so the hits of an entry may come from only so many chapters' files.
const AFTER_ENTRIES = 10;
const [FEW_VERSES, SHORT_WORD] = [10, 3];
// In words.
const LONGEST_NAME = 14;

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
  const found = exact ? { passages: [], ...exact, near: [] } : await byWordsOrEntry(source, query.trim(), narrowing);
  const sought = !exact && found.unmatched.map(readId).find(Boolean);
  let lacking;
  if (id && !numbered) lacking = answers.fill(site.problems.lacks_concordance.detail, { id });
  else if (sought) lacking = answers.fill(site.problems.number_among_words.detail, { id: sought });
  return { query, source: source.id, ...found, lacking, limit, offset };
}

/** A Greek or Hebrew word that the text lacks is sought by its entry's number.
 * @param {PublishedSource} source @param {string} query @param {Narrowing} narrowing */
async function byWordsOrEntry(source, query, narrowing) {
  const index = await Index.open(source);
  const found = await byWords(index, query, narrowing);
  const [word, ...others] = found.words;
  const isLacking = found.unmatched.length > 0 && !found.near.length;
  // "Man" and "dad" spell Hebrew words too.
  const isRare = found.unmatched.length > 0 || (found.total > 0 && found.total < FEW_VERSES);
  const mayBeForeign = /[\p{sc=Greek}\p{sc=Hebrew}]/u.test(word) || (isRare && (word.length > SHORT_WORD || !found.passages.length));
  // A site whose index has no renown is too old to have the lexicon's spellings.
  const entries = mayBeForeign && !others.length && index.table.renown ? await entriesSpelt(source, word) : [];
  if (!entries.length) return found;
  const numbered = isLacking ? await byNumber(source, entries[0].id, narrowing, AFTER_ENTRIES) : undefined;
  const attribution = [found.attribution, source.site.siteLayers.lexicon, numbered?.attribution].filter(Boolean).join(" ");
  return { ...found, ...numbered, entries, attribution };
}

/** @param {Index} index @param {string} query @param {Narrowing} narrowing
 * @returns {Promise<Findings & Pick<Search, "passages" | "near">>} */
async function byWords(index, query, { books, offset, limit }) {
  const { source } = index;
  const sought = wordsSought(query, index.table);
  const terms = await readTerms(index, sought);
  const matcher = await Matcher.open(index, terms, versesOf(source, books));
  const meant = offset || terms.length > LONGEST_NAME ? [] : await passagesMeant(index, sought, books, matcher.withEveryTerm.total > 0);
  const { mode, total, hits, near } = await matcher.matches(offset, limit);
  const shown = [...hits, ...near].map(({ verse }) => verse);
  const openings = meant.map(({ verses }) => opening(source, verses));
  const positions = [...shown, ...openings.flat()];
  const maxReads = Math.min(source.site.limits.chapterReads, index.readsLeft);
  const verses = await verseObjects(source, positions, index.table.packSize, maxReads, new Set(shown));
  /** @param {number[]} some */
  const textOf = (some) => some.map((position) => verses[positions.indexOf(position)].text).join(" ");
  return {
    mode,
    total,
    passages: meant.map(({ ref, display, name }, n) => ({ ref, display, name, text: textOf(openings[n]) })),
    hits: hits.map((each, n) => marked(verses[n], each, matcher.found, index)),
    near: near.map((each, n) => marked(verses[hits.length + n], each, matcher.words, index)),
    words: [...new Set(terms.flatMap((term) => term.typed))],
    unmatched: [...new Set(matcher.found.flatMap((each) => each.unknown))],
    attribution: meant.some(({ kind }) => kind === "topic") ? source.site.siteLayers.topics : undefined,
  };
}
