// The routes that take a reference, a book's name or a quartet.
import * as answers from "./answers.js";
import { parseQuartetSpan } from "./references/passage-lists.js";
import * as passages from "./passages.js";
import { parse, parseBook, parseQuartet } from "./references/references.js";
import * as renumbering from "./numbering/renumbering.js";
import { PublishedSource } from "./scripture.js";
import { Problem, encode, unlessRefused } from "./store.js";

/** @import { Reference } from "./references/references.js" */
/** @import { Call } from "./router.js" */
/** @import { Content } from "./store.js" */

/** @param {Call} call */
export async function verses(call) {
  const { source, reference } = await checked(call);
  return answer(call, reference, await source.verses(reference));
}

/** @param {Call} call */
export async function chapters(call) {
  const { source, reference } = await checked(call);
  return answer(call, reference, await source.addressed({ book: reference.book, chapter: reference.chapter }));
}

/** @param {Call} call */
export async function proofs(call) {
  const { source, reference } = await checked(call);
  return answer(call, reference, await source.proof(reference));
}

/** @param {Call} call */
export async function books(call) {
  const source = await PublishedSource.open(call.store, call.source);
  const reference = { book: parseBook(call.parts.given, call.site, source.outline) };
  source.check(reference);
  return answer(call, reference, await source.addressed(reference));
}

/** @param {Call} call */
export async function resolve(call) {
  const source = await PublishedSource.open(call.store, call.source);
  const span = parseQuartetSpan(call.parts.given, call.site);
  if (span) return answers.document(call, encode(await passages.quartetSpan(source, span)), true);
  const reference = parseQuartet(call.parts.given, call.site);
  await renumbering.check(source, reference);
  return answer(call, reference, await source.addressed(reference));
}

/** @param {Call} call */
async function checked(call) {
  const source = await PublishedSource.open(call.store, call.source);
  const reference = await single(source, call.parts.given);
  await renumbering.check(source, reference);
  return { source, reference };
}

/** As `checked`, for a route that takes a verse, a range or a chapter, and no whole book. @param {Call} call */
export async function inAChapter(call) {
  const { source, reference } = await checked(call).catch((problem) => {
    // These send the caller to /api/v1/passages/, which has only the text.
    const isForPassages = problem instanceof Problem && ["chapters", "list", "several"].includes(problem.name);
    throw isForPassages ? new Problem("one_at_a_time", problem.values) : problem;
  });
  const { book, chapter } = reference;
  if (book === undefined || chapter === undefined) throw new Problem("no_chapter", { input: call.parts.given });
  return { source, reference, book, chapter };
}

/** @param {PublishedSource} source @param {string} given */
async function single(source, given) {
  try {
    return parse(given, source.site, source.outline);
  } catch (problem) {
    const unreadable = problem instanceof Problem && problem.name === "unreadable";
    throw unreadable && (await unlessRefused(passages.read(source, given))) ? new Problem("several", { input: given }) : problem;
  }
}

/** A reference with no book is the corpus index, which changes with the site.
 * @param {Call} call @param {Reference} reference @param {Content} body */
const answer = (call, reference, body) => answers.document(call, body, reference.book !== undefined);
