// What is at a quartet, proved: a verse, a span or a chapter. An index holds no verse, and so has no proof.
import * as addresses from "../../edge/addresses.js";
import { parseQuartetSpan } from "../../edge/references/passage-lists.js";
import * as passages from "../../edge/passages.js";
import { format, parseQuartet } from "../../edge/references/references.js";
import * as renumbering from "../../edge/numbering/renumbering.js";
import { decode, parse } from "../../edge/store.js";
import { proveAround, proveSpan } from "./proving.js";
import { signedApparatus } from "./publisher.js";

/** @import { Chapter, Span as QuartetSpan, Verse } from "../../edge/schemas.js" */
/** @import { PublishedSource } from "../../edge/scripture.js" */
/** @import { Outcome, Session } from "./session.js" */

/** @param {Session} session @param {string} quartet @param {object} _options
 * @returns {Promise<Outcome<Verse | QuartetSpan | Chapter | Record<string, unknown>> & {kind: string}>} */
export async function resolve(session, quartet, _options) {
  const span = parseQuartetSpan(quartet, session.site);
  const source = await session.trusted();
  if (span) {
    const served = await passages.quartetSpan(source, span);
    const proved = await proveSpan(session, source, span, served.verses, true);
    const verses = proved.map((verse) => ({ ...verse, address: verse.quartet }));
    const merkleRoot = await passages.merkleRoot(verses.map(({ sha256 }) => sha256));
    return { kind: "span", ...session.ofVerses({ ...served, merkleRoot, verses }, source, verses) };
  }
  const reference = parseQuartet(quartet, session.site);
  await renumbering.check(source, reference);
  const { book, chapter, first } = reference;
  if (book === undefined || chapter === undefined) return { kind: "index", document: parse(decode(await source.addressed(reference))), verified: false };
  if (first === undefined) return { kind: "chapter", ...(await wholeChapter(session, source, book, chapter)) };
  const { document, ...proof } = await session.passage(format(reference), false);
  return { kind: "verse", document: document.passages[0].verses[0], ...proof };
}

/** It is verified only if all that it says beside its verses is proved too.
 * @param {Session} session @param {PublishedSource} source @param {string} id @param {number} n */
async function wholeChapter(session, source, id, n) {
  const [ref, { lastChapter }] = [`${id}.${n}`, source.outline.books[id]];
  const served = await source.chapter(ref);
  const { before, verses, after } = await proveAround(session, source, { book: id, chapter: n, lastChapter: n }, served.verses, true, true);
  const { book } = source.place(ref);
  const remade = { ref, display: `${book.name} ${n}`, book: { ...book, chapters: lastChapter }, chapter: n, source: source.id, verses };
  const document = { ...served, ...remade, quartet: addresses.quartet(book.ordinal, n, 0) };
  const outcome = session.ofVerses(document, source, verses);
  if (!outcome.verified) return outcome;

  // The chapters on either side are those of the verses on either side, and the book ends where the tree says.
  await session.passage(`${id}.${lastChapter}`);
  const [prev, next] = [before, after].map((verse) => verse && `${verse.book.id}.${verse.chapter}`);
  const { publisher } = session.trust;
  const proved = { prev, next, missing: source.outline.chapters[ref].missing, ...(publisher && (await signedApparatus(session, source, publisher, ref))) };
  return { ...outcome, verified: stated(document) === stated({ ...proved, ...remade, quartet: document.quartet }) };
}

/** What a document says, whatever the order of its keys, and without those that say nothing. @param {object} document */
function stated(document) {
  const entries = Object.entries(document).filter(([, value]) => value && value.length !== 0);
  return JSON.stringify(entries.sort(([one], [other]) => (one < other ? -1 : 1)));
}
