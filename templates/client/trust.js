// Which sources a client trusts, and what it proves of them.
import { AGENT, parseHash } from "../../edge/crypto/holohash.js";
import { Problem, ownProperty } from "../../edge/store.js";
import { badArgument, otherRoot } from "./errors.js";
import { signedCorpus } from "./publisher.js";

/** @import { SiteTable } from "../../edge/schemas.js" */
/** @import { PublishedSource } from "../../edge/scripture.js" */
/** @import { Options } from "./api.js" */
/** @import { Session } from "./session.js" */

export class Trust {
  /** A misspelt or empty `root` must not pass for none. @param {Pick<Options, "root" | "publisher" | "verify" | "drafts">} options */
  constructor({ root, publisher, verify = true, drafts = true }) {
    const isByIds = typeof root === "object" && root !== null;
    this.roots = isByIds ? Object.fromEntries(Object.entries(root).map(([id, each]) => [id, checkedRoot(each)])) : undefined;
    this.root = isByIds || root === undefined ? undefined : checkedRoot(root);
    this.publisher = publisher === undefined ? undefined : checkedPublisher(publisher);
    /** Whether anything is trusted but the site itself. */
    this.isAnchored = root !== undefined || publisher !== undefined;
    this.verifies = verify;
    this.acceptsDrafts = drafts;
    if (this.isAnchored && !verify) throw badArgument("With `verify` off, a root or publisher would go unchecked. Drop one.");
  }

  /** The site's default, unless only another source is trusted. @param {SiteTable} site */
  defaultSource(site) {
    return [site.default, ...Object.keys(site.sources)].find((id) => this.hasRootOf(id, site)) ?? site.default;
  }

  /** @param {string} id @param {SiteTable} site */
  hasRootOf(id, site) {
    return this.#hasTrustedRoot(id, site.sources[id].root);
  }

  /** Whether a root was given for this very source. @param {string} id */
  names(id) {
    return Object.hasOwn(this.roots ?? {}, id);
  }

  /** Throws unless the trusted root and publisher cover the source. @param {Session} session @param {PublishedSource} source */
  async admit(session, source) {
    const { id, facts } = source;
    if (!this.#hasTrustedRoot(id, facts.root)) {
      const trusted = this.root ?? ownProperty(this.roots ?? {}, id);
      throw otherRoot(`The root of ${id} is ${facts.root}, and ${trusted ? `not the trusted ${trusted}` : "no trusted root was given for that source"}.`);
    }
    if (!facts.pinned && !this.acceptsDrafts) throw new Problem("draft", { source: id });
    if (this.publisher) await signedCorpus(session, source, this.publisher);
  }

  /** The root that an admitted source's verses are proved against. A draft's costs its whole text, so it must be asked for.
   * @param {PublishedSource} source */
  rootToProve({ facts }) {
    return this.verifies && (facts.pinned || this.isAnchored) ? facts.root : undefined;
  }

  /** @param {string} id @param {string} root */
  #hasTrustedRoot(id, root) {
    return this.roots ? ownProperty(this.roots, id) === root : (this.root ?? root) === root;
  }
}

/** @param {unknown} given */
const shown = (given) => `"${String(given).slice(0, 80)}"`;

/** @param {unknown} given */
function checkedRoot(given) {
  if (typeof given === "string" && /^[0-9a-f]{64}$/i.test(given.trim())) return given.trim().toLowerCase();
  throw badArgument(`${shown(given)} is not a Merkle root, which is 64 hex digits.`);
}

/** @param {unknown} given */
function checkedPublisher(given) {
  if (typeof given === "string" && parseHash(given.trim(), [AGENT])) return given.trim();
  throw badArgument(`${shown(given)} is no publisher's key. Copy the whole agent hash, which starts with uhCAk.`);
}
