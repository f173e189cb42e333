// Finds the book that a name means.
import { compiled } from "../patterns.js";
import { Problem, ownProperty } from "../store.js";

/** @import { CanonTable, SourceTable } from "../schemas.js" */

const MAX_COST = 5;

/** A name without case, accents, spaces or punctuation. @param {string} name */
export const key = (name) =>
  name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "")
    .replaceAll("ς", "σ");

/** Like a key, but with its accents and vowel signs. @param {string} name */
const spelling = (name) =>
  name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]/gu, "");

/** @param {string} name @param {CanonTable} canon @param {SourceTable} outline @returns {string[]} */
function listed(name, canon, outline) {
  // The canonical form, as in jn.3.16-18, means the same in every source.
  if (name.endsWith(".") && ownProperty(canon.books, name.slice(0, -1))) return [name.slice(0, -1)];
  const forms = [name.replace(/^[ .]+|[ .]+$/g, ""), spelling(name), key(name)];
  for (const table of [outline, canon]) {
    for (const form of forms) {
      const book = ownProperty(table.names, form);
      const books = book ? [book] : ownProperty(table.ambiguous ?? {}, form);
      if (books) return books;
    }
  }
  return [];
}

/** The books that a name may mean. The source's names come before the English ones.
 * @param {string} name @param {CanonTable} canon @param {SourceTable} outline */
export function meanings(name, canon, outline) {
  const books = listed(name, canon, outline);
  return books.length ? books : listed(bare(name, canon), canon, outline);
}

/** @param {string} name @param {CanonTable} canon @param {SourceTable} outline */
export const isName = (name, canon, outline) => meanings(name, canon, outline).length > 0;

/** @param {string} name @param {CanonTable} canon @param {SourceTable} outline @returns {string | undefined} */
export function exact(name, canon, outline) {
  const books = listed(name, canon, outline);
  return books.length === 1 ? books[0] : undefined;
}

/** The book that a name means. `numbers` is all that was typed after it, which may tell two books apart.
 * @param {string} name @param {string} numbers @param {CanonTable} canon @param {SourceTable} outline
 * @returns {string | undefined} */
export function find(name, numbers, canon, outline) {
  const books = meanings(name, canon, outline);
  if (books.length < 2) return books[0];
  const place = (/^(\d{1,3})(?: ?[:.] ?(\d{1,3}))?/.exec(numbers) ?? []).slice(1).filter(Boolean).map(Number);
  return choose(name, Object.fromEntries(books.map((book) => [book, place])), canon, outline);
}

/** The one book that can have its place, which is a chapter and perhaps a verse. Otherwise `name` is refused.
 * @param {string} name @param {Record<string, number[]>} places @param {CanonTable} canon @param {SourceTable} outline */
export function choose(name, places, canon, outline) {
  const books = Object.keys(places);
  /** @param {string} book */
  const reading = (book) => (canon.oneChapter.includes(book) && places[book].length === 1 ? [1, ...places[book]] : places[book]);
  const possible = books.filter((book) => mayHave(book, reading(book), canon, outline));
  if (possible.length === 1) return possible[0];
  /** @param {string} book */
  const ref = (book) => [book, ...reading(book)].join(".");
  const choices = books.map((book) => `${canon.books[book].name} (${ref(book)})`).join(" or ");
  const likeliest = possible.find((book) => outline.books[book]) ?? books[0];
  throw new Problem("either_book", { input: name.replace(/^ +| +$/g, ""), choices, suggestion: ref(likeliest) });
}

/** `place` is a chapter and perhaps a verse. A book that the source lacks may still be the one that is meant.
 * @param {string} book @param {number[]} place @param {CanonTable} canon @param {SourceTable} outline */
function mayHave(book, place, canon, outline) {
  if (!place.length || !outline.books[book]) return !place.length || place[0] === 1 || !canon.oneChapter.includes(book);
  const chapter = outline.chapters[`${book}.${place[0]}`];
  return chapter !== undefined && (place.length === 1 || place[1] <= chapter.last);
}

/** A book beyond the 66 is known only in an edition that has it.
 * @param {string} book @param {CanonTable} canon @param {SourceTable} outline */
export const isLacking = (book, canon, outline) => canon.books[book].testament === "DC" && !outline.books[book];

/** @param {string} book @param {CanonTable} canon @param {SourceTable} outline */
export function known(book, canon, outline) {
  if (isLacking(book, canon, outline)) throw new Problem("lacks_further_book", { name: canon.books[book].name });
  return book;
}

/** A name's key, without words such as "Gospel of" before it or "chapter" after it.
 * @param {string} name @param {CanonTable} canon */
export const bare = (name, { grammar }) =>
  key(name.replace(compiled(grammar.beforeName), "")).replace(compiled(grammar.afterName), "");

/** A book to suggest for a misspelt name. @param {string} name @param {CanonTable} canon @param {SourceTable} outline */
export function nearest(name, canon, outline) {
  const letters = [...name];
  if (canon.outside.includes(name) || letters.length < 4 || letters.length > 20) return undefined;
  const names = [...Object.entries(canon.books), ...Object.entries(outline.books)];
  const costs = names.map(([, facts]) => cost(letters, [...key(facts.name)]));
  const least = Math.min(...costs);
  const [book] = names[costs.indexOf(least)];
  return least <= MAX_COST && !isLacking(book, canon, outline) ? book : undefined;
}

/** @param {string[]} name @param {string[]} other */
function cost(name, other) {
  const edits = distance(name, other);
  // Two wrong letters make another word of a short one, unless they only changed places: "Juan" is not Jude.
  if (edits > 1 && name.length < 5 && [...name].sort().join("") !== [...other].sort().join("")) return MAX_COST + 1;
  // Of two that are as near, the one of the same length wins: "Jhon" is John and not Job.
  // People seldom mistake the first letter: "Baruk" is not Mark.
  return 2 * edits + Number(name.length !== other.length) + Number(name[0] !== other[0]);
}

/** @param {string[]} one @param {string[]} other */
function distance(one, other) {
  let row = Array.from({ length: other.length + 1 }, (_, j) => j);
  one.forEach((letter, i) => {
    const above = row;
    row = [i + 1];
    for (let j = 0; j < other.length; j++) {
      row.push(Math.min(above[j] + (letter === other[j] ? 0 : 1), above[j + 1] + 1, row[j] + 1));
    }
  });
  return row[other.length];
}
