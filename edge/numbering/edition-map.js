// Carries passages from a table's numbers into an edition's. generator/protocol/edition_map.py is the twin.
import * as counterparts from "./counterparts.js";
import { schemeOf, translate } from "./numbering.js";
import { join } from "../references/spans.js";
import { fromRef, label } from "../references/written-spans.js";

/** @import { Place } from "./numbering.js" */
/** @import { BookNumbering, Scheme } from "../schemas.js" */
/** @import { PublishedSource } from "../scripture.js" */

/** The verses of a passage as a table writes it, such as is.52.13-15,is.53.1-12. @param {string} passage */
function placesOf(passage) {
  /** @type {Place[]} */
  const places = [];
  for (const run of passage.split(",")) {
    const [book, chapter, first, last = first] = run.replace("-", ".").split(".");
    for (let verse = Number(first); verse <= Number(last); verse++) places.push({ book, chapter: Number(chapter), verse });
  }
  return places;
}

/** Between the numbers of a table and the verses of one edition. */
export class EditionMap {
  /** @param {PublishedSource} source @param {Record<string, Scheme>} schemes @param {string} tableScheme
   * empty for the edition's own numbers */
  constructor(source, schemes, tableScheme) {
    this.source = source;
    this.tableScheme = schemes[tableScheme];
    const books = Object.keys(source.outline.numbering ?? {});
    this.bookSchemes = new Map(books.map((book) => [book, schemeOf(schemes, book, source.schemeOf(book))]));
    /** @type {Scheme} */
    this.ofOtherBooks = Object.fromEntries([...this.bookSchemes].map(([book, scheme]) => [book, scheme?.[book] ?? []]));
    /** @type {Map<string, BookNumbering>} */
    this.numberings = new Map();
  }

  /** @param {string} book one that the edition has */
  numberingOf(book) {
    const numbering = this.numberings.get(book) ?? this.source.numbering(book);
    this.numberings.set(book, numbering);
    return numbering;
  }

  /** A book that the edition lacks may be within another, as the Vulgate has Susanna in Daniel. @param {string} book */
  schemeOf(book) {
    return this.bookSchemes.get(book) ?? this.ofOtherBooks;
  }

  /** The table's numbers for the words of one of the edition's verses, which may be a bridge. @param {Place} place */
  inTable(place) {
    const { gaps } = this.numberingOf(place.book);
    const numbers = [place];
    for (let verse = place.verse + 1; gaps[`${place.chapter}.${verse}`] === place.verse; verse++) numbers.push({ ...place, verse });
    return translate(numbers, this.schemeOf(place.book), this.tableScheme);
  }

  /** As much of a passage as the edition has. @param {string} passage */
  versesOf(passage) {
    const { books } = this.source.site;
    /** @type {Place[]} */
    const verses = [];
    for (const [book, places] of byBook(placesOf(passage))) {
      for (const [other, numbers] of byBook(translate(places, this.tableScheme ?? this.schemeOf(book), this.schemeOf(book)))) {
        if (this.bookSchemes.has(other)) verses.push(...counterparts.held(numbers, this.numberingOf(other)));
      }
    }
    /** @param {Place} a @param {Place} b */
    const compare = (a, b) => books[a.book].ordinal - books[b.book].ordinal || a.chapter - b.chapter || a.verse - b.verse;
    return verses.sort(compare).filter((place, n) => !n || compare(verses[n - 1], place));
  }

  /** The canonical passage and its display. @param {Place[]} verses */
  name(verses) {
    const names = [...byBook(verses)].map(([book, inBook]) => counterparts.name(inBook, this.numberingOf(book), false));
    return { ref: names.map(({ ref }) => ref).join(","), display: names.map(({ display }) => display).join("; ") };
  }

  /** As `name`, but as short as a reader would write it. @param {Place[]} verses */
  label(verses) {
    const refs = [...byBook(verses)].flatMap(([book, inBook]) => counterparts.name(inBook, this.numberingOf(book), true).ref.split(","));
    const spans = refs.map(fromRef);
    return { ref: join(spans), display: label(spans, (book) => this.numberingOf(book).name) };
  }
}

/** @param {Place[]} places */
function byBook(places) {
  /** @type {Map<string, Place[]>} */
  const books = new Map();
  for (const place of places) {
    if (!books.has(place.book)) books.set(place.book, []);
    books.get(place.book)?.push(place);
  }
  return books;
}
