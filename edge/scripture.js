// One source's documents by reference. What a compact site has no file for is cut from its chapters and tiles.
import { format } from "./references.js";
import { Problem, encode } from "./store.js";

/** @typedef {import("./store.js").Table} Table */
/** @typedef {import("./store.js").Store} Store */
/** @typedef {import("./store.js").Bytes} Bytes */
/** @typedef {import("./references.js").Reference} Reference */

const TILE_HEIGHT = 8;

export class Source {
  /** @param {Store} store @param {Table} site @param {string} id */
  static async open(store, site, id) {
    return new Source(store, site, id, await store.table(`${site.sources[id].prefix}tables/source.json`));
  }

  /** @param {Store} store @param {Table} site @param {string} id @param {Table} outline */
  constructor(store, site, id, outline) {
    this.store = store;
    this.site = site;
    this.id = id;
    this.outline = outline;
    this.facts = site.sources[id];
    /** @type {string} */
    this.prefix = this.facts.prefix;
  }

  /** Throw the problem that says why the source has no text there, if it has none. @param {Reference} reference */
  check(reference) {
    const { book, chapter, first } = reference;
    const { id: source, outline } = this;
    if (book === undefined) return;
    if (!outline.books[book]) throw new Problem("lacks_book", { source, name: this.site.books[book] });
    const [name, chapters] = outline.books[book];
    if (chapter === undefined) return;
    if (chapter < 1 || chapter > chapters) throw new Problem("chapter_range", { name, max: chapters });
    const ref = `${book}.${chapter}`;
    if (!outline.chapters[ref]) throw new Problem("skipped", { source, ref });
    if (first === undefined) return;
    const [max] = outline.chapters[ref];
    const last = reference.last || first;
    if (first < 1 || last > max) throw new Problem("verse_range", { name: `${name} ${chapter}`, max });
    if (this.#missing(ref, first, last).length <= last - first) return;
    for (const [start, end] of outline.bridges[ref] ?? []) {
      if (start < first && first <= end) {
        throw new Problem("bridged", { source, ref: format(reference), suggestion: `${ref}.${start}` });
      }
    }
    throw new Problem("skipped", { source, ref: format(reference) });
  }

  /** The corpus index, a book, a chapter or a verse. @param {Reference} reference @returns {Promise<Bytes>} */
  addressed(reference) {
    const { book, chapter, first } = reference;
    if (book === undefined) return this.#file("resolve/127.0.0.1");
    if (chapter === undefined) return this.#file(`books/${book}`);
    return first === undefined ? this.#file(`chapters/${book}.${chapter}`) : this.verses(reference);
  }

  /** @param {Reference} reference @returns {Promise<Bytes>} */
  async verses(reference) {
    const { book, first, last } = reference;
    const ref = format(reference);
    if (reference.chapter === undefined) return this.addressed(reference);
    if (last === undefined && !this.facts.compact) return this.#file(`verses/${ref}`);
    const chapter = await this.store.json(`${this.prefix}api/v1/chapters/${book}.${reference.chapter}`);
    const [start, end] = [first ?? 1, last ?? first ?? 255];
    const verses = chapter.verses.filter((/** @type {Table} */ { verse }) => start <= verse && verse <= end);
    if (first && !last) return encode(verses[0]);
    const missing = this.#missing(chapter.ref, start, end);
    return encode({
      ref,
      display: chapter.display + (first ? `:${ref.split(".")[2]}` : ""),
      quartet: first ? verses[0].quartet : chapter.quartet,
      source: this.id,
      count: verses.length,
      verses,
      missing: missing.length ? missing : undefined,
    });
  }

  /** @param {Reference} reference @returns {Promise<Bytes>} */
  async proof(reference) {
    const { book, chapter, first, last = first } = reference;
    if (first === undefined || last !== first) throw new Problem("not_one_verse", { input: format(reference) });
    if (!this.facts.pinned) throw new Problem("draft", { source: this.id });
    if (!this.facts.compact) return this.#file(`proofs/${format(reference)}`);
    const ref = `${book}.${chapter}`;
    const index = this.outline.chapters[ref][1] + first - 1 - this.#missing(ref, 1, first).length;
    const { levels, height, above } = await this.store.table(`${this.prefix}tables/tree/${index >> TILE_HEIGHT}.json`);
    const within = index % (1 << TILE_HEIGHT);
    return encode({
      ref: format(reference),
      source: this.id,
      sha256: levels[0][within],
      index,
      count: this.outline.count,
      path: [...Array.from({ length: height }, (_, k) => levels[k][(within >> k) ^ 1]), ...above],
      merkleRoot: this.facts.root,
    });
  }

  /** @param {string} ref @param {number} first @param {number} last @returns {number[]} */
  #missing(ref, first, last) {
    return (this.outline.missing[ref] ?? []).filter((/** @type {number} */ n) => first <= n && n <= last);
  }

  /** @param {string} path */
  #file(path) {
    return this.store.need(`${this.prefix}api/v1/${path}`);
  }
}
