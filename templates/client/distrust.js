// A site's files as the resolver may see them, when the site is not trusted.
import * as addresses from "../../edge/addresses.js";
import { bare, isLacking, key } from "../../edge/book-names.js";
import * as documents from "../../edge/documents.js";
import { compiled } from "../../edge/patterns.js";
import { PublishedSource } from "../../edge/scripture.js";
import { Store, own } from "../../edge/store.js";
import { checkedBooks } from "./book-names.js";
import { damaged } from "./errors.js";
import { KNOWLEDGE } from "./knowledge.js";

/** @import { ChapterDocument, SiteTable, SourceTable, Verse } from "../../edge/schemas.js" */
/** @import { Bytes } from "../../edge/store.js" */
/** @import { Options } from "./api.js" */
/** @import { Downloads } from "./downloads.js" */

/** One serves one call, and reads no file twice, so the text that is proved is the text that the answer was made from. */
export class DistrustedStore extends Store {
  /** @type {Map<string, Promise<Bytes>>} */
  #files = new Map();
  /** @type {Map<string, Promise<any>>} */
  #tables = new Map();
  /** The books that have one, by source. @type {Map<string, string[]>} */
  #unprovedNames = new Map();
  /** A call may set this, to keep only some sources in the lists of editions. @type {((id: string) => Promise<unknown>) | undefined} */
  listed;

  /** @param {Downloads} downloads @param {Options} trusted */
  constructor(downloads, trusted) {
    super(async (path) => new Response(await this.need(path)));
    this.downloads = downloads;
    this.trusted = trusted;
  }

  /** Whether these verses are verified, once their text is proved: a draft has no proofs, and a book's name may have none.
   * @param {PublishedSource} source @param {Verse[]} verses */
  vouchesFor({ id, facts }, verses) {
    return Boolean(facts.pinned) && !verses.some(({ book }) => this.#unprovedNames.get(id)?.includes(book.id));
  }

  /** @param {string} path */
  need(path) {
    return once(this.#files, path, async () => {
      // The default source's documents are cached for a year, and the site may have had another default.
      const query = path.startsWith("api/") ? `?for=${(await this.site()).default}` : "";
      return this.downloads.read(path + query);
    });
  }

  /** In a chapter, each verse's book, numbers and links are made from its `ref`, as answers are worked out from them.
   * @param {string} path @returns {Promise<any>} */
  async json(path) {
    const document = await super.json(path);
    if (!path.includes(addresses.chapter(""))) return document;
    const source = await PublishedSource.open(this, await this.#sourceOf(path));
    const verses = /** @type {ChapterDocument} */ (document).verses.map(({ ref, text, sha256 }) => {
      const [book, chapter, n] = ref.split(".");
      return documents.verse(source.place(`${book}.${chapter}`), Number(n), text, sha256);
    });
    return { ...document, verses };
  }

  /** @param {string} path @returns {Promise<any>} */
  table(path) {
    return once(this.#tables, path, async () => {
      const table = await this.json(path);
      if (path === addresses.SITE_TABLE) return siteTable(table, this.downloads.home);
      if (this.listed && path.startsWith(addresses.EDITIONS_TABLES)) return filtered(table, this.listed);
      if (!path.endsWith(addresses.SOURCE_TABLE)) return table;
      const [outline, source] = [sourceTable(table), await this.#sourceOf(path)];
      const { books, unproved } = await checkedBooks(outline, source, this.trusted);
      this.#unprovedNames.set(source, unproved);
      return { ...outline, books };
    });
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

/** @param {{id: string}[]} editions @param {(id: string) => Promise<unknown>} keeps */
async function filtered(editions, keeps) {
  const kept = await Promise.all(editions.map(({ id }) => keeps(id)));
  return editions.filter((_, n) => kept[n]);
}

/** The site says which sources it has. Names, grammar and limits are ours, and each `url` leads to the site that was asked.
 * @param {SiteTable} table @param {string} home @returns {SiteTable} */
function siteTable(table, home) {
  const sources = Object.entries(table.sources).map(([id, facts]) => {
    if (!/^[a-z0-9][a-z0-9._-]*$/.test(id)) throw damaged(`${home} lists a source under a name that no source can have.`);
    return [id, { ...facts, prefix: id === table.default ? "" : addresses.prefix(id) }];
  });
  const problemType = `${home}${addresses.PROTOCOL}#`;
  return { ...table, ...KNOWLEDGE.site, base: home.slice(0, -1), problemType, sources: Object.fromEntries(sources) };
}

/** Without the names by which an English name would mean, or be shown for, another book. `distrusted` in
 * generator/protocol/source_names.py has the same rule.
 * @param {SourceTable} outline @returns {SourceTable} */
function sourceTable(outline) {
  const canon = KNOWLEDGE.site;
  /** @param {string} name @param {string} book */
  const isSafe = (name, book) => {
    const [start] = name.split(/(?<=\D)\d/);
    const ours = inEnglish(start);
    if (!ours || isLacking(ours, canon, outline)) return true;
    return (book === ours && start === name) || own(KNOWLEDGE.foreignNames, key(name)) === book;
  };
  const names = Object.entries(outline.names).filter(([name, book]) => isSafe(name, book));
  const ambiguous = Object.entries(outline.ambiguous ?? {}).filter(
    ([name, books]) => books.length > 1 && books.every((book) => isSafe(name, book)),
  );
  const books = Object.entries(outline.books).map(([id, book]) => [id, isSafe(book.name, id) ? book : { ...book, name: canon.books[id].name }]);
  return { ...outline, names: Object.fromEntries(names), ambiguous: Object.fromEntries(ambiguous), books: Object.fromEntries(books) };
}

/** The book of any English name that has these letters, however it is spaced: "gospelofjohn" is John. @param {string} name */
function inEnglish(name) {
  const canon = KNOWLEDGE.site;
  const letters = key(name);
  const rest = bare(letters.replace(compiled(canon.grammar.beforeName.replaceAll("[. ]+", "").replaceAll(" ", "")), ""), canon);
  // Without its "the", Thess would be the Song of Solomon.
  return own(canon.names, letters) ?? (letters.startsWith("thes") && rest.length < 3 ? undefined : own(canon.names, rest));
}
