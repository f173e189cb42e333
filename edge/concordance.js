// The verses of any edition in which a Strong's number is used.
import * as addresses from "./addresses.js";
import { held } from "./counterparts.js";
import { translate } from "./numbering.js";
import { PublishedSource } from "./scripture.js";

/** @import { Concordance, ConcordanceIndex, NumberingTable } from "./schemas.js" */

/** `words` counts those of the tagged source. `omitted` counts its verses that are not verses of the edition.
 * `verses` has the edition's, in order, each with the places of the words in the tagged source.
 * @typedef {{book: string, words: number, omitted: number, verses: {ref: string, verse: number, places: string[]}[]}} BookUsage */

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
  const tagged = offered.includes(edition.id) ? edition : await PublishedSource.open(store, offered[0]);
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
  /** @type {Map<string, string[]>} */
  const byVerse = new Map();
  for (const place of places) {
    const [label] = place.split(":", 1);
    if (!byVerse.get(label)?.push(place)) byVerse.set(label, [place]);
  }
  if (!edition.outline.books[book]) return { book, words: places.length, omitted: byVerse.size, verses: [] };
  const numbering = edition.numbering(book);
  const [origin, target] = [tagged.outline.numbering?.[book] ?? "", numbering.scheme];
  // With only this book's shifts, the commonest words take a fraction of the time.
  const schemes = Object.fromEntries([origin, target].map((name) => [name, { [book]: table.schemes[name][book] ?? [] }]));
  /** @type {Map<string, {ref: string, chapter: number, verse: number, places: string[]}>} */
  const found = new Map();
  let omitted = 0;
  for (const [label, words] of byVerse) {
    const [chapter, verse] = label.split(".").map(Number);
    const translated = translate([{ book, chapter, verse }], schemes[origin], schemes[target]);
    const holders = held(translated.filter((place) => place.book === book), numbering);
    if (!holders.length) omitted++;
    for (const holder of holders) {
      const ref = `${book}.${holder.chapter}.${holder.verse}`;
      found.set(ref, { ref, chapter: holder.chapter, verse: holder.verse, places: found.get(ref)?.places.concat(words) ?? words });
    }
  }
  const verses = [...found.values()].sort((a, b) => a.chapter - b.chapter || a.verse - b.verse);
  return { book, words: places.length, omitted, verses };
}
