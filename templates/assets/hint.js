// What to tell someone who may have meant a passage.
import { make } from "./dom.js";
import { local, pageOf } from "./site.js";

/** A link to the passage, or why there is none; nothing if the words are no reference.
 * @param {string} words @param {string} [source] @returns {Promise<(Node | string)[]>} */
export async function hint(words, source) {
  const numbered = /\d/.test(words);
  if (!numbered && words.split(" ").length > 4) return [];
  /** @param {string} reference */
  const look = (reference, kind = "verses") => local(`api/v1/${kind}/${encodeURIComponent(reference)}`, source);
  /** @param {Record<string, string>} passage */
  const link = ({ ref, id, display, name }) => make("a", { href: pageOf(ref ?? id, source) }, make("bdi", {}, display ?? name));
  const book = await look(words, "books");
  // Many short words abbreviate a book: "so", "am", "is".
  if (book.name && words.length > 2) return ["Read ", link(book), "."];
  const found = await look(words);
  if (numbered && found.display) return ["Read ", link(found), "."];
  const meant = numbered && found.suggestion && (await look(found.suggestion));
  if (meant?.display) return ["Did you mean ", link(meant), "?"];
  return numbered && found.detail && !["ref_unparseable", "book_unknown"].includes(found.title) ? [found.detail] : [];
}
