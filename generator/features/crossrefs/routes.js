// The routes of cross references: the site's one table, in an edition's numbers and words.
import * as addresses from "../../../edge/addresses.js";
import * as answers from "../../../edge/answers.js";
import { inAChapter } from "../../../edge/by-reference.js";
import { EditionMap } from "../../../edge/numbering/edition-map.js";
import { refOf, targetsIn } from "./targets.js";
import * as documents from "../../../edge/documents.js";
import { opening, verseObjects } from "../search/resolver/hits.js";
import { clampedInteger } from "../../../edge/parameters.js";
import { parseQuartet } from "../../../edge/references/references.js";
import * as renumbering from "../../../edge/numbering/renumbering.js";
import { PublishedSource } from "../../../edge/scripture.js";
import { Problem, encode, ownProperty } from "../../../edge/store.js";

/** @import { Target } from "./targets.js" */
/** @import { Reference } from "../../../edge/references/references.js" */
/** @import { Call } from "../../../edge/router.js" */
/** @import { ChapterCrossrefs, Crossref, CrossrefChapter, CrossrefIndex, Links, NumberingTable } from "../../../edge/schemas.js" */
/** @import { SearchIndex, Verse, VerseCrossrefs } from "../../../edge/schemas.js" */

/** @param {Call} call */
export async function crossrefs(call) {
  const { source, reference } = await inAChapter(call);
  const { first, last = first } = reference;
  const { head, verses, targetsOf, map } = await asked(source, reference);
  if (first === undefined) {
    const totals = verses.map((verse) => [verse.verse, targetsOf([verse]).length]);
    /** @type {ChapterCrossrefs} */
    const counts = { ...head, kind: "chapter", verses: Object.fromEntries(totals.filter(([, total]) => total)) };
    return answers.document(call, encode(counts));
  }
  const { limits } = call.site;
  const targets = targetsOf(verses);
  const most = last === first ? targets.length : limits.rangeLinks;
  const wantsAll = ["1", "true"].includes(call.query.get("all") ?? "");
  const references = await previews(map, targets.slice(0, wantsAll ? most : limits.defaultLinks));
  /** @type {VerseCrossrefs} */
  const document = { ...head, kind: last === first ? "verse" : "range", total: targets.length, count: references.length, references };
  return answers.document(call, encode(document));
}

/** @param {Call} call */
export async function verseLinks(call) {
  const source = await PublishedSource.open(call.store, call.source);
  const reference = parseQuartet(call.parts.given, call.site);
  if (reference.first === undefined) throw new Problem("links_of_a_verse");
  await renumbering.check(source, reference);
  const { head, verses, targetsOf, map } = await asked(source, reference);
  const { limits } = call.site;
  const targets = targetsOf(verses);
  const limit = clampedInteger(call.query.get("limit"), limits.defaultLinks, 1, limits.links);
  const shown = await previews(map, targets.slice(0, limit));
  const [{ quartet, sha256 }] = verses;
  /** @type {Links} */
  const document = { address: quartet, scope: "links", ...head, sha256, total: targets.length, count: shown.length, links: shown };
  return answers.document(call, encode(document));
}

/** Some verses of one chapter, with the tables that have their cross references.
 * @param {PublishedSource} source @param {Reference} reference */
async function asked(source, { book, chapter, first, last }) {
  const { store } = source;
  const attribution = ownProperty(source.site.siteLayers, "crossrefs");
  if (attribution === undefined) throw new Problem("lacks_site_layer", { name: "crossrefs" });
  const [document, index, numbering] = await Promise.all([
    source.chapter(`${book}.${chapter}`),
    /** @type {Promise<CrossrefIndex>} */ (store.table(addresses.crossrefsTable("index"))),
    /** @type {Promise<NumberingTable>} */ (store.table(addresses.NUMBERING_TABLE)),
  ]);
  const { ref, display, verses } = documents.passage(document, first, last ?? first);
  const map = new EditionMap(source, numbering.schemes, index.numbering);
  /** @param {Verse[]} some */
  const numbersOf = (some) => some.flatMap(({ book, chapter, verse }) => map.inTable({ book: book.id, chapter, verse }));
  /** @type {Map<string, string>} */
  const rows = new Map();
  for (const each of new Set(numbersOf(verses).map(({ book, chapter }) => `${book}.${chapter}`))) {
    /** @type {CrossrefChapter} */
    const table = index.chapters.includes(each) ? await store.json(addresses.crossrefsTable(each)) : {};
    for (const [verse, row] of Object.entries(table)) rows.set(`${each}.${verse}`, row);
  }
  /** @param {Verse[]} some */
  const targetsOf = (some) => targetsIn(map, [...new Set(numbersOf(some).map(refOf))].flatMap((number) => rows.get(number) ?? []));
  return { head: { ref, display, source: source.id, attribution }, verses, targetsOf, map };
}

/** @param {EditionMap} map @param {Target[]} targets @returns {Promise<Crossref[]>} */
async function previews(map, targets) {
  const { source } = map;
  const { limits } = source.site;
  const openings = targets.map(({ verses }) => opening(source, verses));
  const positions = [...new Set(openings.flat())];
  /** @type {SearchIndex} */
  const index = await source.store.table(source.prefix + addresses.searchFile("index"));
  const found = await verseObjects(source, positions, index.packSize, limits.chapterReads, new Set(openings.map(([first]) => first)));
  return targets.map((target, n) => {
    const verses = openings[n].map((position) => found[positions.indexOf(position)]);
    const { ref, display } = map.name(target.verses);
    const text = verses.map((verse) => verse.text).join(" ");
    return { ref, votes: target.votes, display, text, address: verses[0].quartet, sha256: verses[0].sha256 };
  });
}
