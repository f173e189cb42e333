// What to tell someone who may have meant a passage.
import * as addresses from "../../edge/addresses.js";
import { make } from "./dom.js";
import { _, cite, withNodes, words as ownWords } from "./messages.js";
import { reasonFor } from "./refusals.js";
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
  return /** @type {HTMLAnchorElement} */ (make("a", { href }, make("bdi", {}, found.passages ? cite(found.display) : found.name)));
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
  if (!numbered) return book.title === "source_not_ingested" && words.length > 2 ? { refusal: reasonFor(book, ownWords), offer: [] } : { offer: [] };
  const found = await findPassage(words);
  if (found.passages) return { page: linkTo(found).href, offer: read(found) };

  const refusal = reasonFor(found, ownWords);
  const meant = found.suggestion && (await findPassage(found.suggestion));
  if (meant?.passages) return { refusal, offer: withNodes(_("Did you mean %(link)s?"), { link: linkTo(meant) }) };
  const chapter = found.title === "verse_out_of_range" ? await findPassage(words.replace(/(?<=\p{Nd})\s*[:.,：][^\p{L}]*$/u, "")) : {};
  if (chapter.passages) return { refusal, offer: read(chapter) };
  const named = "max" in found ? await findBook(words.replace(/[\s\p{Nd}\p{P}]+$/u, "")) : {};
  return { refusal, offer: named.name ? read(named) : [] };
}

/** The pieces to append. @param {Hint} hinted */
export const sentencesOf = ({ refusal, offer }) => (refusal ? [refusal, " ", ...offer] : offer);
