// One source's documents by reference. What a compact site has no file for is cut from its chapters and tiles.
import * as addresses from "./addresses.js";
import { known } from "./references/book-names.js";
import * as documents from "./documents.js";
import { firstFrom } from "./rising.js";
import { format } from "./references/references.js";
import { Problem, encode, ownProperty } from "./store.js";

/** @import { Reference } from "./references/references.js" */
/** @import { BookNumbering, Chapter, Proof, SiteTable, SourceTable, Tile } from "./schemas.js" */
/** @import { Content, Store } from "./store.js" */

export class PublishedSource {
  /** @type {string[] | undefined} */
  #chapterRefs;
  /** @type {number[] | undefined} */
  #chapterStarts;

  /** @param {Store} store @param {string} id */
  static async open(store, id) {
    await store.include(id);
    const site = await store.site();
    if (!ownProperty(site.sources, id)) throw new Problem("no_source");
    return new PublishedSource(store, site, id, await store.table(site.sources[id].prefix + addresses.SOURCE_TABLE));
  }

  /** @param {Store} store @param {SiteTable} site @param {string} id @param {SourceTable} outline */
  constructor(store, site, id, outline) {
    this.store = store;
    this.site = site;
    this.id = id;
    this.outline = outline;
    this.facts = site.sources[id];
    this.prefix = this.facts.prefix;
  }

  /** Throw the problem that says why the source has no text there, if it has none. @param {Reference} reference */
  check(reference) {
    const { book, chapter, first } = reference;
    const source = this.id;
    if (book === undefined) return;
    known(book, this.site, this.outline);
    if (!this.outline.books[book]) throw new Problem("lacks_book", { source, name: this.site.books[book].name });
    const { name, lastChapter } = this.outline.books[book];
    if (chapter === undefined) return;
    if (chapter < 1 || chapter > lastChapter) throw new Problem("chapter_range", { name, max: lastChapter });
    const ref = `${book}.${chapter}`;
    const outline = this.outline.chapters[ref];
    if (!outline) throw new Problem("skipped", { source, ref });
    if (first === undefined) return;
    const last = reference.last || first;
    if (first < 1 || last > outline.last) throw new Problem("verse_range", { name: `${name} ${chapter}`, max: outline.last });
    if (this.#countMissing(ref, first, last) <= last - first) return;
    const start = this.bridgeStart(ref, first);
    if (start) throw new Problem("bridged", { source, ref: format(reference), holder: `${ref}.${start}`, suggestion: `${ref}.${start}` });
    throw new Problem("skipped", { source, ref: format(reference) });
  }

  /** The corpus index, a book, a chapter or a verse. @param {Reference} reference @returns {Promise<Content>} */
  addressed(reference) {
    if (reference.book === undefined) return this.file(addresses.INDEX);
    if (reference.chapter === undefined) return this.file(addresses.book(reference.book));
    return reference.first === undefined ? this.file(addresses.chapter(format(reference))) : this.verses(reference);
  }

  /** @param {Reference} reference @returns {Promise<Content>} */
  async verses(reference) {
    const { book, chapter, first, last } = reference;
    if (chapter === undefined) return this.addressed(reference);
    if (last === undefined && !this.facts.compact) return this.file(addresses.verses(format(reference)));
    const passage = documents.passage(await this.chapter(`${book}.${chapter}`), first, last ?? first);
    return encode(first && !last ? passage.verses[0] : passage);
  }

  /** @param {Reference} reference @returns {Promise<Content>} */
  async proof(reference) {
    const { book, chapter, first, last = first } = reference;
    if (first === undefined || last !== first) throw new Problem("not_one_verse", { input: format(reference) });
    if (!this.facts.pinned) throw new Problem("draft", { source: this.id });
    if (!this.facts.compact) return this.file(addresses.proof(format(reference)));
    const ref = `${book}.${chapter}`;
    const index = this.position(ref, first);
    const leavesPerTile = 2 ** this.site.limits.tileHeight;
    /** @type {Tile} */
    const { levels, height, above } = await this.store.table(this.prefix + addresses.tile(Math.floor(index / leavesPerTile)));
    const within = index % leavesPerTile;
    /** @type {Proof} */
    const proof = {
      ref: format(reference),
      source: this.id,
      sha256: levels[0][within],
      index,
      count: this.outline.count,
      path: [...Array.from({ length: height }, (_, k) => levels[k][(within >> k) ^ 1]), ...above],
      merkleRoot: this.facts.root,
    };
    return encode(proof);
  }

  /** @param {string} ref @returns {Promise<Chapter>} */
  chapter(ref) {
    return this.store.json(this.prefix + addresses.chapter(ref));
  }

  /** @param {string} ref a chapter's @returns {documents.ChapterPlace} */
  place(ref) {
    const [id, chapter] = ref.split(".");
    const { ordinal, testament } = this.site.books[id];
    const book = { id, name: this.outline.books[id].name, ordinal, testament };
    return { source: this.id, home: `${this.site.base}/${this.prefix}`, book, n: Number(chapter) };
  }

  /** A verse's place among the leaves. @param {string} chapterRef @param {number} verse */
  position(chapterRef, verse) {
    return this.outline.chapters[chapterRef].index + verse - 1 - this.#countMissing(chapterRef, 1, verse);
  }

  /** The earlier verse that has this one's words, where the edition joins them. Otherwise 0.
   * @param {string} chapterRef @param {number} verse */
  bridgeStart(chapterRef, verse) {
    const { bridges = [], missing = [] } = this.outline.chapters[chapterRef] ?? {};
    return bridges.find((each) => missing.includes(verse) && each.first < verse && verse <= each.last)?.first ?? 0;
  }

  /** The reverse of `position`: a leaf's chapter, and how many of that chapter's verses come before it.
   * @param {number} position */
  chapterAt(position) {
    const { chapters } = this.outline;
    const refs = (this.#chapterRefs ??= Object.keys(chapters));
    this.#chapterStarts ??= refs.map((ref) => chapters[ref].index);
    const at = firstFrom(this.#chapterStarts, position + 1) - 1;
    return { ref: refs[at], offset: position - this.#chapterStarts[at] };
  }

  /** The verse that a leaf is. @param {number} position @returns {import("./numbering/numbering.js").Place} */
  placeAt(position) {
    const { ref, offset } = this.chapterAt(position);
    let verse = offset + 1;
    for (const missing of this.outline.chapters[ref].missing ?? []) if (missing <= verse) verse++;
    const [book, chapter] = ref.split(".");
    return { book, chapter: Number(chapter), verse };
  }

  /** The name of a book's scheme, and the book's own shifts. @param {string} book */
  schemeOf(book) {
    return { scheme: this.outline.numbering?.[book] ?? "", shifts: this.outline.shifts?.[book] };
  }

  /** As the list of editions has it, though with no `approximate`. That list would cost a read for each book.
   * @param {string} book @returns {BookNumbering} */
  numbering(book) {
    const { name, lastChapter } = this.outline.books[book];
    /** @type {BookNumbering} */
    const numbering = { name, ...this.schemeOf(book), lastVerses: [], approximate: [], gaps: {} };
    for (let chapter = 1; chapter <= lastChapter; chapter++) {
      const { last = 0, missing = [] } = this.outline.chapters[`${book}.${chapter}`] ?? {};
      numbering.lastVerses.push(last);
      for (const n of missing) numbering.gaps[`${chapter}.${n}`] = this.bridgeStart(`${book}.${chapter}`, n);
    }
    return numbering;
  }

  /** @param {string} path */
  file(path) {
    return this.store.need(this.prefix + path);
  }

  /** @param {string} ref @param {number} first @param {number} last */
  #countMissing(ref, first, last) {
    return (this.outline.chapters[ref].missing ?? []).filter((n) => first <= n && n <= last).length;
  }
}
