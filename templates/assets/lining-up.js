// Cuts a passage into its chapters, and lines its verses up with another edition's, which may number them differently.
import * as addresses from "../../edge/addresses.js";
import { partsOf } from "./parallels.js";
import { file, here, isLibrary, local } from "./site.js";

/** @import { CitedPassage, Counterpart, Verse } from "../../edge/schemas.js" */

/** What a passage has of one chapter. @typedef {{ref: string, chapter: string, verses: Verse[]}} Part */
/** Verses that say the same. Either side may have none, or several. @typedef {{ours: Verse[], theirs: Verse[]}} Row */

/** @param {CitedPassage} passage @returns {Part[]} */
export function byChapter({ ref, verses }) {
  return partsOf(ref).flatMap(({ chapter, first, last }) => {
    const own = verses.filter((verse) => verse.ref.startsWith(`${chapter}.`));
    if (!own.length) return [];
    const range = [...new Set([own[0].verse, own[own.length - 1].verse])].join("-");
    return [{ ref: first || last ? `${chapter}.${range}` : chapter, chapter, verses: own }];
  });
}

/** Worked out in the browser, as a host would be asked once for each verse.
 * @param {string} ref @param {string[]} wanted editions @returns {Promise<Counterpart[]>} */
export async function counterparts(ref, wanted, source = here) {
  const answer = await local(addresses.parallel(ref, isLibrary ? wanted : []), source);
  if (!answer.editions) throw new Error(`${ref}: ${answer.detail}`);
  return answer.editions;
}

/** By edition and chapter. @type {Map<string, Verse[]>} */
const chapters = new Map();

/** Another edition's verses for one of ours, or for a range. @param {string} ref @param {string} source */
async function theirVerses(ref, source) {
  const counterpart = (await counterparts(ref, [source])).find((each) => each.source === source);
  const verses = [];
  for (const { chapter, first = 1, last = Infinity } of counterpart?.ref ? partsOf(counterpart.ref) : []) {
    const key = `${source} ${chapter}`;
    if (!chapters.has(key)) chapters.set(key, (await file(addresses.chapter(chapter), source)).verses);
    verses.push(...(chapters.get(key) ?? []).filter(({ verse }) => first <= verse && verse <= last));
  }
  return { verses, approximate: Boolean(counterpart?.approximate) };
}

/** Adds the verses that ours lacks, which no verse of ours leads to: those among `matched` or, where a whole chapter
 * matches one of theirs, anywhere in that. @param {Verse[]} matched @param {boolean} isWholeChapter @param {string} source */
async function withTheirOwn(matched, isWholeChapter, source) {
  const touched = new Set(matched.map(({ book, chapter }) => `${book.id}.${chapter}`));
  const all = [...touched].flatMap((chapter) => chapters.get(`${source} ${chapter}`) ?? []);
  const among = all.slice(all.indexOf(matched[0]), all.indexOf(matched[matched.length - 1]) + 1);
  const verses = [];
  for (const verse of isWholeChapter && touched.size === 1 ? all : among) {
    if (matched.includes(verse) || !(await counterparts(verse.ref, [here], source)).some((each) => each.source === here && each.ref)) verses.push(verse);
  }
  return verses;
}

/** @param {Part} part @param {string} source the other edition @returns {Promise<{rows: Row[], approximate: boolean}>} */
export async function lineUp(part, source) {
  const whole = await theirVerses(part.ref, source);
  const each = await Promise.all(part.verses.map(({ ref }) => theirVerses(ref, source)));
  /** @type {Row[]} */
  const rows = [];
  for (const [place, verse] of part.verses.entries()) {
    const [theirs, last] = [each[place].verses, rows.at(-1)];
    if (last?.theirs.some((other) => theirs.includes(other))) {
      last.ours.push(verse);
      last.theirs = [...new Set([...last.theirs, ...theirs])];
    } else rows.push({ ours: [verse], theirs });
  }
  // A verse that only they have gets a row after the verse that it follows there.
  const all = await withTheirOwn(whole.verses, part.ref === part.chapter, source);
  for (const [place, verse] of all.entries()) {
    if (rows.some(({ theirs }) => theirs.includes(verse))) continue;
    const before = rows.findLastIndex(({ theirs }) => theirs.includes(all[place - 1]));
    rows.splice(before + 1, 0, { ours: [], theirs: [verse] });
  }
  return { rows, approximate: whole.approximate };
}
