// One call of a client: it runs the resolver on the site's files, and holds each source that it uses to what is trusted.
import * as addresses from "../../edge/addresses.js";
import { refused } from "../../edge/answers.js";
import * as passages from "../../edge/passages.js";
import { PublishedSource } from "../../edge/scripture.js";
import { corpusRecord, hasEd25519, signs } from "../../edge/signatures.js";
import { Problem, allInOrder, own } from "../../edge/store.js";
import { DistrustedStore } from "./distrust.js";
import { HarnessError, damaged, otherPublisher, otherRoot, unsupported } from "./errors.js";
import { proveSpan } from "./proving.js";

/** @import { Call } from "../../edge/router.js" */
/** @import { Passages, SiteTable } from "../../edge/schemas.js" */
/** @import { Options } from "./api.js" */
/** @import { Downloads } from "./downloads.js" */

export class Session {
  /** Whatever goes wrong in `work` comes out as a HarnessError.
   * @template T @param {Downloads} downloads @param {Options} options @param {(session: Session) => Promise<T>} work */
  static async run(downloads, options, work) {
    if (!globalThis.crypto?.subtle) throw unsupported("Proofs need Web Crypto, which a browser has only on HTTPS pages and on localhost.");
    /** @type {Session | undefined} */
    let session;
    try {
      const store = new DistrustedStore(downloads, options);
      session = new Session(store, await store.site(), options);
      return await work(session);
    } catch (error) {
      if (error instanceof Problem && session) throw new HarnessError(await refused(session.#call(), error).json());
      // The site may be mended, or may have been read halfway through a deploy.
      downloads.forget();
      if (error instanceof HarnessError) throw error;
      throw damaged(`The files of ${downloads.home} are damaged, or are not those of a harness site of this release.`, error);
    }
  }

  /** @param {DistrustedStore} store @param {SiteTable} site @param {Options} options */
  constructor(store, site, options) {
    this.store = store;
    this.site = site;
    this.options = options;
    const withRoot = [site.default, ...Object.keys(site.sources)].find((id) => site.sources[id].root === options.root);
    this.id = options.source ?? withRoot ?? site.default;
  }

  /** The document that one of the resolver's handlers gives. Nothing in it is proved yet.
   * @param {(call: Call) => Promise<Response>} handler @param {Call["parts"]} parts @param {Record<string, unknown>} [query] */
  async ask(handler, parts, query = {}) {
    if (this.site.registered.includes(this.id)) throw new Problem("registered", { source: this.id });
    if (!own(this.site.sources, this.id)) throw new Problem("no_source");
    const given = Object.entries(query).filter(([, value]) => (value ?? "") !== "");
    return (await handler(this.#call(parts, new Map(given.map(([name, value]) => [name, String(value)]))))).json();
  }

  /** The same call, asking another source. @param {string} source */
  of(source) {
    return new Session(this.store, this.site, { ...this.options, source });
  }

  /** A source, once it is known to have the trusted root and publisher. @param {string} id */
  async trusted(id) {
    const { root, publisher } = this.options;
    const source = await PublishedSource.open(this.store, id);
    if ((root || publisher) && !source.facts.pinned) throw (root ? otherRoot : otherPublisher)(`${id} is a draft, which has no proofs and no signature.`);
    if (root && source.facts.root !== root) throw otherRoot(`The root of ${id} is ${source.facts.root}, and not the trusted ${root}.`);
    if (publisher) await checkPublisher(source, publisher);
    return source;
  }

  /** The source, unless the trusted root or publisher does not cover it. @param {string} id */
  async ifTrusted(id) {
    try {
      return await this.trusted(id);
    } catch (error) {
      if (error instanceof HarnessError && error.problem.title.endsWith("_untrusted")) return undefined;
      throw error;
    }
  }

  /** All that a reference names, proved. @param {string} given @param {boolean} [mayRunOn] as for `proveSpan` */
  async passage(given, mayRunOn = true) {
    /** @type {Passages} */
    const document = await this.ask(passages.respond, { given });
    const source = await this.trusted(document.source);
    const { cited } = await passages.read(await PublishedSource.open(this.store, this.id), given);
    const proved = document.passages.map(async (each, n) => ({ ...each, verses: await proveSpan(source, cited[n], each.verses, mayRunOn) }));
    const whole = await allInOrder(proved);
    return { ...document, passages: whole, verified: this.store.vouchesFor(source, whole.flatMap(({ verses }) => verses)) };
  }

  /** @param {Call["parts"]} parts @param {Call["query"]} query @returns {Call} */
  #call(parts = {}, query = new Map()) {
    const { store, site, id: source } = this;
    return { store, site, source, parts, query, path: "", request: new Request(site.base), route: site.routes[0] };
  }
}

/** @param {PublishedSource} source @param {string} publisher */
async function checkPublisher({ store, id, prefix, facts }, publisher) {
  if (!(await hasEd25519())) throw unsupported("This browser or runtime has no Ed25519, so it cannot check a publisher. Give `root` instead.");
  const { records } = await store.json(prefix + addresses.DISCOVERY);
  if (!records) throw otherPublisher(`${id} is not signed.`);
  if (!(await signs(await store.json(corpusRecord(records)), { publisher, source: id, root: facts.root }))) {
    throw otherPublisher(`The trusted publisher ${publisher} did not sign ${id} with the root ${facts.root}.`);
  }
}
