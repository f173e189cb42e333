// A search whose query is a Strong's number.
import * as addresses from "../../../../edge/addresses.js";
import * as concordance from "../../words/concordance.js";
import { verseObjects } from "./hits.js";

/** @import { Hit, Verse } from "../../../../edge/schemas.js" */
/** @import { PublishedSource } from "../../../../edge/scripture.js" */
/** @import { Findings, Narrowing } from "../routes.js" */

/** Nothing if no source has such numbers. The hits are in the canon's order.
 * @param {PublishedSource} source @param {string} id @param {Narrowing} narrowing
 * @returns {Promise<Findings | undefined>} */
export async function byNumber(source, id, { books, offset, limit }, chapterReads = source.site.limits.chapterReads) {
  const usage = await concordance.usage(source, id);
  if (!usage) return;
  const found = usage.books.filter(({ book }) => books.includes(book)).flatMap(({ book, verses }) => verses.map((use) => ({ book, use })));
  const shown = found.slice(offset, offset + limit);
  const { packSize } = await source.store.table(source.prefix + addresses.searchFile("index"));
  const positions = shown.map(({ book, use }) => source.position(`${book}.${use.chapter}`, use.verse));
  const verses = await verseObjects(source, positions, packSize, chapterReads);
  return {
    mode: "strongs",
    total: found.length,
    hits: verses.map((verse, n) => hit(verse, usage.original === source.id ? shown[n].use.places : [])),
    words: [id],
    unmatched: usage.books.length ? [] : [id],
    original: usage.original,
    attribution: usage.attribution,
  };
}

/** @param {Verse} verse @param {string[]} places @returns {Hit} */
function hit(verse, places) {
  const marks = places.filter((place) => place.includes(":")).map((place) => place.split(":")[1].split("-").map(Number));
  const matched = [...new Set(marks.map(([start, end]) => [...verse.text].slice(start, end).join("")))];
  return { ...verse, score: 0, matched, marks };
}
