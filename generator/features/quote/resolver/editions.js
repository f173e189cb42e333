// Reads the verses that a quotation is compared with, in any edition.
import * as addresses from "../../../../edge/addresses.js";
import { hasOtherEditions, prefixOf, withItsLanguage } from "../../../../edge/editions.js";
import { schemeOf, translate } from "../../../../edge/numbering/numbering.js";

/** @import { Place } from "../../../../edge/numbering/numbering.js" */
/** @import { Leaves } from "./places.js" */
/** @import { ListedEdition, NumberingTable, Verse } from "../../../../edge/schemas.js" */
/** @import { PublishedSource } from "../../../../edge/scripture.js" */

/** The chapters that one request has read. It may read only so many. */
export class Chapters {
  /** By path. @type {Map<string, Verse[]>} */
  #read = new Map();

  /** @param {PublishedSource} source */
  constructor(source) {
    this.source = source;
    this.limits = source.site.quoting.limits;
  }

  /** The asked edition's verses by their leaves, or none if that would bring the chapters read over the most.
   * @param {Leaves[]} ranges @param {number} maxChapters */
  async ownVerses(ranges, maxChapters) {
    const leaves = new Set(ranges.flatMap(({ start, stop }) => Array.from({ length: stop - start }, (_, n) => start + n)));
    const places = [...leaves].map((leaf) => this.source.chapterAt(leaf));
    const chapters = await this.#chapters(this.source.id, places.map(({ ref }) => ref), maxChapters);
    return places.flatMap(({ ref, offset }) => chapters.get(ref)?.[offset] ?? []);
  }

  /** The language and the verses of a few other editions. Those in `language` come first, or last if `foreign`.
   * @param {Place[]} places @param {string} language @param {boolean} foreign */
  async *inOtherEditions(places, language, foreign) {
    const { store, site, outline, id } = this.source;
    if (!places.length || !hasOtherEditions(site) || !outline.numbering) return;
    /** @type {NumberingTable} */
    const { books, schemes } = await store.table(addresses.NUMBERING_TABLE);
    const { book } = places[0];
    if (!books.includes(book)) return;
    const listed = await store.editions(book, (await withItsLanguage(store, id)).slice(0, this.limits.editions + 1));
    const rank = (/** @type {ListedEdition} */ each) => 2 * Number((languageOf(each) === language) === foreign) + Math.sign(each.supersededBy.length);
    const others = listed.filter((each) => each.id !== id && each.numbering).sort((a, b) => rank(a) - rank(b));
    for (const edition of others.slice(0, this.limits.editions)) {
      const scheme = schemeOf(schemes, book, edition.numbering ?? {});
      const theirs = translate(places, schemeOf(schemes, book, this.source.schemeOf(book)) ?? scheme, scheme);
      const held = theirs.filter((place) => place.book === book && edition.chapters.includes(place.chapter));
      const wanted = new Set(held.map(({ chapter, verse }) => `${book}.${chapter}.${verse}`));
      const chapters = await this.#chapters(edition.id, held.map(({ chapter }) => `${book}.${chapter}`), this.limits.chapters);
      yield { language: languageOf(edition), verses: [...chapters.values()].flat().filter(({ ref }) => wanted.has(ref)) };
    }
  }

  /** @param {string} source @param {string[]} refs @param {number} maxChapters @returns {Promise<Map<string, Verse[]>>} */
  async #chapters(source, refs, maxChapters) {
    const { store, site } = this.source;
    const paths = new Map([...new Set(refs)].map((ref) => [ref, prefixOf(site, source) + addresses.chapter(ref)]));
    const unread = [...paths.values()].filter((path) => !this.#read.has(path));
    if (unread.length && this.#read.size + unread.length > maxChapters) return new Map();
    await Promise.all(unread.map(async (path) => this.#read.set(path, (await store.json(path)).verses)));
    return new Map([...paths].map(([ref, path]) => [ref, this.#read.get(path) ?? []]));
  }
}

/** @param {ListedEdition} edition */
function languageOf({ language }) {
  const [code] = language.toLowerCase().split("-");
  return code === "eng" || code === "enm" ? "en" : code;
}
