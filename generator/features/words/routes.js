// /api/v1/words: the tagged words behind a passage of any edition. The list of a book's editions says who has some.
import * as addresses from "../../../edge/addresses.js";
import * as answers from "../../../edge/answers.js";
import { inAChapter } from "../../../edge/by-reference.js";
import * as counterparts from "../../../edge/numbering/counterparts.js";
import { schemeOf, translate } from "../../../edge/numbering/numbering.js";
import { format } from "../../../edge/references/references.js";
import { Problem, StoreFailure, encode, ownProperty } from "../../../edge/store.js";
import { expand, verseWithWords } from "./expanding.js";

/** @import { Place } from "../../../edge/numbering/numbering.js" */
/** @import { Call } from "../../../edge/router.js" */
/** @import { BookNumbering, Chapter, ListedEdition, ListedWords, NumberingTable, Scheme } from "../../../edge/schemas.js" */
/** @import { WordPack, Words, WordsTitle, WordsVerse } from "../../../edge/schemas.js" */

/** A book of a source that has words in it.
 * @typedef {ListedWords & {source: string, language: string, book: string, numbering: BookNumbering}} TaggedBook */

/** @param {Call} call */
export async function words(call) {
  const { source, reference, book, chapter } = await inAChapter(call);
  if (call.parts.from) await call.store.include(call.parts.from);
  if (!source.outline.numbering) throw lacking(call, book);
  /** @type {[NumberingTable, ListedEdition[]]} */
  const [table, listed] = await Promise.all([call.store.table(addresses.NUMBERING_TABLE), editionsOf(call, book)]);
  const numbering = listed.find(({ id }) => id === source.id)?.numbering;
  if (!numbering) throw new StoreFailure(`the list of editions lacks ${source.id}`);
  const asked = counterparts.askedPlaces(book, chapter, reference, numbering);
  const scheme = schemeOf(table.schemes, book, numbering);
  const tagged = await choose(call, book, booksOfOriginal(book, asked, scheme, table));
  const ofTagged = schemeOf(table.schemes, tagged.book, tagged.numbering);
  /** @param {Place[]} places */
  const across = (places) => translate(places, scheme, ofTagged).filter((place) => place.book === tagged.book);

  const places = across(asked);
  const found = asked.filter((place) => counterparts.held(across([place]), tagged.numbering).length).map(({ verse }) => verse);
  const last = reference.last || reference.first || counterparts.lastVerse(numbering, chapter);
  const missing = counterparts.numbers(reference.first || 1, last).filter((n) => !found.includes(n));
  const { title, verses } = await read(call, tagged, places);
  const words = [...verses, ...(title ? [title] : [])].flatMap((part) => part.words);
  const fields = Object.entries(call.site.layers.words.fields).filter(([key]) => words.some((word) => Reflect.get(word, key) !== undefined));
  const back = translate(places, ofTagged, scheme);
  const isShared = back.some((place) => place.verse && place.book === book && !asked.some(({ verse }) => place.chapter === chapter && place.verse === verse));
  const mayBeSwapped = tagged.source !== source.id && counterparts.mayBeSwapped(asked, table);
  const hasOtherWords = verses.length > 0 && (isShared || mayBeSwapped);
  /** @type {Words} */
  const document = {
    ref: format(reference),
    edition: source.id,
    source: tagged.source,
    count: verses.length,
    attribution: tagged.attribution,
    fields: Object.fromEntries(fields),
    verses,
    title,
    missing: missing.length ? missing : undefined,
    approximate: hasOtherWords || counterparts.isApproximate(chapter, numbering, places, tagged.numbering) || undefined,
  };
  return answers.document(call, encode(document));
}

/** @param {Call} call @param {string} book @returns {Promise<ListedEdition[]>} */
const editionsOf = (call, book) => call.store.editions(book, [call.source, call.parts.from]);

/** The book, and before it any other in which the original has the whole passage, as Nehemiah has Ezra 11.
 * @param {string} book @param {Place[]} asked @param {Scheme} scheme @param {NumberingTable} table */
function booksOfOriginal(book, asked, scheme, table) {
  const books = translate(asked, scheme, table.schemes.org).map((place) => place.book);
  return !books.includes(book) && table.books.includes(books[0]) ? [books[0], book] : [book];
}

/** The source that the request names; else the asked one if it is an original, the best original, or the asked.
 * @param {Call} call @param {string} book @param {string[]} books */
async function choose(call, book, books) {
  /** @type {TaggedBook[]} */
  const offered = [];
  for (const name of books) {
    for (const { id, language, numbering, words } of await editionsOf(call, name)) {
      if (words && numbering && (name === book || id !== call.source)) offered.push({ source: id, language, book: name, numbering, ...words });
    }
  }
  const asked = offered.filter(({ source }) => source === call.source);
  const originals = offered.filter(({ original }) => original);
  originals.sort((a, b) => +asked.includes(b) - +asked.includes(a) || +(a.book === book) - +(b.book === book) || a.original - b.original);
  const [chosen] = call.parts.from ? offered.filter(({ source }) => source === call.parts.from) : [...originals, ...asked];
  if (!chosen) throw lacking(call, book);
  return chosen;
}

/** @param {Call} call @param {string} book */
function lacking({ site, parts }, book) {
  const { name, testament } = site.books[book];
  if (!parts.from) return new Problem(`lacks_original_${testament}`, { name });
  if (site.registered.includes(parts.from)) return new Problem("registered", { source: parts.from });
  return ownProperty(site.sources, parts.from) ? new Problem("lacks_words", { source: parts.from, name }) : new Problem("no_source");
}

/** The verses at these places, and a title among them if it has words.
 * @param {Call} call @param {TaggedBook} tagged @param {Place[]} places */
async function read({ site, store }, { source, language, book, numbering }, places) {
  const { prefix } = site.sources[source];
  const titles = places.filter(({ chapter, verse }) => !verse && counterparts.lastVerse(numbering, chapter));
  const wanted = [...counterparts.held(places, numbering), ...titles];
  /** @type {WordsTitle | undefined} */
  let title;
  /** @type {WordsVerse[]} */
  const verses = [];
  for (const n of new Set(wanted.map(({ chapter }) => chapter).sort((a, b) => a - b))) {
    const ref = `${book}.${n}`;
    const numbers = wanted.filter(({ chapter }) => chapter === n).map(({ verse }) => verse);
    /** @type {[Chapter, WordPack]} */
    const [chapter, pack] = await Promise.all([store.json(prefix + addresses.chapter(ref)), store.json(prefix + addresses.wordPack(book, n))]);
    const rows = new Map(pack[ref].filter(({ verse }) => numbers.includes(verse)).map((row) => [row.verse, row]));
    const titleRow = rows.get(0);
    if (titleRow) title ??= { ref, text: chapter.title ?? "", words: expand(titleRow) };
    const chosen = chapter.verses.filter(({ verse }) => numbers.includes(verse));
    verses.push(...chosen.map((verse) => verseWithWords(verse, language, rows.get(verse.verse))));
  }
  return { title, verses };
}
