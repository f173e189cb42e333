// /api/v1/search
import { verseObjects } from "./hits.js";
import { Index } from "./query.js";
import { positions, rank } from "./ranking.js";
import { format, parse, parseBook, tooLong } from "./references.js";
import { Problem, decode } from "./store.js";

/** @typedef {import("./store.js").Table} Table */
/** @typedef {import("./scripture.js").Source} Source */
/** @typedef {{book?: string, offset: number, limit: number}} Narrowing */

// Beside the site's table and the source's.
const MOST_READS = 48;
const MOST_TEXT_READS = 30;

/** @param {Source} source @param {Map<string, string>} parameters @returns {Promise<Table>} */
export async function search(source, parameters) {
  const query = parameters.get("q") ?? "";
  if (tooLong(query)) throw new Problem("long_query");
  const limit = whole(parameters.get("limit"), 20, 1, 100);
  const offset = whole(parameters.get("offset"), 0, 0, 1e9);
  const named = parameters.get("book");
  const narrowing = { book: named && parseBook(named, source.site, source.outline), offset, limit };
  source.check({ book: narrowing.book });
  const found = (await byReference(source, query, narrowing)) ?? (await byWords(source, query.replace(/^ +| +$/g, ""), narrowing));
  return { query, source: source.id, ...found, limit, offset };
}

/** @param {string | undefined} given @param {number} usual @param {number} least @param {number} most */
function whole(given, usual, least, most) {
  const number = /^ *([-+]?\d{1,200})(\.\d*)? *$/.exec(given ?? "");
  return number ? Math.max(least, Math.min(Number(number[1]), most)) : usual;
}

/** Without a number, "Jude" and "Job" are words. @param {Source} source @param {string} query @param {Narrowing} narrowing */
async function byReference(source, query, { book, offset, limit }) {
  /** @type {import("./references.js").Reference | undefined} */
  let reference;
  /** @type {Table[]} */
  let verses = [];
  try {
    reference = parse(query, source.site, source.outline);
    if (reference.chapter === undefined || !/[^0-9][0-9]|^[0-9]+(st|nd|rd|th) ps/.test(query.toLowerCase())) return;
    source.check(reference);
    const document = JSON.parse(decode(await source.verses(reference)));
    if (!book || book === reference.book) verses = document.verses ?? [document];
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    if (!reference) return;
  }
  const hits = verses.slice(offset, offset + limit).map((verse) => ({ ...verse, score: 0, matched: [], marks: [] }));
  return { mode: "reference", ref: format(reference), total: verses.length, hits, words: [], unmatched: [] };
}

/** @param {Source} source @param {string} query @param {Narrowing} narrowing */
async function byWords(source, query, { book, offset, limit }) {
  const index = await Index.open(source);
  const terms = index.terms(query);
  const found = await Promise.all(terms.map((term) => index.occurrences(term)));
  const phrase = terms.some((term) => term.quoted);
  const { complete, total, page } = rank(found, index.table, versesOf(source, book), phrase);
  const ranked = page(offset, limit);
  const verses = ranked.map(({ verse }) => verse);
  const mostReads = Math.min(MOST_TEXT_READS, MOST_READS - index.read.size);
  const hits = (await verseObjects(source, verses, index.table.packSize, mostReads)).map((hit, n) => {
    const at = positions(found, verses[n], index.table.stride);
    const spans = new Map(index.words.spans(hit.text).flatMap(([, start, end], k) => (at.has(k) ? [[start, end]] : [])));
    const matched = [...new Set([...spans].map(([start, end]) => hit.text.slice(start, end)))];
    // Marks count code points, which mean the same in every language.
    const astral = /[\ud800-\udfff]/.test(hit.text);
    const marks = [...spans].map((span) => span.map((unit) => (astral ? [...hit.text.slice(0, unit)].length : unit)));
    return { ...hit, score: ranked[n].score, matched, marks };
  });
  return {
    mode: phrase ? "phrase" : complete ? "terms" : "idea",
    total,
    hits,
    words: [...new Set(terms.flatMap((term) => term.typed))],
    unmatched: [...new Set(found.flatMap((each) => each.unknown))],
  };
}

/** The first verse of a book, and the one after its last. @param {Source} source @param {string} [book] */
function versesOf({ outline }, book) {
  if (!book) return [0, outline.count];
  const refs = Object.keys(outline.chapters);
  const inBook = (/** @type {string} */ ref) => ref.startsWith(`${book}.`);
  const after = refs[refs.findLastIndex(inBook) + 1];
  return [outline.chapters[refs[refs.findIndex(inBook)]][1], after ? outline.chapters[after][1] : outline.count];
}
