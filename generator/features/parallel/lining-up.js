// Where each edition has a passage. The route and the pages both ask, so it reads nothing itself.
import * as counterparts from "../../../edge/numbering/counterparts.js";
import { schemeOf, translate } from "../../../edge/numbering/numbering.js";

/** @import { Reference } from "../../../edge/references/references.js" */
/** @import { BookNumbering, Counterpart, ListedEdition, NumberingTable } from "../../../edge/schemas.js" */

/** Verses of one chapter. With no `first`, it is the whole chapter, and its title.
 * @typedef {Reference & {source: string, book: string, chapter: number}} Question */

/** One for each edition in the book's list. Nothing if the asked one is not among those that have the book.
 * @param {Question} question @param {NumberingTable} table @param {(book: string) => Promise<ListedEdition[]>} editionsOf
 * @returns {Promise<Counterpart[] | undefined>} */
export async function parallelsOf(question, table, editionsOf) {
  const { source, book, chapter } = question;
  const listed = await editionsOf(book);
  const own = listed.find(({ id }) => id === source)?.numbering;
  if (!own) return undefined;
  const asked = counterparts.askedPlaces(book, chapter, question, own);
  const origin = schemeOf(table.schemes, book, own);
  const byScheme = new Map(Object.values(table.schemes).map((scheme) => [scheme, translate(asked, origin, scheme)]));
  // Some schemes have a passage in another book, as the Vulgate has Susanna in Daniel.
  const reached = new Set([...byScheme.values()].flat().map((place) => place.book));
  const byBook = new Map([[book, listed]]);
  for (const other of table.books) if (other !== book && reached.has(other)) byBook.set(other, await editionsOf(other));

  return listed.map(({ id }) => {
    /** @type {Counterpart} */
    const counterpart = { source: id, ref: null, display: null };
    // It is from the first book that has any of the passage.
    for (const [name, editions] of byBook) {
      const numbering = editions.find((each) => each.id === id)?.numbering;
      if (!numbering) continue;
      const scheme = schemeOf(table.schemes, name, numbering);
      const places = (byScheme.get(scheme) ?? translate(asked, origin, scheme)).filter((place) => place.book === name);
      const held = counterparts.held(places, numbering);
      if (held.length) Object.assign(counterpart, counterparts.name(held, numbering, question.first === undefined));
      if (counterparts.isApproximate(chapter, own, places, numbering)) counterpart.approximate = true;
      if (held.length) break;
    }
    if (counterpart.ref && id !== source && counterparts.mayBeSwapped(asked, table)) counterpart.approximate = true;
    return counterpart;
  });
}
