// The picker of a book and a chapter.
import { SOURCE_TABLE } from "../../edge/addresses.js";
import { make } from "./dom.js";
import { _, digits } from "./messages.js";
import { here, homeOf, pageOf, passagePageOf } from "./site.js";

/** @import { SourceTable } from "../../edge/schemas.js" */

/** If the edition's table cannot be read, the link to the page of books stays. @param {HTMLElement} picker */
export async function fill(picker) {
  if (picker.querySelector("select")) return;
  /** @type {SourceTable | undefined} */
  const table = await fetch(homeOf(here) + SOURCE_TABLE)
    .then((response) => (response.ok ? response.json() : undefined))
    .catch(() => undefined);
  if (!table) return;
  const { current = "", beside } = picker.dataset;
  const options = table.readingOrder.map((id) => new Option(table.books[id].name, id, false, current.startsWith(`${id}.`)));
  const books = /** @type {HTMLSelectElement} */ (make("select", { "aria-label": _("Book") }, ...options));
  const chapters = make("ul", { class: "chapters", "aria-label": _("Chapters") });

  /** @param {string} ref */
  const item = (ref) => make("li", {}, make("a", { href: beside ? passagePageOf(ref, here, beside) : pageOf(ref), "aria-current": String(ref === current) }, digits(ref.split(".")[1])));
  const list = () => chapters.replaceChildren(...Object.keys(table.chapters).filter((ref) => ref.startsWith(`${books.value}.`)).map(item));
  books.addEventListener("change", list);
  list();
  picker.replaceChildren(books, chapters);
  chapters.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
}
