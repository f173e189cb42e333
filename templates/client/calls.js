// What each of a client's calls asks the resolver, and what it then proves. client.js and embedded.js both call these.
import * as linked from "../../generator/features/crossrefs/routes.js";
import * as layers from "../../generator/features/markup/routes.js";
import * as lexicons from "../../generator/features/lexicon/routes.js";
import * as originalWords from "../../generator/features/words/routes.js";
import * as parallels from "../../generator/features/parallel/routes.js";
import * as searching from "../../generator/features/search/routes.js";
import { badArgument } from "./errors.js";
import { provePreviews } from "../../generator/features/crossrefs/client.js";
import { proveScattered } from "./proving.js";
import { resolve } from "./quartets.js";
import { quote } from "../../generator/features/quote/client.js";

/** @import { Annotations, Hit, Parallel, SearchAnswer } from "../../edge/schemas.js" */
/** @import { ChapterCrossrefs, LexiconEntry, Links, VerseCrossrefs, WordsDocument } from "../../edge/schemas.js" */
/** @import { Outcome, Session } from "./session.js" */

export { quote, resolve };

/** @param {Session} session @param {string} ref */
export async function verse(session, ref) {
  const { document, ...proof } = await session.passage(ref, false);
  const [first] = document.passages[0].verses;
  if (first.ref !== document.ref) throw badArgument(`'${ref}' is not one verse. Ask for it as a passage.`);
  return { document: first, ...proof };
}

/** @param {Session} session @param {string} ref */
export async function passage(session, ref) {
  const { document, ...proof } = await session.passage(ref);
  return { document: { ...document, merkleRoot: session.site.sources[document.source].root }, ...proof };
}

/** @param {Session} session @param {string} q @param {object} narrowing @returns {Promise<Outcome<SearchAnswer>>} */
export async function search(session, q, narrowing) {
  /** @type {SearchAnswer} */
  const answer = await session.ask(searching.respond, {}, { ...narrowing, q });
  const source = await session.trusted(answer.source);
  // Which verses have some words rests on the site's index, but those of a reference can be proved.
  const isCited = answer.mode === "reference" && answer.total > 0;
  if (isCited) await session.of(source.id).passage(answer.ref ?? "");
  const served = [...answer.hits, ...answer.near];
  const verses = await proveScattered(session, source, served);
  /** @type {Hit[]} */
  const hits = served.map(({ score, matched, marks }, n) => ({ ...verses[n], score, matched, marks }));
  const outcome = session.ofVerses({ ...answer, hits: hits.slice(0, answer.hits.length), near: hits.slice(answer.hits.length) }, source, hits);
  return { ...outcome, verified: outcome.verified && isCited };
}

/** @param {Session} session @param {string} given @returns {Promise<Outcome<Parallel>>} */
export const parallel = async (session, given) => ({ document: (await about(session, parallels.respond, { given })).document, verified: false });

/** @param {Session} session @param {string} given @returns {Promise<Outcome<Annotations>>} */
export const annotations = async (session, given) => ({ document: (await about(session, layers.annotations, { given })).document, verified: false });

/** @param {Session} session @param {string} given @param {{all?: boolean}} options
 * @returns {Promise<Outcome<VerseCrossrefs | ChapterCrossrefs>>} */
export async function crossrefs(session, given, { all }) {
  const { document, root } = await about(session, linked.respond, { given }, { all: all ? 1 : "" });
  await provePreviews(session, document.references ?? []);
  return { document, verified: false, root: document.references && root };
}

/** @param {Session} session @param {string} given @param {{limit?: number}} options @returns {Promise<Outcome<Links>>} */
export async function links(session, given, { limit }) {
  const { document, root } = await about(session, linked.links, { given }, { limit });
  await provePreviews(session, document.links);
  return { document, verified: false, root };
}

/** @param {Session} session @param {string} given @param {{original?: string}} options @returns {Promise<Outcome<WordsDocument>>} */
export async function words(session, given, { original }) {
  /** @type {{document: WordsDocument}} */
  const { document } = await about(session, originalWords.respond, { given, from: original ?? "" });
  if (!document.verses.length) return { document, verified: false };
  const tagged = await (session.trust.names(document.source) ? session.trusted(document.source) : session.ifTrusted(document.source));
  if (!tagged) return { document, verified: false };
  const proved = await proveScattered(session, tagged, document.verses);
  const verses = document.verses.map((each, n) => ({ ...each, sha256: proved[n].sha256 }));
  return { document: { ...document, verses }, verified: false, root: session.trust.rootToProve(tagged) };
}

/** @param {Session} session @param {string} given @returns {Promise<Outcome<LexiconEntry>>} */
export async function lexicon(session, given) {
  await session.trusted();
  return { document: await session.ask(lexicons.respond, { given }), verified: false };
}

/** A document about a passage. The passage is proved, but its root does not cover what is said of it.
 * @param {Session} session @param {Parameters<Session["ask"]>} asked */
async function about(session, ...asked) {
  await session.trusted();
  const document = await session.ask(...asked);
  return { document, root: (await session.passage(document.ref)).root };
}
