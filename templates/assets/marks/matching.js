// Whether a mark or a recent place is one that the reader is looking for.
import { folded } from "../folding.js";
import { cite, digits } from "../messages.js";

const REFERENCE = /^(.*\p{L}) ?(\p{Nd}+)(?: (\p{Nd}+))?(?: \p{Nd}+)?$/u;

/** A reference finds the passages that have its chapter or verse, and the texts that cite it. Any other words may stand anywhere.
 * @param {string} typed @param {{ref: string, display: string}} passage @param {...(string | undefined)} texts */
export function matches(typed, { ref, display }, ...texts) {
  const [query, name, all] = [cite(typed), cite(display), texts.join(" ")].map(folded);
  const [, book, chapter, verse] = REFERENCE.exec(query) ?? [];
  if (!book) return query.split(" ").every((word) => `${name} ${all}`.includes(word));
  const [, ownChapter, first = "1", last = ref.split(".").length > 2 ? first : "255"] = ref.split(/[.-]/);
  const verses = Array.from({ length: Number(last) - Number(first) + 1 }, (_, n) => digits(Number(first) + n));
  const isThere = name.startsWith(book) && digits(ownChapter) === chapter && (!verse || verses.includes(verse));
  return isThere || ` ${folded(digits(all))} `.includes(` ${query} `);
}
