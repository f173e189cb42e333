// /api/v1/parallel: the same passage in every edition. It reads the lists of editions, and no other source's files.
import * as addresses from "../../../edge/addresses.js";
import * as answers from "../../../edge/answers.js";
import { inAChapter } from "../../../edge/by-reference.js";
import { MAX_WANTED, withItsLanguage } from "../../../edge/editions.js";
import * as counterparts from "../../../edge/numbering/counterparts.js";
import { schemeOf, translate } from "../../../edge/numbering/numbering.js";
import { format } from "../../../edge/references/references.js";
import { Problem, StoreFailure, encode } from "../../../edge/store.js";

/** @import { Place } from "../../../edge/numbering/numbering.js" */
/** @import { Call } from "../../../edge/router.js" */
/** @import { BookNumbering, Counterpart, NumberingTable, Parallel } from "../../../edge/schemas.js" */

/** `placesIn` gives the passage's numbers in a book of another edition.
 * @typedef {{chapter: number, isWholeChapter: boolean, numbering: BookNumbering, placesIn: (book: string, other: BookNumbering) => Place[]}} Question */
/** By source. @typedef {Map<string, BookNumbering | undefined>} Numberings */

/** @param {Call} call */
export async function parallel(call) {
  const { source, reference, book, chapter } = await inAChapter(call);
  if (!source.outline.numbering) throw new Problem("nothing");
  const named = call.query.get("editions")?.toLowerCase().split(/[\s,]+/).filter(Boolean);
  if (named && named.length > MAX_WANTED) throw new Problem("many_editions", { max: MAX_WANTED });
  const wanted = named ? [source.id, ...named] : await withItsLanguage(call.store, source.id);
  const numberingsOf = async (/** @type {string} */ name) => new Map((await call.store.editions(name, wanted)).map((each) => [each.id, each.numbering]));
  /** @type {[NumberingTable, Numberings]} */
  const [table, listed] = await Promise.all([call.store.table(addresses.NUMBERING_TABLE), numberingsOf(book)]);
  if (named?.some((id) => !listed.has(id))) throw new Problem("no_source");
  const { books, schemes } = table;
  const own = listed.get(source.id);
  if (!own) throw new StoreFailure(`the list of editions lacks ${source.id}`);
  const asked = counterparts.askedPlaces(book, chapter, reference, own);
  const origin = schemeOf(schemes, book, own);
  const places = new Map(Object.values(schemes).map((scheme) => [scheme, translate(asked, origin, scheme)]));
  // Some schemes have a passage in another book, as the Vulgate has Susanna in Daniel.
  const reached = new Set([...places.values()].flat().map((place) => place.book));
  const byBook = new Map([[book, listed]]);
  for (const other of books) if (other !== book && reached.has(other)) byBook.set(other, await numberingsOf(other));
  /** @type {Question["placesIn"]} */
  const placesIn = (name, other) => {
    const scheme = schemeOf(schemes, name, other);
    return (places.get(scheme) ?? translate(asked, origin, scheme)).filter((place) => place.book === name);
  };
  const question = { chapter, isWholeChapter: reference.first === undefined, numbering: own, placesIn };
  const editions = [...listed.keys()].filter((id) => !named || wanted.includes(id)).map((edition) => counterpartOf(question, edition, byBook));
  if (counterparts.mayBeSwapped(asked, table)) {
    for (const counterpart of editions) if (counterpart.ref && counterpart.source !== source.id) counterpart.approximate = true;
  }
  /** @type {Parallel} */
  const document = { ref: format(reference), source: source.id, editions, total: call.site.library };
  return answers.document(call, encode(document));
}

/** From the first book that has any of the passage.
 * @param {Question} question @param {string} source @param {Map<string, Numberings>} byBook */
function counterpartOf(question, source, byBook) {
  /** @type {Counterpart} */
  const counterpart = { source, ref: null, display: null };
  for (const [book, numberings] of byBook) {
    const numbering = numberings.get(source);
    if (!numbering) continue;
    const places = question.placesIn(book, numbering);
    const held = counterparts.held(places, numbering);
    if (held.length) Object.assign(counterpart, counterparts.name(held, numbering, question.isWholeChapter));
    if (counterparts.isApproximate(question.chapter, question.numbering, places, numbering)) counterpart.approximate = true;
    if (held.length) break;
  }
  return counterpart;
}
