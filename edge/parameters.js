// Reads the values in a query string.
import { parseBook } from "./references/references.js";
import { Problem, ownProperty } from "./store.js";

/** @import { PublishedSource } from "./scripture.js" */

const TESTAMENTS = { ot: "OT", old: "OT", nt: "NT", new: "NT", dc: "DC" };

/** A fraction is dropped, and what is no number at all gives the usual one.
 * @param {string | undefined} given @param {number} usual @param {number} least @param {number} most */
export function clampedInteger(given, usual, least, most) {
  const number = /^ *([-+]?\d{1,200})(\.\d*)? *$/.exec(given ?? "");
  return number ? Math.max(least, Math.min(Number(number[1]), most)) : usual;
}

/** The source's books that `book` and `testament` leave.
 * @param {PublishedSource} source @param {Map<string, string>} parameters */
export function booksOf(source, parameters) {
  const [named, given] = [parameters.get("book"), parameters.get("testament")];
  const books = named ? [parseBook(named, source.site, source.outline)] : Object.keys(source.outline.books);
  if (named) source.check({ book: books[0] });
  if (!given) return books;
  const testament = ownProperty(TESTAMENTS, given.replace(/^ +| +$/g, "").toLowerCase());
  if (!testament) throw new Problem("testament", { input: [...given].slice(0, 40).join("") });
  return books.filter((book) => source.site.books[book].testament === testament);
}

/** The first verse of some books, and the one after their last. A testament's books are side by side among the leaves.
 * @param {PublishedSource} source @param {string[]} books */
export function versesOf({ outline }, books) {
  if (books.length === Object.keys(outline.books).length) return [0, outline.count];
  const refs = Object.keys(outline.chapters);
  const inside = (/** @type {string} */ ref) => books.includes(ref.split(".")[0]);
  const [first, after] = [refs.find(inside), refs[refs.findLastIndex(inside) + 1]];
  return first ? [outline.chapters[first].index, after ? outline.chapters[after].index : outline.count] : [0, 0];
}
