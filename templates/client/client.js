// The entry of /client.js. client.d.ts declares and describes what is exported here.
import { CALL_OPTIONS } from "./call-options.js";
import { CALLS } from "./calls.js";
import { Downloads } from "./downloads.js";
import { HarnessError, badArgument, unsupported } from "./errors.js";
import { Session } from "./session.js";
import { Trust } from "./trust.js";

/** @import { Options } from "./api.js" */

const OPTIONS = ["root", "publisher", "source", "verify", "drafts", "fetch"];
const MODULES_FOLDER = import.meta.url.split(/[?#]/)[0].split("/").slice(0, -1).join("/");

export { HarnessError };

export class Client {
  #connection;
  #source;

  /** @param {string | URL} [url] @param {Options} [options] */
  constructor(url = MODULES_FOLDER, options = {}) {
    const { home, source } = siteAt(url);
    refuseUnknown(options, OPTIONS);
    this.#source = options.source ?? source;
    this.#connection = { transport: new Downloads(home, options.fetch ?? fetch), trust: new Trust(options), memory: new Map() };
  }

  static {
    for (const name of Object.keys(CALLS)) {
      /** @this {Client} @param {any[]} given */
      const value = function (...given) {
        return this.#run(name, given);
      };
      Object.defineProperty(this.prototype, name, { value, writable: true, configurable: true });
    }
  }

  /** @param {string} name @param {any[]} given */
  async #run(name, given) {
    const call = CALLS[name];
    if (!globalThis.crypto?.subtle) throw unsupported("Proofs need Web Crypto, which a browser has only on HTTPS pages and on localhost.");
    // Only the first string must be given. A later one may be a number, as a plan's day is.
    const later = (/** @type {unknown} */ value) => (typeof value === "number" ? String(value) : (value ?? ""));
    const texts = Array.from({ length: call.length - 2 }, (_, n) => text(n ? later(given[n]) : given[n]));
    const options = given[texts.length] ?? {};
    refuseUnknown(options, CALL_OPTIONS[name]);
    const outcome = await Session.run(this.#connection, options.source ?? this.#source, (session) => call(session, ...texts, options));
    const { document, verified, versesVerified, verseLists = [] } = outcome;
    const lists = verseLists.map((key) => [key, document[key].map((/** @type {object} */ verse) => ({ ...verse, verified: versesVerified }))]);
    return { ...document, ...Object.fromEntries(lists), verified };
  }
}

/** A misspelt `source`, or a `root` given to one call, would otherwise give a verified answer to another question.
 * @param {unknown} options @param {string[]} known */
function refuseUnknown(options, known) {
  if (!options || typeof options !== "object") throw badArgument(`Give options as an object, with any of ${known.join(", ")}.`);
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown) throw badArgument(`There is no option ${unknown}. The options are ${known.join(", ")}.`);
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
