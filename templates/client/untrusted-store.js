// A site's files as the resolver may see them, when the site is not trusted.
import * as addresses from "../../edge/addresses.js";
import * as documents from "../../edge/documents.js";
import { PublishedSource } from "../../edge/scripture.js";
import { REVISION, Store, decode, parse } from "../../edge/store.js";
import { checkedNames } from "./book-names.js";
import { damaged } from "./errors.js";
import { CONSTANTS } from "./constants.js";

/** @import { Chapter, SiteTable, SourceTable, Verse } from "../../edge/schemas.js" */
/** @import { Content } from "../../edge/store.js" */
/** @import { Connection } from "./session.js" */

/** How a platform gets a site's files.
 * @typedef {object} Transport
 * @property {string} [home] The site's URL, with its closing slash. A folder has none.
 * @property {(path: string, variant?: string) => Promise<Content>} read `variant` goes into the query, to keep caches apart.
 * @property {(path: string) => Promise<string>} unpacked The text of a gzipped file.
 * @property {() => unknown} forget Drops what the host called immutable.
 */

/** What a client has checked, for as long as the site's tables stay the same. @typedef {Map<string, any>} Memory */

const FORMATS = [1, 2];
const NAME_OF_A_FILE = /^\.?[\w-][\w.-]*$/;

/** One serves one call, and reads no file twice, so the text that is proved is the text that the answer was made from. */
export class UntrustedStore extends Store {
  /** @type {Map<string, Promise<Content>>} */
  #files = new Map();
  /** @type {Map<string, Promise<any>>} */
  #made = new Map();
  /** The books that have one, by source. @type {Map<string, string[]>} */
  #unprovedNames = new Map();
  /** A call may set this, to keep only some sources in the lists of editions. @type {((id: string) => Promise<unknown>) | undefined} */
  listed;

  /** @param {Connection} connection */
  constructor(connection) {
    super({ read: (path) => this.need(path) });
    this.connection = connection;
  }

  /** @param {PublishedSource} source @param {Verse[]} verses */
  hasProvedNames({ id }, verses) {
    return !verses.some(({ book }) => this.#unprovedNames.get(id)?.includes(book.id));
  }

  /** What `prove` gives. Once it has succeeded, later calls do not run it again.
   * @template T @param {string} claim @param {() => Promise<T>} prove @returns {Promise<T>} */
  proved(claim, prove) {
    const { memory } = this.connection;
    return once(this.#made, claim, async () => memory.get(claim) ?? memory.set(claim, await prove()).get(claim));
  }

  forget() {
    this.connection.memory.clear();
    return this.connection.transport.forget();
  }

  /** @param {string} path @param {string} [variant] */
  need(path, variant) {
    return once(this.#files, path, async () => {
      // The default source's documents are cached for a year, and the site may have had another default.
      return this.connection.transport.read(within(path), path.startsWith("api/") ? (await this.site()).default : variant);
    });
  }

  /** @param {string} path */
  unpacked(path) {
    return this.connection.transport.unpacked(within(path));
  }

  /** In a chapter, each verse's book, numbers and links are made from its `ref`, as answers are worked out from them.
   * @param {string} path @param {string} [variant] @returns {Promise<any>} */
  async json(path, variant) {
    const document = parse(decode(await this.need(path, variant)));
    if (!path.includes(addresses.chapter(""))) return document;
    const source = await PublishedSource.open(this, await this.#sourceOf(path));
    const verses = /** @type {Chapter} */ (document).verses.map(({ ref, text, sha256 }) => {
      const [book, chapter, n] = ref.split(".");
      return documents.verse(source.place(`${book}.${chapter}`), Number(n), text, sha256);
    });
    return { ...document, verses };
  }

  /** @param {string} path @returns {Promise<any>} */
  table(path) {
    return once(this.#made, path, async () => {
      if (path === addresses.SITE_TABLE) return this.#checked(path, (table) => siteTable(table, this.connection.transport.home));
      if (path.endsWith(addresses.SOURCE_TABLE)) {
        const source = await this.#sourceOf(path);
        const { outline, unproved } = await this.#checked(path, (table) => checkedNames(sourceTable(table), source, this.connection.trust));
        this.#unprovedNames.set(source, unproved);
        return outline;
      }
      if (path.endsWith(addresses.searchFile("index")) && "ofFirstRelease" in (await this.site())) {
        throw damaged("Release 0.1 built this site, so only its verses and passages can be read. Its owner can build it again.");
      }
      return this.json(path);
    });
  }

  /** @param {string} book @param {string[]} wanted */
  async editions(book, wanted) {
    const editions = await super.editions(book, wanted);
    const kept = await Promise.all(editions.map(({ id }) => !this.listed || this.listed(id)));
    return editions.filter((_, n) => kept[n]);
  }

  /** A table is checked again only if it has changed. Then the site was deployed again, and any file may have changed too.
   * @template T @param {string} path @param {(table: any) => T} check @returns {Promise<Awaited<T>>} */
  async #checked(path, check) {
    const { memory } = this.connection;
    const [text, earlier] = [decode(await this.need(path)), memory.get(path)];
    if (earlier?.text === text) return earlier.value;
    if (earlier) await this.forget();
    const value = await check(parse(text));
    memory.set(path, { text, value });
    return value;
  }

  /** @param {string} path */
  async #sourceOf(path) {
    return addresses.sourceOf(path) ?? (await this.site()).default;
  }
}

/** @template T @param {Map<string, T>} made @param {string} path @param {() => T} make */
function once(made, path, make) {
  if (!made.has(path)) made.set(path, make());
  return /** @type {T} */ (made.get(path));
}

/** A site's tables go into paths, and must not lead out of it. @param {string} path */
function within(path) {
  if (path.split("/").every((name) => NAME_OF_A_FILE.test(name))) return path;
  throw damaged(`The site's tables name ${path}, which is not one of its files.`);
}

/** The site says which sources it has. Names, grammar and limits are ours, and each `url` leads to the site that was asked.
 * Only a folder names its own address.
 * @param {SiteTable} table @param {string} [home] @returns {SiteTable} */
function siteTable(table, home = `${table.base}/`) {
  if (!FORMATS.includes(table.format)) throw damaged("The site was built by a later release of harness. Upgrade this one.");
  if (!/^https?:\/\/[^\s"<>]+$/i.test(home)) throw damaged(`${addresses.SITE_TABLE} has no proper base URL.`);
  const sources = Object.entries(table.sources).map(([id, facts]) => {
    if (!addresses.SOURCE_ID.test(id)) throw damaged("The site lists a source under a name that no source can have.");
    return [id, { ...facts, prefix: id === table.default ? "" : addresses.prefix(id) }];
  });
  const { routes = [], siteLayers = {}, concordances = {} } = table;
  const ours = { base: home.slice(0, -1), problemType: `${home}${addresses.PROTOCOL}#`, sources: Object.fromEntries(sources) };
  return { ...table, routes, siteLayers, concordances, ...CONSTANTS.site, ...ours, format: 2, revision: REVISION, ...(table.format === 1 && { ofFirstRelease: true }) };
}

/** @param {any} served @returns {SourceTable} */
function sourceTable(served) {
  /** @type {SourceTable} */
  const outline = "format" in served ? served : fromFirstRelease(served);
  const isPossible = (/** @type {{last: number}} */ { last }) => 0 < last && last <= CONSTANTS.site.limits.number;
  if (!Object.values(outline.chapters).every(isPossible)) throw new RangeError("a chapter has an impossible number of verses");
  return outline;
}

/** As much of a table of release 0.1, whose rows are lists, as it takes to get and prove verses.
 * @param {Record<"chapters" | "missing" | "books", Record<string, any[]>>} table */
function fromFirstRelease(table) {
  /** @param {Record<string, any[]>} rows @param {(row: any[], key: string) => object} name */
  const named = (rows, name) => Object.fromEntries(Object.entries(rows).map(([key, row]) => [key, name(row, key)]));
  const chapters = named(table.chapters, ([last, index], ref) => ({ last, index, missing: table.missing[ref] }));
  return { ...table, chapters, books: named(table.books, ([name, lastChapter]) => ({ name, lastChapter })), layers: [], notes: [] };
}
