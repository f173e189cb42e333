// Which editions to offer beside one. A library has too many to list in any table that a page or a request reads.
import * as addresses from "./addresses.js";

/** @import { EditionTable, ListedEdition, SiteTable } from "./schemas.js" */
/** @import { Store } from "./store.js" */

/** The most that one request or menu looks up beyond a book's own list. */
export const MAX_WANTED = 10;

/** @param {SiteTable} site */
export const hasOtherEditions = (site) => Boolean(site.library) || Object.keys(site.sources).length > 1;

/** Of a source that the site has, though its table may not say so. @param {SiteTable} site @param {string} id */
export const prefixOf = (site, id) => site.sources[id]?.prefix ?? addresses.prefix(id);

/** A book's list of editions, with the `wanted` ones that it lacks.
 * @param {ListedEdition[]} listed @param {string | undefined} book @param {string[]} wanted
 * @param {(id: string) => Promise<EditionTable | undefined>} tableOf */
export async function withWanted(listed, book, wanted, tableOf) {
  const lacking = [...new Set(wanted)].filter((id) => id && !listed.some((each) => each.id === id));
  const tables = await Promise.all(lacking.slice(0, MAX_WANTED + 1).map(tableOf));
  return [...listed, ...tables.flatMap((table) => (table ? [{ ...table.edition, ...table.books[book ?? ""] }] : []))];
}

/** The edition itself and, in a library, a few others in its language. @param {Store} store @param {string} id */
export async function withItsLanguage(store, id) {
  /** @type {EditionTable | undefined} */
  const table = (await store.site()).library ? await store.tableOf(id, addresses.EDITION_TABLE) : undefined;
  /** @type {string[]} */
  const others = table ? await store.table(addresses.languageTable(table.language)) : [];
  return [id, ...others];
}
