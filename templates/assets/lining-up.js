// Cuts a passage into its chapters, and lines its verses up with another edition's, which may number them differently.
import { chapterOf, counterpartsOf, partsOf, versesOf } from "./parallels.js";
import { here } from "./site.js";

/** @import { Verse } from "../../edge/schemas.js" */

/** What a passage has of one chapter. @typedef {{ref: string, chapter: string, verses: Verse[]}} Part */
/** Verses that say the same. Either side may have none, or several, or a psalm's title in their place.
 * @typedef {{ours: Verse[], theirs: Verse[], ourTitle?: string, theirTitle?: string}} Row */

/** @param {{ref: string, verses: Verse[]}} passage @returns {Part[]} */
export function byChapter({ ref, verses }) {
  return partsOf(ref).flatMap(({ chapter, first, last }) => {
    const own = verses.filter((verse) => verse.ref.startsWith(`${chapter}.`));
    if (!own.length) return [];
    const range = [...new Set([own[0].verse, own[own.length - 1].verse])].join("-");
    return [{ ref: first || last ? `${chapter}.${range}` : chapter, chapter, verses: own }];
  });
}

/** @param {Verse} verse */
const chapterRef = ({ book, chapter }) => `${book.id}.${chapter}`;

/** @param {string} ref @param {string} from @param {string} to */
const counterpartOf = async (ref, from, to) => (await counterpartsOf(ref, [to], from)).get(to);

/** Adds the verses that ours lacks, which no verse of ours leads to: those among `matched` or, where a whole chapter
 * matches one of theirs, anywhere in that. @param {Verse[]} matched @param {boolean} isWholeChapter @param {string} source */
async function withTheirOwn(matched, isWholeChapter, source) {
  const touched = [...new Set(matched.map(chapterRef))];
  const all = await versesOf(touched.join(), source);
  const among = all.slice(all.indexOf(matched[0]), all.indexOf(matched[matched.length - 1]) + 1);
  const verses = [];
  for (const verse of isWholeChapter && touched.length === 1 ? all : among) {
    if (matched.includes(verse) || !(await counterpartOf(verse.ref, source, here))?.ref) verses.push(verse);
  }
  return verses;
}

/** The row of a psalm's title, which the Hebrew numbers as a verse or two. It takes those out of `rows`.
 * @param {Part} part @param {Row[]} rows @param {Verse[]} matched all that they have of the part @param {string} source
 * @returns {Promise<Row[]>} */
async function takeTitle(part, rows, matched, source) {
  const isWhole = part.ref === part.chapter;
  const [opening] = await versesOf((await counterpartOf(part.chapter, here, source))?.ref, source);
  const theirs = opening && (await chapterOf(chapterRef(opening), source));
  const hasTheirOpening = Boolean(opening) && theirs.verses[0] === opening;
  const ourTitle = isWhole ? (await chapterOf(part.chapter, here)).title : undefined;
  // A whole chapter's counterpart has the verses of its title, to which no single verse leads.
  const ofTheirTitle = hasTheirOpening && theirs.title ? await versesOf((await counterpartOf(theirs.ref, source, here))?.ref, here) : [];
  const isInTitle = (/** @type {Row} */ { ours: [our], theirs: [their] }) =>
    our ? !their && ofTheirTitle.some(({ ref }) => ref === our.ref) : Boolean(ourTitle) && matched.includes(their);
  const end = rows.findIndex((row) => !isInTitle(row));
  const taken = part.verses[0].verse > 2 ? [] : rows.splice(0, end < 0 ? rows.length : end);
  const theirTitle = hasTheirOpening && (isWhole || taken.length) ? theirs.title : undefined;
  return ourTitle || theirTitle ? [{ ours: taken.flatMap((row) => row.ours), theirs: taken.flatMap((row) => row.theirs), ourTitle, theirTitle }] : [];
}

/** @param {Part} part @param {string} source the other edition @returns {Promise<{rows: Row[], approximate: boolean}>} */
export async function lineUp(part, source) {
  const whole = await counterpartOf(part.ref, here, source);
  const matched = await versesOf(whole?.ref, source);
  /** @type {Row[]} */
  const rows = [];
  for (const verse of part.verses) {
    const [theirs, last] = [await versesOf((await counterpartOf(verse.ref, here, source))?.ref, source), rows.at(-1)];
    if (last?.theirs.some((other) => theirs.includes(other))) {
      last.ours.push(verse);
      last.theirs = [...new Set([...last.theirs, ...theirs])];
    } else rows.push({ ours: [verse], theirs });
  }
  // A verse that only they have gets a row after the verse that it follows there.
  const all = await withTheirOwn(matched, part.ref === part.chapter, source);
  for (const [place, verse] of all.entries()) {
    if (rows.some(({ theirs }) => theirs.includes(verse))) continue;
    const before = rows.findLastIndex(({ theirs }) => theirs.includes(all[place - 1]));
    rows.splice(before + 1, 0, { ours: [], theirs: [verse] });
  }
  const title = await takeTitle(part, rows, matched, source);
  return { rows: [...title, ...rows], approximate: Boolean(whole?.approximate) };
}
