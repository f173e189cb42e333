// Which of an edition's names for its books are believed. No root covers a name, so one is proved only if it is the book's
// English name or the publisher sealed it.
import { bare, isLacking, key } from "../../edge/references/book-names.js";
import { compiled } from "../../edge/patterns.js";
import { sha256 } from "../../edge/crypto/sha256.js";
import { isSignedBy } from "../../edge/crypto/signatures.js";
import { ownProperty } from "../../edge/store.js";
import { CONSTANTS } from "./constants.js";

/** @import { SealedNames, SourceTable } from "../../edge/schemas.js" */
/** @import { Trust } from "./trust.js" */

/** The source's table, and the books whose names in it are unproved. A client with a root or a publisher gives the English
 * name in place of an unproved one. Any other takes the key from the site, as it does the root.
 * @param {SourceTable} served @param {string} source @param {Trust} trust */
export async function checkedNames(served, source, { isAnchored, publisher }) {
  const outline = withSafeNames(served);
  const { books: claimed, seal } = outline;
  const sealed = seal ? await sealedNames(seal, source, isAnchored ? publisher : seal.publisher) : {};
  /** @param {string} book */
  const english = (book) => CONSTANTS.site.books[book].name;
  const unproved = Object.keys(claimed).filter((book) => ![english(book), sealed[book] ?? english(book)].includes(claimed[book].name));
  if (!isAnchored) return { outline, unproved };
  const renamed = Object.fromEntries(unproved.map((book) => [book, { ...claimed[book], name: english(book) }]));
  return { outline: { ...outline, books: { ...claimed, ...renamed } }, unproved: [] };
}

/** The names, or none if this publisher did not seal them for this source.
 * @param {SealedNames} seal @param {string} source @param {string} [publisher] @returns {Promise<Record<string, string>>} */
async function sealedNames({ parts, pin, signature, bookNames }, source, publisher) {
  const message = `harness seal 1\n{"parts":${canonical(parts)},"pin":${JSON.stringify(pin)},"source":${JSON.stringify(source)}}`;
  if (!publisher || !(await isSignedBy(publisher, new TextEncoder().encode(message), signature))) return {};
  return (await sha256(canonical(bookNames))) === parts.bookNames ? bookNames : {};
}

/** @param {Record<string, string>} flat */
const canonical = (flat) => JSON.stringify(flat, Object.keys(flat).sort());

/** Without the names by which an English name would mean, or be shown for, another book.
 * @param {SourceTable} outline @returns {SourceTable} */
function withSafeNames(outline) {
  const canon = CONSTANTS.site;
  /** @param {string} name @param {string} book */
  const isSafe = (name, book) => {
    const [start] = name.split(/(?<=\D)\d/);
    const ours = inEnglish(start);
    if (!ours || isLacking(ours, canon, outline)) return true;
    return (book === ours && start === name) || ownProperty(CONSTANTS.foreignNames, key(name)) === book;
  };
  const names = Object.entries(outline.names).filter(([name, book]) => isSafe(name, book));
  const ambiguous = Object.entries(outline.ambiguous ?? {}).filter(
    ([name, books]) => books.length > 1 && books.every((book) => isSafe(name, book)),
  );
  const books = Object.entries(outline.books).map(([id, book]) => [id, isSafe(book.name, id) ? book : { ...book, name: canon.books[id].name }]);
  return { ...outline, names: Object.fromEntries(names), ambiguous: Object.fromEntries(ambiguous), books: Object.fromEntries(books) };
}

/** The book of any English name that has these letters, however it is spaced: "gospelofjohn" is John. @param {string} name */
function inEnglish(name) {
  const canon = CONSTANTS.site;
  const letters = key(name);
  const rest = bare(letters.replace(compiled(canon.grammar.beforeName.replaceAll("[. ]+", "").replaceAll(" ", "")), ""), canon);
  // Without its "the", Thess would be the Song of Solomon.
  return ownProperty(canon.names, letters) ?? (letters.startsWith("thes") && rest.length < 3 ? undefined : ownProperty(canon.names, rest));
}
