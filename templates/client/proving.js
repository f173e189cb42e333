// Proves verses to a source's root, and that a passage has all of its verses.
import * as documents from "../../edge/documents.js";
import { byChapter } from "../../edge/passages.js";
import { holdsRun, isLastLeaf, leafOf, walk } from "../../edge/crypto/proof.js";
import * as spans from "../../edge/references/spans.js";
import { allInOrder, decode, parse } from "../../edge/store.js";
import { draftProof } from "./draft-tree.js";
import { unproved } from "./errors.js";

/** @import { MerklePath } from "../../edge/crypto/proof.js" */
/** @import { Verse } from "../../edge/schemas.js" */
/** @import { PublishedSource } from "../../edge/scripture.js" */
/** @import { Span } from "../../edge/references/spans.js" */
/** @import { Session } from "./session.js" */

/** The verse object, made from nothing but the `ref` and `text` that a leaf covers.
 * @param {PublishedSource} source @param {{ref: string, text: string}} served @returns {Promise<Verse>} */
async function remade(source, { ref, text }) {
  const [, chapter, n] = /^(\w+\.\d+)\.(\d+)$/.exec(ref) ?? [];
  if (!n || typeof text !== "string") throw unproved(`The site sent a malformed verse of ${source.id}.`);
  return documents.verse(source.place(chapter), Number(n), text, await leafOf({ ref, text }));
}

/** Verses that follow one another in the source, remade. If the client does not prove this source, they are only remade.
 * @param {Session} session @param {PublishedSource} source @param {{ref: string, text: string}[]} served */
export async function proveRun(session, source, served) {
  const verses = await Promise.all(served.map((verse) => remade(source, verse)));
  const root = session.trust.rootToProve(source);
  if (!root) return verses;
  const [first, last] = [verses[0], verses[verses.length - 1]];
  const [start, end] = await Promise.all([proofOf(session, source, first), proofOf(session, source, last)]);
  if (await holdsRun(verses.map((verse) => verse.sha256), start, end, root)) return verses;
  const what = first === last ? first.ref : `The text from ${first.ref} to ${last.ref}`;
  throw unproved(`${what} does not lead to the root ${root}. The site has altered or left out a verse or a proof.`);
}

/** Verses in any order, remade. Where a chapter has several, the verses between them make a run, which needs two proofs.
 * @param {Session} session @param {PublishedSource} source @param {{ref: string, text: string}[]} served */
export async function proveScattered(session, source, served) {
  const verses = await Promise.all(served.map((verse) => remade(source, verse)));
  if (!session.trust.rootToProve(source)) return verses;
  const chapterOf = (/** @type {Verse} */ { book, chapter }) => `${book.id}.${chapter}`;
  const proveChapter = async (/** @type {string} */ ref) => {
    const wanted = verses.filter((verse) => chapterOf(verse) === ref);
    if (wanted.length <= 2) return allInOrder(wanted.map((verse) => proveRun(session, source, [verse])));
    const numbers = wanted.map(({ verse }) => verse);
    const between = (await source.chapter(ref)).verses.filter(({ verse }) => Math.min(...numbers) <= verse && verse <= Math.max(...numbers));
    const leaves = (await proveRun(session, source, between)).map(({ sha256 }) => sha256);
    const altered = wanted.find(({ sha256 }) => !leaves.includes(sha256));
    if (altered) throw unproved(`The site gave two texts for ${altered.ref}.`);
  };
  await allInOrder([...new Set(verses.map(chapterOf))].map(proveChapter));
  return verses;
}

/** @param {Session} session @param {PublishedSource} source @param {Verse} verse @returns {Promise<MerklePath>} */
async function proofOf(session, source, { ref, book, chapter, verse }) {
  if (!source.facts.pinned) return draftProof(session, source, ref);
  return parse(decode(await source.proof({ book: book.id, chapter, first: verse })));
}

/** @param {Parameters<typeof proveAround>} given */
export const proveSpan = async (...given) => (await proveAround(...given)).verses;

/** All the verses of a span. The outline that lists them is the site's word, so where it says that a chapter ends or that
 * a number is skipped, the verse on the other side is proved too, and given as `before` or `after`.
 * @param {Session} session @param {PublishedSource} source @param {Span} span @param {Verse[]} served
 * @param {boolean} mayRunOn false if the span's end was typed, and cannot have come from the outline as that of "3:16ff" does
 * @returns {Promise<{before?: Verse, verses: Verse[], after?: Verse}>} */
export async function proveAround(session, source, span, served, mayRunOn, wantsBefore = false) {
  const wanted = byChapter(source, span).flatMap(({ ref, verses }) => verses.map((n) => `${ref}.${n}`));
  const incomplete = () => unproved(`The site left out, repeated or swapped a verse of ${spans.format(span)}.`);
  if (!served.length || String(served.map(({ ref }) => ref)) !== String(wanted)) throw incomplete();
  const root = session.trust.rootToProve(source);
  if (!root) return { verses: await proveRun(session, source, served) };

  const { book, chapter, lastChapter, first = 1, last = Infinity } = span;
  const isChapterEnd = last === Infinity || (mayRunOn && last === source.outline.chapters[`${book}.${lastChapter}`].last);
  const isBookEnd = last === Infinity && lastChapter === source.outline.books[book].lastChapter;
  const widest = { ...span, lastChapter: isBookEnd ? Infinity : lastChapter, last: isChapterEnd ? undefined : last };
  const opensSurely = !wantsBefore && wanted[0] === `${book}.${chapter}.${first}`;
  const closesSurely = !isChapterEnd && wanted.at(-1) === `${book}.${lastChapter}.${last}`;
  const [before, after] = await Promise.all([
    opensSurely ? [] : neighbour(source, wanted[0], -1),
    closesSurely ? [] : neighbour(source, wanted[wanted.length - 1], 1),
  ]);
  const run = await proveRun(session, source, [...before, ...served, ...after]);
  const verses = run.filter((each) => holds(widest, each));
  if (verses.length !== served.length) throw incomplete();
  if (!opensSurely && !before.length && (await proofOf(session, source, run[0])).index !== 0) throw incomplete();
  const final = run[run.length - 1];
  if (!closesSurely && !after.length && !isLastLeaf(await walk(final.sha256, await proofOf(session, source, final), root))) throw incomplete();
  return { before: before.length ? run[0] : undefined, verses, after: after.length ? final : undefined };
}

/** @param {number} chapter @param {number} verse */
const order = (chapter, verse) => 1000 * chapter + verse;

/** @param {Span} span @param {Verse} verse */
export function holds({ book, chapter, lastChapter, first = 1, last = 999 }, verse) {
  const place = order(verse.chapter, verse.verse);
  return verse.book.id === book && order(chapter, first) <= place && place <= order(lastChapter, last);
}

/** The verse that the site has just before or after this one, if it has any.
 * @param {PublishedSource} source @param {string} ref @param {-1 | 1} step @returns {Promise<Verse[]>} */
async function neighbour(source, ref, step) {
  const chapter = ref.slice(0, ref.lastIndexOf("."));
  const { verses } = await source.chapter(chapter);
  const beside = verses[verses.findIndex((verse) => verse.ref === ref) + step];
  if (beside) return [beside];
  const chapters = Object.keys(source.outline.chapters);
  const other = chapters[chapters.indexOf(chapter) + step];
  if (!other) return [];
  const further = (await source.chapter(other)).verses;
  return step > 0 ? further.slice(0, 1) : further.slice(-1);
}
