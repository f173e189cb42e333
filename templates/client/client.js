// The entry of /client.js. api.d.ts declares and describes what is exported here.
import * as crossrefs from "../../edge/crossrefs.js";
import { AGENT, parseHash } from "../../edge/holohash.js";
import { annotations } from "../../edge/layers.js";
import * as lexicon from "../../edge/lexicon.js";
import * as originalWords from "../../edge/original-words.js";
import * as parallel from "../../edge/parallel.js";
import * as search from "../../edge/search.js";
import { allInOrder } from "../../edge/store.js";
import { Downloads } from "./downloads.js";
import { HarnessError, badArgument } from "./errors.js";
import { provePreviews } from "./previews.js";
import { proveRun, proveScattered } from "./proving.js";
import { checkQuote } from "./quotations.js";
import { Session } from "./session.js";

/** @import { Call } from "../../edge/router.js" */
/** @import { Annotations, Hit, Parallel, QuoteCheck, SearchAnswer } from "../../edge/schemas.js" */
/** @import { ChapterCrossrefs, LexiconEntry, Links, VerseCrossrefs, WordsDocument } from "../../edge/schemas.js" */
/** @import { Asking, Checked, CheckedSearch, Options, SearchOptions } from "./api.js" */

const OPTIONS = ["root", "publisher", "source", "fetch"];
const MODULES_FOLDER = import.meta.url.split(/[?#]/)[0].split("/").slice(0, -1).join("/");

export { HarnessError };

export class Client {
  #downloads;
  #options;

  /** @param {string | URL} [url] @param {Options} [options] */
  constructor(url = MODULES_FOLDER, options = {}) {
    const { home, source } = siteAt(url);
    this.#options = checked({ ...options, source: options.source ?? source });
    this.#downloads = new Downloads(home, options.fetch ?? fetch);
  }

  /** @param {string} ref @param {Asking} [options] */
  verse(ref, options = {}) {
    return this.#run(options, async (session) => {
      const { ref: read, passages, verified } = await session.passage(text(ref), false);
      const [verse] = passages[0].verses;
      if (verse.ref !== read) throw badArgument(`${read} is not one verse. Ask for it with passage().`);
      return { ...verse, verified };
    });
  }

  /** @param {string} ref @param {Asking} [options] */
  passage(ref, options = {}) {
    return this.#run(options, async (session) => {
      const document = await session.passage(text(ref));
      return { ...document, merkleRoot: (await session.trusted(document.source)).facts.root };
    });
  }

  /** @param {string} query @param {SearchOptions} [options] @returns {Promise<CheckedSearch>} */
  search(query, options = {}) {
    return this.#run(options, async (session) => {
      /** @type {SearchAnswer} */
      const answer = await session.ask(search.respond, {}, { ...options, q: text(query) });
      const source = await session.trusted(answer.source ?? session.id);
      // Which verses have some words rests on the site's index, but those of a reference can be proved.
      const cited = answer.mode === "reference" && answer.total ? await session.of(source.id).passage(answer.ref ?? "") : undefined;
      /** @param {Hit} hit */
      const prove = async ({ ref, text, score, matched, marks }) => ({ ...(await proveRun(source, [{ ref, text }]))[0], score, matched, marks });
      const [hits, near] = await allInOrder([answer.hits, answer.near].map((listed) => allInOrder(listed.map(prove))));
      const verified = session.store.vouchesFor(source, [...hits, ...near]);
      const checked = (/** @type {Hit} */ hit) => ({ ...hit, verified });
      return { ...answer, hits: hits.map(checked), near: near.map(checked), verified: verified && Boolean(cited) };
    });
  }

  /** @param {string} quotation @param {string} [ref] @param {Asking} [options] @returns {Promise<Checked<QuoteCheck>>} */
  quote(quotation, ref, options = {}) {
    return this.#run(options, (session) => checkQuote(session, text(quotation), text(ref ?? "")));
  }

  /** @param {string} ref @param {Asking} [options] @returns {Promise<Checked<Parallel>>} */
  parallel(ref, options = {}) {
    return this.#about(parallel.respond, ref, options);
  }

  /** @param {string} ref @param {Asking} [options] @returns {Promise<Checked<Annotations>>} */
  annotations(ref, options = {}) {
    return this.#about(annotations, ref, options);
  }

  /** @param {string} ref @param {Asking & {all?: boolean}} [options] @returns {Promise<Checked<VerseCrossrefs | ChapterCrossrefs>>} */
  crossrefs(ref, options = {}) {
    return this.#run(options, async (session) => {
      const document = await session.ask(crossrefs.respond, { given: text(ref) }, { all: options.all ? 1 : "" });
      await provePreviews(session, document.ref, document.references);
      return { ...document, verified: false };
    });
  }

  /** @param {string} quartet @param {Asking & {limit?: number}} [options] @returns {Promise<Checked<Links>>} */
  links(quartet, options = {}) {
    return this.#run(options, async (session) => {
      const document = await session.ask(crossrefs.links, { given: text(quartet) }, { limit: options.limit });
      await provePreviews(session, document.ref, document.links);
      return { ...document, verified: false };
    });
  }

  /** @param {string} ref @param {Asking & {original?: string}} [options] @returns {Promise<Checked<WordsDocument>>} */
  words(ref, options = {}) {
    return this.#run(options, async (session) => {
      /** @type {WordsDocument} */
      const document = await session.ask(originalWords.respond, { given: text(ref), from: text(options.original ?? "") });
      await session.passage(document.ref);
      const tagged = await session.ifTrusted(document.source);
      if (!tagged || !document.verses.length) return { ...document, verified: false };
      const proved = await proveScattered(tagged, document.verses);
      const verses = document.verses.map((verse, n) => ({ ...verse, sha256: proved[n].sha256 }));
      return { ...document, verses, verified: false };
    });
  }

  /** @param {string} number @param {Asking} [options] @returns {Promise<Checked<LexiconEntry>>} */
  lexicon(number, options = {}) {
    return this.#run(options, async (session) => {
      const entry = await session.ask(lexicon.respond, { given: text(number) });
      await session.trusted(session.id);
      return { ...entry, verified: false };
    });
  }

  /** A document about a passage. The passage is proved, but the root does not cover what is said of it.
   * @param {(call: Call) => Promise<Response>} handler @param {string} ref @param {Asking} options */
  #about(handler, ref, options) {
    return this.#run(options, async (session) => {
      const document = await session.ask(handler, { given: text(ref) });
      await session.passage(document.ref);
      return { ...document, verified: false };
    });
  }

  /** @template T @param {Asking} asking @param {(session: Session) => Promise<T>} work */
  #run(asking, work) {
    return Session.run(this.#downloads, { ...this.#options, source: asking?.source ?? this.#options.source }, work);
  }
}

/** A site's URL may end with a source's prefix. @param {string | URL} given */
function siteAt(given) {
  let url;
  try {
    url = new URL(given, globalThis.location?.href);
  } catch {}
  if (!url || !/^https?:$/.test(url.protocol)) throw badArgument(`${given} is not a site's URL. Give one, as in new Client("https://example.org").`);
  const [, path, source] = /^(.*?)(?:\/sources\/([^/]+))?\/*$/.exec(url.pathname) ?? [];
  return { home: `${url.origin}${path}/`, source };
}

/** A misspelt or empty `root` must not pass for none. @param {Options} options @returns {Options} */
function checked(options) {
  const { root, publisher } = options;
  const unknown = Object.keys(options).find((name) => !OPTIONS.includes(name));
  if (unknown) throw badArgument(`There is no option ${unknown}. The options are ${OPTIONS.join(", ")}.`);
  if (root !== undefined && !/^[0-9a-f]{64}$/i.test(root)) throw badArgument(`The root "${root}" is not 64 hex digits.`);
  if (publisher !== undefined && !parseHash(publisher, [AGENT])) {
    throw badArgument(`The publisher "${publisher}" is not an agent hash, which starts with uhCAk. Check that it was copied whole.`);
  }
  return { ...options, root: root?.toLowerCase() };
}

/** @param {unknown} given */
function text(given) {
  if (typeof given !== "string") throw badArgument(`A reference, query or quotation must be a string, and not ${typeof given}.`);
  return given;
}
