// How often each book uses a word: a bar a book, and the same figures as a list.
import { drawn, make } from "../dom.js";
import { _, number } from "../messages.js";

/** @import { BookUses } from "../../../edge/schemas.js" */

const [TOP, TALLEST, LABELS, WIDEST] = [16, 80, 92, 44];
/** With more books than this, only the highest and the chosen bars have room for their counts. */
const MAX_COUNTED = 12;

/** @param {BookUses[]} books @param {string} chosen a book's id, or empty @param {(book: string) => string} addressOf */
export function chart(books, chosen, addressOf) {
  const most = Math.max(...books.map(({ count }) => count));
  const isMirrored = _("ltr") === "rtl";
  /** @param {number} columns from the first book's edge */
  const across = (columns) => `${(100 * columns) / books.length}%`;
  /** @param {BookUses} book */
  const linkTo = ({ id }) => ({ href: addressOf(id), "aria-current": String(id === chosen) });

  const bars = books.map((book, n) => {
    const column = isMirrored ? books.length - 1 - n : n;
    const height = Math.max(1, (TALLEST * book.count) / most);
    const y = TOP + TALLEST - height;
    const isCounted = books.length <= MAX_COUNTED || book.count === most;
    return drawn(
      "a",
      linkTo(book),
      drawn("title", {}, `${book.name}: ${number(book.count)}`),
      drawn("rect", { class: "column", x: across(column), width: across(1), height: "100%" }),
      drawn("rect", { class: "uses", x: across(column + 0.12), width: across(0.76), y, height }),
      drawn("text", { class: isCounted ? "count" : "count spare", x: across(column + 0.5), y: y - 4 }, number(book.count)),
      drawn("text", { class: "name", x: across(column + 0.5), y: TOP + TALLEST + 5 }, book.name),
    );
  });
  const size = { width: books.length * WIDEST, height: TOP + TALLEST + LABELS };
  const items = books.map((book) => make("li", {}, make("a", linkTo(book), make("bdi", {}, book.name), " ", make("small", {}, number(book.count)))));
  return [
    drawn("svg", { class: books.length > 24 ? "chart dense" : "chart", role: "group", "aria-label": _("Uses by book"), ...size }, ...bars),
    make("details", { class: "by-book" }, make("summary", {}, _("The same figures as a list")), make("ul", { class: "books" }, ...items)),
  ];
}
