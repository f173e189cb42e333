// One call of a client: it runs the resolver on the site's files, and holds each source that it uses to what is trusted.
import * as addresses from "../../edge/addresses.js";
import { problemDocument } from "../../edge/answers.js";
import * as passages from "../../edge/passages.js";
import { PublishedSource } from "../../edge/scripture.js";
import { Problem, allInOrder, decode, ownProperty, parse } from "../../edge/store.js";
import { HarnessError, damaged } from "./errors.js";
import { proveSpan } from "./proving.js";
import { UntrustedStore } from "./untrusted-store.js";

/** @import { Answer } from "../../edge/answers.js" */
/** @import { Call } from "../../edge/router.js" */
/** @import { Passages, SiteTable, Verse } from "../../edge/schemas.js" */
/** @import { Content } from "../../edge/store.js" */
/** @import { Trust } from "./trust.js" */
/** @import { Memory, Transport } from "./untrusted-store.js" */

/** What a client keeps from one call to the next. @typedef {{transport: Transport, trust: Trust, memory: Memory}} Connection */

/** What a call gives.
 * @template Document
 * @typedef {object} Outcome
 * @property {Document} document
 * @property {boolean} verified Whether all of it was proved.
 * @property {boolean} [versesVerified] Whether its verses were, their books' names included.
 * @property {string[]} [verseLists] The keys of the lists whose verses are each to show that, in JavaScript.
 * @property {string} [root] What the text of its verses was proved against.
 */

const REFUSALS = ["root_untrusted", "publisher_untrusted"];

export class Session {
  /** Whatever goes wrong in `work` comes out as a HarnessError.
   * @template T @param {Connection} connection @param {string | undefined} source @param {(session: Session) => Promise<T>} work */
  static async run(connection, source, work) {
    /** @type {SiteTable | undefined} */
    let site;
    const store = new UntrustedStore(connection);
    try {
      site = await store.site();
      if (!source && !connection.trust.hasRootOf(site.default, site)) await store.includeAll();
      const id = source || connection.trust.defaultSource(site);
      await store.include(id);
      return await work(new Session(store, site, connection.trust, id));
    } catch (error) {
      if (error instanceof Problem && site) throw new HarnessError(JSON.parse(JSON.stringify(problemDocument(site, error))));
      // The site may be mended, or may have been read halfway through a deploy.
      await store.forget();
      if (error instanceof HarnessError) throw error;
      throw damaged(`The site's files are damaged (${error instanceof Error ? error.message : error}). ` + "`harness verify` names them.", error);
    }
  }

  /** @param {UntrustedStore} store @param {SiteTable} site @param {Trust} trust @param {string} id of the source to ask */
  constructor(store, site, trust, id) {
    if (!ownProperty(site.sources, id)) {
      const stated = problemDocument(site, new Problem(site.registered.includes(id) ? "registered" : "no_source", { source: id }));
      const { type, title, status } = stated;
      const others = site.library ? `/${addresses.SOURCES} lists its editions` : `It has: ${Object.keys(site.sources).join(", ")}`;
      throw new HarnessError({ type, title, status, detail: `This site has no text for ${id}. ${others}.` });
    }
    this.store = store;
    this.site = site;
    this.trust = trust;
    this.id = id;
  }

  /** The same call, asking another source. @param {string} id */
  of(id) {
    return new Session(this.store, this.site, this.trust, id);
  }

  /** The document that one of the resolver's handlers gives. Nothing in it is proved yet.
   * @param {(call: Call) => Promise<Answer>} handler @param {Call["parts"]} parts @param {Record<string, unknown>} [values] */
  async ask(handler, parts, values = {}) {
    const { store, site, id: source } = this;
    const given = Object.entries(values).filter(([, value]) => (value ?? "") !== "");
    const query = new Map(given.map(([name, value]) => [name, String(value)]));
    const request = { method: "GET", path: "", query: [], headers: {}, text: async () => "" };
    const { body } = await handler({ store, site, source, parts, query, path: "", request, route: site.routes[0] });
    return parse(decode(/** @type {Content} */ (body)));
  }

  /** A source, once it is known to have the trusted root and publisher. */
  async trusted(id = this.id) {
    const source = await PublishedSource.open(this.store, id);
    await this.trust.admit(this, source);
    return source;
  }

  /** The source, unless it is refused. @param {string} id */
  async ifTrusted(id) {
    try {
      return await this.trusted(id);
    } catch (error) {
      if (error instanceof Problem || (error instanceof HarnessError && REFUSALS.includes(error.problem.title))) return undefined;
      throw error;
    }
  }

  /** All that a reference names, proved.
   * @param {string} given @param {boolean} [mayRunOn] as for `proveSpan` @returns {Promise<Outcome<Passages>>} */
  async passage(given, mayRunOn = true) {
    const citation = await passages.readExactly(await PublishedSource.open(this.store, this.id), given);
    const source = await this.trusted(citation.source.id);
    const document = await passages.document(source, citation.cited);
    const proved = await allInOrder(
      document.passages.map(async (each, n) => ({ ...each, verses: await proveSpan(this, source, citation.cited[n], each.verses, mayRunOn) })),
    );
    return this.ofVerses({ ...document, passages: proved }, source, proved.flatMap(({ verses }) => verses));
  }

  /** A document about a passage. The passage is proved, but its `root` does not cover what is said of it.
   * @param {Parameters<Session["ask"]>} asked */
  async about(...asked) {
    await this.trusted();
    const document = await this.ask(...asked);
    return { document, root: (await this.passage(document.ref)).root };
  }

  /** The outcome for a document that is verified if its verses are. Their text must have been through proving.js.
   * @template Document @param {Document} document @param {PublishedSource} source @param {Verse[]} verses @returns {Outcome<Document>} */
  ofVerses(document, source, verses) {
    const root = this.trust.rootToProve(source);
    const verified = Boolean(root) && this.store.hasProvedNames(source, verses);
    return { document, verified, versesVerified: verified, root };
  }
}
