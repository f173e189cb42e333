// The same passage in other editions, which may number it differently.
import * as addresses from "../../edge/addresses.js";
import { parseSpan } from "./canonical-span.js";
import { file, isLibrary, pageOf, resolved } from "./site.js";

/** @import { Counterpart, Verse } from "../../edge/schemas.js" */

/** By edition. It is empty if this edition has no such passage.
 * @param {string} ref @param {{id: string}[]} offered @returns {Promise<Map<string, Counterpart>>} */
export async function counterpartsOf(ref, offered) {
  /** @type {Counterpart[]} */
  const editions = (await resolved(addresses.parallel(ref, isLibrary ? offered.map(({ id }) => id) : []))).editions ?? [];
  return new Map(editions.map((counterpart) => [counterpart.source, counterpart]));
}

/** Cuts a canonical passage at the ends of its chapters. A missing `first` or `last` is the chapter's own.
 * @param {string} passage such as ps.9-10, ps.22.1-3 or 1sm.20.42-21.1, or several with commas between
 * @returns {{chapter: string, first?: number, last?: number}[]} */
export function partsOf(passage) {
  const spans = passage.split(",").map(parseSpan);
  return spans.flatMap(({ book, chapter, lastChapter, first, last }) =>
    Array.from({ length: lastChapter - chapter + 1 }, (_, n) => ({
      chapter: `${book}.${chapter + n}`,
      first: n === 0 ? first : undefined,
      last: chapter + n === lastChapter ? last : undefined,
    })),
  );
}

/** The page where a passage starts, with its verses marked. @param {string} passage @param {string} source */
export function pageOfPassage(passage, source) {
  const [{ chapter, first, last }] = partsOf(passage);
  return pageOf(first ? `${chapter}.${first}${last && last > first ? `-${last}` : ""}` : chapter, source);
}

/** From the chapters' documents, which are files on every host. @param {string} passage @param {string} source */
export async function textOf(passage, source) {
  const parts = partsOf(passage).map(async ({ chapter, first = 1, last = Infinity }) => {
    /** @type {Verse[]} */
    const verses = (await file(addresses.chapter(chapter), source)).verses;
    return verses.filter(({ verse }) => first <= verse && verse <= last).map(({ text }) => text);
  });
  return (await Promise.all(parts)).flat().join(" ");
}
