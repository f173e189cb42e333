// What to tell someone who may have meant a passage.
import * as addresses from "../../edge/addresses.js";
import { make } from "./dom.js";
import { _, digits, withNodes } from "./messages.js";
import { local, pageOf } from "./site.js";

/** @typedef {import("./site.js").Table} Table */

/**
 * What some words mean as a reference. It is empty if they are not like one.
 * @typedef {object} Hint
 * @property {string} [page] The page of the book or passage that they name.
 * @property {string} [refusal] Why they name none, in a reader's words.
 * @property {(Node | string)[]} offer A sentence with a link to what they name or may mean.
 */

/** @param {Table} found a book's document, or an answer from /api/v1/passages @param {string} [source] */
function linkTo(found, source) {
  const href = found.passages ? pageOf(found.ref, found.source) : pageOf(found.id, source);
  return /** @type {HTMLAnchorElement} */ (make("a", { href }, make("bdi", {}, found.passages ? digits(found.display) : found.name)));
}

/** A problem's `detail` is for programmers, and is in English. @param {Table} problem */
export function reasonFor({ title, max, suggestion }) {
  switch (title) {
    case "chapter_out_of_range":
      return _("The last chapter of that book is %(max)s.", { max: digits(max) });
    case "verse_out_of_range":
      return _("The last verse of that chapter is %(max)s.", { max: digits(max) });
    case "book_unknown":
      return suggestion ? _("That is not clearly the name of one book.") : _("This edition has no book of that name.");
    case "ref_unparseable":
      return suggestion ? _("That reference is not clear.") : _("That cannot be read as a reference.");
    case "source_not_ingested":
      return _("This edition does not have that book.");
    case "not_found":
      return _("This edition does not have that passage.");
    case "range_too_large":
      return _("That is too much for one page. Ask for fewer chapters.");
    case "query_empty":
      return _("Type a word or a reference.");
    case "query_too_long":
      return _("That search is too long or too broad.");
    default:
      return couldNotLoad();
  }
}

export const couldNotLoad = () => _("The site did not answer. Check your connection and try again.");

/** @param {string} words @param {string} [source] @returns {Promise<Hint>} */
export async function hint(words, source) {
  const numbered = /\p{Nd}/u.test(words);
  if (!numbered && words.split(" ").length > 4) return { offer: [] };
  /** @param {string} reference */
  const findPassage = (reference) => local(addresses.passages(reference), source);
  /** @param {string} name */
  const findBook = (name) => local(addresses.book(encodeURIComponent(name)), source);
  /** @param {Table} found */
  const read = (found) => withNodes(_("Read %(link)s."), { link: linkTo(found, source) });

  const book = await findBook(words);
  // Many short words abbreviate a book: "so", "am", "is".
  if (book.name && !/^[\d\p{sc=Latin}]{1,2}$/u.test(words)) return { page: linkTo(book, source).href, offer: read(book) };
  if (!numbered) return book.title === "source_not_ingested" && words.length > 2 ? { refusal: reasonFor(book), offer: [] } : { offer: [] };
  const found = await findPassage(words);
  if (found.passages) return { page: linkTo(found).href, offer: read(found) };

  const refusal = reasonFor(found);
  const meant = found.suggestion && (await findPassage(found.suggestion));
  if (meant?.passages) return { refusal, offer: withNodes(_("Did you mean %(link)s?"), { link: linkTo(meant) }) };
  const named = "max" in found ? await findBook(words.replace(/[\s\p{Nd}\p{P}]+$/u, "")) : {};
  return { refusal, offer: named.name ? read(named) : [] };
}

/** The pieces to append. @param {Hint} hinted */
export const sentencesOf = ({ refusal, offer }) => (refusal ? [refusal, " ", ...offer] : offer);
