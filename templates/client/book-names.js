// Which of an edition's names for its books are proved. generator/client/book_names.py is the twin, and has the rule.
import { sha256 } from "../../edge/sha256.js";
import { isSignedBy } from "../../edge/signatures.js";
import { KNOWLEDGE } from "./knowledge.js";

/** @import { SealedNames, SourceTable } from "../../edge/schemas.js" */
/** @import { Options } from "./api.js" */

/** The source's books, and those whose names are unproved. @param {SourceTable} outline @param {string} source @param {Options} trusted */
export async function checkedBooks({ books: claimed, seal }, source, { root, publisher }) {
  const isAnchored = Boolean(root || publisher);
  const sealed = seal ? await sealedNames(seal, source, isAnchored ? publisher : seal.publisher) : {};
  /** @param {string} book */
  const english = (book) => KNOWLEDGE.site.books[book].name;
  const unproved = Object.keys(claimed).filter((book) => ![english(book), sealed[book] ?? english(book)].includes(claimed[book].name));
  if (!isAnchored) return { books: claimed, unproved };
  return { books: { ...claimed, ...Object.fromEntries(unproved.map((book) => [book, { ...claimed[book], name: english(book) }])) }, unproved: [] };
}

/** The names, or none if this publisher did not seal them for this source.
 * @param {SealedNames} seal @param {string} source @param {string} [publisher] @returns {Promise<Record<string, string>>} */
async function sealedNames({ parts, pin, signature, bookNames }, source, publisher) {
  const encoder = new TextEncoder();
  const message = `harness seal 1\n{"parts":${canonical(parts)},"pin":${JSON.stringify(pin)},"source":${JSON.stringify(source)}}`;
  if (!publisher || !(await isSignedBy(publisher, encoder.encode(message), signature))) return {};
  return (await sha256(encoder.encode(canonical(bookNames)))) === parts.bookNames ? bookNames : {};
}

/** @param {Record<string, string>} flat */
const canonical = (flat) => JSON.stringify(flat, Object.keys(flat).sort());
