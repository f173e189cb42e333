// The entry of /client.js. api.d.ts declares and describes what is exported here.
import * as calls from "./calls.js";
import { Downloads } from "./downloads.js";
import { HarnessError, badArgument, unsupported } from "./errors.js";
import { Session } from "./session.js";
import { Trust } from "./trust.js";

/** @import { Hit } from "../../edge/schemas.js" */
/** @import { Asking, Checked, Options, SearchOptions } from "./api.js" */
/** @import { Outcome } from "./session.js" */

const OPTIONS = ["root", "publisher", "source", "verify", "drafts", "fetch"];
const MODULES_FOLDER = import.meta.url.split(/[?#]/)[0].split("/").slice(0, -1).join("/");

export { HarnessError };

export class Client {
  #connection;
  #source;

  /** @param {string | URL} [url] @param {Options} [options] */
  constructor(url = MODULES_FOLDER, options = {}) {
    const { home, source } = siteAt(url);
    const unknown = Object.keys(options).find((name) => !OPTIONS.includes(name));
    if (unknown) throw badArgument(`There is no option ${unknown}. The options are ${OPTIONS.join(", ")}.`);
    this.#source = options.source ?? source;
    this.#connection = { transport: new Downloads(home, options.fetch ?? fetch), trust: new Trust(options), memory: new Map() };
  }

  /** @param {string} ref @param {Asking} [options] */
  verse(ref, options = {}) {
    return this.#run(options, (session) => calls.verse(session, text(ref)));
  }

  /** @param {string} ref @param {Asking} [options] */
  passage(ref, options = {}) {
    return this.#run(options, (session) => calls.passage(session, text(ref)));
  }

  /** @param {string} query @param {SearchOptions} [options] */
  search(query, options = {}) {
    return this.#run(options, async (session) => {
      const { document, verified, versesVerified = false } = await calls.search(session, text(query), options);
      const checked = (/** @type {Hit} */ hit) => ({ ...hit, verified: versesVerified });
      return { document: { ...document, hits: document.hits.map(checked), near: document.near.map(checked) }, verified };
    });
  }

  /** @param {string} quotation @param {string} [ref] @param {Asking} [options] */
  quote(quotation, ref, options = {}) {
    return this.#run(options, (session) => calls.quote(session, text(quotation), text(ref ?? "")));
  }

  /** @param {string} quartet @param {Asking} [options] */
  resolve(quartet, options = {}) {
    return this.#run(options, (session) => calls.resolve(session, text(quartet)));
  }

  /** @param {string} ref @param {Asking} [options] */
  parallel(ref, options = {}) {
    return this.#run(options, (session) => calls.parallel(session, text(ref)));
  }

  /** @param {string} ref @param {Asking} [options] */
  annotations(ref, options = {}) {
    return this.#run(options, (session) => calls.annotations(session, text(ref)));
  }

  /** @param {string} ref @param {Asking & {all?: boolean}} [options] */
  crossrefs(ref, options = {}) {
    return this.#run(options, (session) => calls.crossrefs(session, text(ref), options));
  }

  /** @param {string} quartet @param {Asking & {limit?: number}} [options] */
  links(quartet, options = {}) {
    return this.#run(options, (session) => calls.links(session, text(quartet), options));
  }

  /** @param {string} ref @param {Asking & {original?: string}} [options] */
  words(ref, options = {}) {
    return this.#run(options, (session) => calls.words(session, text(ref), { original: text(options.original ?? "") }));
  }

  /** @param {string} number @param {Asking} [options] */
  lexicon(number, options = {}) {
    return this.#run(options, (session) => calls.lexicon(session, text(number)));
  }

  /** @template Document @param {Asking} asking @param {(session: Session) => Promise<Outcome<Document>>} work
   * @returns {Promise<Checked<Document>>} */
  async #run(asking, work) {
    if (!globalThis.crypto?.subtle) throw unsupported("Proofs need Web Crypto, which a browser has only on HTTPS pages and on localhost.");
    const { document, verified } = await Session.run(this.#connection, asking?.source ?? this.#source, work);
    return { ...document, verified };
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

/** @param {unknown} given */
function text(given) {
  if (typeof given !== "string") throw badArgument(`A reference, query or quotation must be a string, and not ${typeof given}.`);
  return given;
}
