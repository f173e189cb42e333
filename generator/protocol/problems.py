"""The problem codes, the words for each case, and the document that states one."""

from typing import NamedTuple

import orjson

from generator.protocol.feature import features
from generator.protocol.tables import ProblemCase, SiteTable


class Problem(Exception):
    """A refusal. `case` is a key of the site table's problems, and `values` fill in its words."""

    def __init__(self, case: str, **values: str | int | None) -> None:
        self.case, self.values = case, values


class Code(NamedTuple):
    status: int
    meaning: str


CODES = {
    "ref_unparseable": Code(400, "The input cannot be read as one verse, one chapter or a range within a chapter."),
    "book_unknown": Code(404, "No book has that id, name, alias or ordinal."),
    "chapter_out_of_range": Code(404, "The book has no such chapter; max is its last."),
    "verse_out_of_range": Code(404, "The chapter has no such verse; max is its last."),
    "quartet_invalid": Code(400, "The address does not have the form 127.b.c.v, with each part from 0 to 255."),
    "source_not_ingested": Code(501, "The source is known but lacks this text. No other text is given in its place."),
    "query_empty": Code(400, "A search needs q, with at least one word in it."),
    "not_found": Code(404, "There is nothing at this address, or the source skips this verse or chapter."),
    # The protocol has no code for these.
    "query_too_long": Code(400, "A search has at most 1,000 characters, and a quotation 2,000."),
    "range_too_large": Code(400, "Passages have at most 1,000 verses in 40 chapters, and a quartet span 500 verses."),
    "method_not_allowed": Code(405, "The API only reads: use GET, HEAD or OPTIONS."),
    "store_unavailable": Code(503, "The host could not read one of the site's files. Try again."),
}

_CASES = {
    "too_long": ("ref_unparseable", "A reference has at most 200 characters."),
    "unreadable": ("ref_unparseable", "'{input}' is not a reference. Write one like jn.3.16, jn.3.16-18 or John 3."),
    "no_chapter": ("ref_unparseable", "'{input}' names a book but no chapter."),
    "chapters": ("ref_unparseable", "'{input}' spans more than one chapter. Ask /api/v1/passages/ for it."),
    "list": ("ref_unparseable", "'{input}' lists passages that are apart. Ask /api/v1/passages/ for them."),
    "several": ("ref_unparseable", "'{input}' is more than this address reads. Ask /api/v1/passages/ for it."),
    "one_at_a_time": (
        "ref_unparseable",
        "'{input}' is more than this address reads. Ask for one verse, range or chapter at a time.",
    ),
    "books": ("ref_unparseable", "'{input}' runs from one book into another. List a passage for each book."),
    "verse_or_chapter": (
        "ref_unparseable",
        "In '{input}', the number after a semicolon may be a verse or a chapter. Put a comma before a verse, "
        "or 'ch' before a chapter.",
    ),
    "unclear": ("ref_unparseable", "'{input}' may be a verse or a list of chapters. Use : or ; between its numbers."),
    "stop": (
        "ref_unparseable",
        "In '{input}', the stop may follow a verse or a chapter. Put a comma after a verse, a colon after a chapter.",
    ),
    "too_large": ("range_too_large", "Ask for at most {verses} verses in {chapters} chapters at a time."),
    "no_translation": ("not_found", "This site does not have the translation {name}. /api/v1/sources lists its own."),
    "quartet_span": ("quartet_invalid", "A span runs forwards from a verse, as in 127.43.3.16-21 or 127.43.3.16-4.2."),
    "backwards": ("ref_unparseable", "'{input}' is a range that runs backwards."),
    "not_one_verse": ("ref_unparseable", "A proof is for one verse, and '{input}' is not one."),
    "no_book": ("book_unknown", "No book is called '{input}'. See /api/v1/books for the ids."),
    "lacks_further_book": ("book_unknown", "This edition lacks the book {name}. /api/v1/books lists its books."),
    "which_book": ("book_unknown", "More than one book is called '{input}'. Put its number in front."),
    "either_book": ("book_unknown", "'{input}' may mean {choices}. Write more of the name."),
    "chapter_range": ("chapter_out_of_range", "The last chapter of {name} is {max}."),
    "verse_range": ("verse_out_of_range", "The verses of {name} run from 1 to {max}."),
    "quartet": ("quartet_invalid", "A quartet is 127.BOOK.CHAPTER.VERSE, with each part from 0 to 255."),
    "testament": ("book_unknown", "No testament is called '{input}'. Give OT, NT or DC."),
    "registered": ("source_not_ingested", "The source {source} is registered but has no text. Nothing is substituted."),
    "lacks_book": ("source_not_ingested", "The source {source} does not have {name}. Nothing is substituted."),
    "lacks_layer": (
        "source_not_ingested",
        "The source {source} has no {name} layer. "
        "Its owner adds one with `harness layer add {name} FILE --source {source}`.",
    ),
    "lacks_site_layer": (
        "source_not_ingested",
        "This site has no {name} layer. Its owner adds one with `harness layer add {name}`.",
    ),
    "skipped": ("not_found", "The source {source} skips {ref}."),
    "bridged": ("not_found", "The source {source} skips {ref} as a verse of its own: its text is in {holder}."),
    "draft": ("not_found", "The source {source} is a draft, and has no proofs until it is pinned."),
    "no_source": ("not_found", "There is no such source. See /api/v1/sources for the ids."),
    "nothing": ("not_found", "Nothing is at this address. /openapi.json lists what there is."),
    "method": ("method_not_allowed", "The API only reads. Use GET, HEAD or OPTIONS."),
    "store": ("store_unavailable", "A file of this site could not be read. This says nothing about the text."),
}
"""(code, detail) for what the resolver's core can refuse."""


def table() -> dict[str, ProblemCase]:
    cases = _CASES | {case: words for each in features() for case, words in each.problems.items()}
    return {
        case: {"code": code, "status": CODES[code].status, "detail": detail} for case, (code, detail) in cases.items()
    }


def detail(site: SiteTable, problem: Problem) -> str:
    return site["problems"][problem.case]["detail"].format(**problem.values)


def document(site: SiteTable, problem: Problem) -> bytes:
    case = site["problems"][problem.case]
    hints = {key: problem.values[key] for key in ("max", "suggestion") if problem.values.get(key) is not None}
    return orjson.dumps(
        {
            "type": site["problemType"] + case["code"],
            "title": case["code"],
            "status": case["status"],
            "detail": detail(site, problem),
            **hints,
        }
    )
