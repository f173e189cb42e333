// Turns positions among the leaves into verse objects, and those into hits.
import * as addresses from "../../../../edge/addresses.js";
import * as documents from "../../../../edge/documents.js";
import { leafOf } from "../../../../edge/crypto/proof.js";
import { positions } from "./ranking.js";
import { decode, parse } from "../../../../edge/store.js";

/** @import { Index } from "./word-index.js" */
/** @import { Found, Scored } from "./ranking.js" */
/** @import { Hit, Verse } from "../../../../edge/schemas.js" */
/** @import { PublishedSource } from "../../../../edge/scripture.js" */
/** @import { Content } from "../../../../edge/store.js" */

const LINE_FEED = 10;

/** From chapter documents if they are few enough. Otherwise from the packs, which are fewer and far larger.
 * @param {PublishedSource} source @param {number[]} verses @param {number} packSize @param {number} maxReads
 * @param {Set<number>} [hashed] if given, any other verse may have an empty `sha256`, as each hash from a pack takes a while
 * @returns {Promise<Verse[]>} */
export async function verseObjects(source, verses, packSize, maxReads, hashed) {
  const places = verses.map((position) => {
    const { book, chapter, verse: number } = source.placeAt(position);
    return { ref: `${book}.${chapter}`, number, pack: Math.floor(position / packSize), item: position % packSize };
  });
  const needed = places.map(({ ref }) => ref);
  if (new Set(needed).size <= maxReads) {
    const chapters = await eachOnce(needed, async (ref) => decode(await source.file(addresses.chapter(ref))));
    return places.map(({ ref, number }, n) => cutVerse(chapters[n], `${ref}.${number}`));
  }
  const packs = await eachOnce(
    places.map(({ pack }) => pack),
    async (pack) => packReader(await source.file(addresses.searchShard("text", pack))),
  );
  return Promise.all(places.map(({ ref, number, item }, n) => verse(source, ref, number, packs[n](item), hashed?.has(verses[n]) ?? true)));
}

/** The positions of the verses that a preview has.
 * @param {PublishedSource} source @param {import("../../../../edge/numbering/numbering.js").Place[]} verses */
export const opening = (source, verses) =>
  verses.slice(0, source.site.limits.previewVerses).map(({ book, chapter, verse }) => source.position(`${book}.${chapter}`, verse));

/** @param {Verse} verse @param {Scored} scored @param {Found[]} terms @param {Index} index @returns {Hit} */
export function marked(verse, scored, terms, { words, table }) {
  const { text } = verse;
  const at = positions(terms, scored.verse, table.stride);
  const hit = words.spans(text).filter((_, n) => at.has(n));
  const spans = [...new Map(hit.map(([, start, end]) => [start, end]))];
  const matched = [...new Set(spans.map(([start, end]) => text.slice(start, end)))];
  // Marks count code points, which mean the same in every language.
  const astral = /[\ud800-\udfff]/.test(text);
  const marks = astral ? spans.map((span) => span.map((unit) => [...text.slice(0, unit)].length)) : spans;
  return { ...verse, score: scored.score, matched, marks };
}

/** @template K, V @param {K[]} keys @param {(key: K) => Promise<V>} load */
function eachOnce(keys, load) {
  const loads = new Map([...new Set(keys)].map((key) => [key, load(key)]));
  return Promise.all(keys.map((key) => /** @type {Promise<V>} */ (loads.get(key))));
}

/** Parsing the whole of 20 chapters would be a fifth of a search's time. A verse object starts with its `ref` and ends
 * with its `url`, and neither key can be mistaken, as JSON escapes the quotation marks within a text.
 * @param {string} chapter its document @param {string} ref @returns {Verse} */
function cutVerse(chapter, ref) {
  const start = chapter.indexOf(`{"ref":"${ref}",`);
  return parse(start < 0 ? "" : chapter.slice(start, chapter.indexOf('"}', chapter.indexOf('"url":"', start)) + 2));
}

/** A pack is a JSON list with an item a line, so that a hit need not decode the 3,000 verses beside it.
 * @param {Content} pack @returns {(item: number) => string} */
export function packReader(pack) {
  const nextLine = (from = 0) => (typeof pack === "string" ? pack.indexOf("\n", from) : pack.indexOf(LINE_FEED, from)) + 1;
  const starts = [nextLine()];
  return (item) => {
    while (starts.length <= item + 1) starts.push(nextLine(starts.at(-1)));
    return parse(decode(pack.slice(starts[item], starts[item + 1] - 1)).replace(/,$/, ""));
  };
}

/** @param {PublishedSource} source @param {string} chapterRef @param {number} n @param {string} text @param {boolean} isHashed */
async function verse(source, chapterRef, n, text, isHashed) {
  const leaf = isHashed ? await leafOf({ ref: `${chapterRef}.${n}`, text }) : "";
  return documents.verse(source.place(chapterRef), n, text, leaf);
}
