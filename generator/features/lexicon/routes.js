// /api/v1/lexicon: a Strong's entry, with the verses that use it.
import * as addresses from "../../../edge/addresses.js";
import * as answers from "../../../edge/answers.js";
import * as concordance from "../words/concordance.js";
import { PublishedSource } from "../../../edge/scripture.js";
import { Problem, encode } from "../../../edge/store.js";

/** @import { Call } from "../../../edge/router.js" */
/** @import { Definitions, LexiconEntry, LexiconIndex } from "../../../edge/schemas.js" */

/** @param {Call} call */
export async function lexicon(call) {
  const { site, store, parts } = call;
  const credit = site.siteLayers.lexicon;
  if (!credit) throw new Problem("lacks_site_layer", { name: "lexicon" });
  const id = concordance.readId(parts.given);
  if (!id) throw new Problem("not_a_number", { input: [...parts.given].slice(0, 40).join("") });
  /** @type {LexiconIndex} */
  const { packs } = await store.table(addresses.definitions("index"));
  if (!packs.some((name) => name[0] === id[0])) throw new Problem("lacks_dictionary", { id });
  /** @type {Definitions} */
  const pack = packs.includes(addresses.lexiconPack(id)) ? await store.json(addresses.definitions(addresses.lexiconPack(id))) : {};
  if (!pack[id]) throw new Problem("no_entry", { id });
  const edition = await PublishedSource.open(store, call.source);
  const usage = await concordance.usage(edition, id);
  const books = usage?.books ?? [];
  const refs = books.flatMap(({ book, verses }) => verses.map(({ chapter, verse }) => `${book}.${chapter}.${verse}`));
  /** @type {LexiconEntry} */
  const entry = {
    id,
    ...pack[id],
    source: edition.id,
    original: usage?.original ?? null,
    count: books.reduce((sum, { words }) => sum + words, 0),
    verseCount: refs.length,
    omitted: books.reduce((sum, { omitted }) => sum + omitted, 0),
    books: books.map(({ book, words, verses }) => {
      const { name } = edition.outline.books[book] ?? site.books[book];
      return { id: book, name, count: words, verseCount: verses.length };
    }),
    refs,
    attribution: usage ? `${credit} ${usage.attribution}` : credit,
  };
  return answers.document(call, encode(entry));
}
