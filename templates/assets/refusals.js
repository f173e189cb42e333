// Why the API gave no passage, in a reader's words. A problem's `detail` is for programmers, and is in English.

/** @param {Record<string, any>} problem @param {import("./catalogue.js").Words} words */
export function reasonFor({ title, max, suggestion }, { _, digits }) {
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
      return _("Too many words start that way. Give more letters before the *.");
    default:
      return _("The site did not answer. Check your connection and try again.");
  }
}
