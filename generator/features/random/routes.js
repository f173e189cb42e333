// /api/v1/random: a verse, with the same chance for each.
import * as answers from "../../../edge/answers.js";
import { booksOf } from "../../../edge/parameters.js";
import { PublishedSource } from "../../../edge/scripture.js";
import { Problem } from "../../../edge/store.js";

/** @import { Call } from "../../../edge/router.js" */

/** @param {Call} call */
export async function random(call) {
  const source = await PublishedSource.open(call.store, call.source);
  const answer = await answers.document(call, await source.verses(choose(source, call.query)));
  return { ...answer, headers: { ...answer.headers, "Cache-Control": "no-store" } };
}

/** A verse's reference. @param {PublishedSource} source @param {Map<string, string>} parameters */
export function choose(source, parameters) {
  const books = new Set(booksOf(source, parameters));
  const chapters = Object.entries(source.outline.chapters)
    .map(([ref, { last, missing = [] }]) => ({ place: ref.split("."), missing, count: last - missing.length }))
    .filter(({ place }) => books.has(place[0]));
  let offset = Math.floor(Math.random() * chapters.reduce((total, { count }) => total + count, 0));
  for (const { place, missing, count } of chapters) {
    if (offset < count) return { book: place[0], chapter: Number(place[1]), first: numberAt(offset, missing) };
    offset -= count;
  }
  throw new Problem("no_choice", { source: source.id });
}

/** The number of the verse that has `offset` verses before it. @param {number} offset @param {number[]} missing in order */
const numberAt = (offset, missing) => missing.reduce((number, skipped) => (skipped <= number ? number + 1 : number), offset + 1);
