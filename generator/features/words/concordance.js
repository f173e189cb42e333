// The verses of any edition in which a Strong's number is used.
import * as addresses from "../../../edge/addresses.js";
import { holder } from "../../../edge/numbering/counterparts.js";
import { schemeOf, translate } from "../../../edge/numbering/numbering.js";
import { PublishedSource } from "../../../edge/scripture.js";

/** @import { Concordance, ConcordanceIndex, NumberingTable } from "../../../edge/schemas.js" */

/** A verse, with the places of the words in the tagged source.
 * @typedef {{chapter: number, verse: number, places: string[]}} VerseUsage */

/** `words` counts those of the tagged source. `omitted` counts its verses that are not among the edition's `verses`.
 * @typedef {{book: string, words: number, omitted: number, verses: VerseUsage[]}} BookUsage */

/** H1004 for h01004b. Some texts add a letter to tell a number's senses apart, which Strong's entries do not.
 * @param {string} given */
export function readId(given) {
  const found = /^ *([HGhg])0*([1-9][0-9]{0,4})[A-Za-z]? *$/.exec(given);
  return found ? found[1].toUpperCase() + found[2] : undefined;
}

/** From the edition's own words if they have such numbers, or else the site's original. Nothing if it has neither.
 * @param {PublishedSource} edition @param {string} id */
export async function usage(edition, id) {
  const { site, store } = edition;
  const offered = site.concordances[id[0]];
  if (!offered) return;
  const tagged = offered.includes(edition.id) || edition.outline.strongsLetters?.includes(id[0]) ? edition : await PublishedSource.open(store, offered[0]);
  /** @type {[ConcordanceIndex, NumberingTable]} */
  const [index, table] = await Promise.all([store.table(tagged.prefix + addresses.concordance("index")), store.table(addresses.NUMBERING_TABLE)]);
  // A text with only lemmas has no numbers until the site has the Greek dictionary.
  if (!index.packs.length) return;
  const name = addresses.lexiconPack(id);
  /** @type {Concordance} */
  const pack = index.packs.includes(name) ? await store.json(tagged.prefix + addresses.concordance(name)) : {};
  const books = Object.entries(pack[id] ?? {}).map(([book, places]) => inBook(edition, tagged, book, places.split(" "), table));
  return { original: tagged.id, attribution: index.attribution, books };
}

/** @param {PublishedSource} edition @param {PublishedSource} tagged @param {string} book @param {string[]} places
 * @param {NumberingTable} table @returns {BookUsage} */
function inBook(edition, tagged, book, places, table) {
  const tags = byVerse(places);
  if (!edition.outline.books[book]) return { book, words: places.length, omitted: tags.length, verses: [] };
  const numbering = edition.numbering(book);
  const [origin, target] = [tagged, edition].map((each) => schemeOf(table.schemes, book, each.schemeOf(book)));
  // The commonest words are in thousands of verses, so only the chapters that this book's shifts touch are translated.
  const [from, to] = [origin, target].map((scheme) => ({ [book]: scheme[book] ?? [] }));
  const moved = new Set((origin === target ? [] : [...from[book], ...to[book]]).flatMap((shift) => [shift.chapter, shift.toChapter]));
  /** @type {VerseUsage[]} */
  const found = [];
  let omitted = 0;
  for (const tag of tags) {
    const same = [{ book, chapter: tag.chapter, verse: tag.verse }];
    const before = found.length;
    for (const place of moved.has(tag.chapter) ? translate(same, from, to) : same) {
      const verse = place.book === book && holder(numbering, place.chapter, place.verse);
      if (verse) found.push({ chapter: place.chapter, verse, places: tag.places });
    }
    if (found.length === before) omitted++;
  }
  found.sort((a, b) => a.chapter - b.chapter || a.verse - b.verse);
  // Only the edition's own words are ever marked, and two of its own verses never become one.
  const verses = found.filter((each, n) => !n || each.verse !== found[n - 1].verse || each.chapter !== found[n - 1].chapter);
  return { book, words: places.length, omitted, verses };
}

/** @param {string[]} places in order */
function byVerse(places) {
  /** @type {VerseUsage[]} */
  const verses = [];
  for (const place of places) {
    const [chapter, verse] = [parseInt(place, 10), parseInt(place.slice(place.indexOf(".") + 1), 10)];
    const last = verses.at(-1);
    if (last?.verse === verse && last.chapter === chapter) last.places.push(place);
    else verses.push({ chapter, verse, places: [place] });
  }
  return verses;
}
