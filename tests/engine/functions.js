// Functions of the resolver, for tests to call through tests/engine/calling.py.
import { expose, python } from "../../edge/embedded/bridge.js";
import { plainForm } from "../../edge/references/plain-form.js";
import { holdsRun } from "../../edge/crypto/proof.js";
import { readTerms } from "../../generator/features/search/resolver/terms.js";
import { Index } from "../../generator/features/search/resolver/word-index.js";
import { parse } from "../../edge/references/references.js";
import { HANDLERS } from "../../edge/router.js";
import { PublishedSource } from "../../edge/scripture.js";
import { Store } from "../../edge/store.js";

const store = new Store({ read: (path) => python("read", path) }, new Map(), Infinity);

function bookOf(given, canon, outline) {
  try {
    return parse(given, canon, outline).book;
  } catch (problem) {
    return problem.name;
  }
}

async function versesWith(source, word) {
  const index = await Index.open(await PublishedSource.open(store, source));
  const { places } = await index.occurrences((await readTerms(index, word))[0]);
  return Array.from(places, (place) => Math.floor(place / 2 / index.table.stride));
}

expose({
  booksOf: (references, canon, outline) => references.map((given) => bookOf(given, canon, outline)),
  handlers: () => Object.keys(HANDLERS),
  holdsRun,
  plainForm,
  versesWith,
});
