"""The problem codes, and the problem documents that exist as files."""

from typing import NamedTuple

import orjson

from generator.site import urls
from generator.site.model import Files, Site


class Code(NamedTuple):
    status: int
    meaning: str


CODES = {
    "ref_unparseable": Code(400, "The input cannot be read as one verse, one chapter or a range within a chapter."),
    "book_unknown": Code(404, "No book has that id, name, alias or ordinal."),
    "chapter_out_of_range": Code(404, "The book has no such chapter. `max` is its last."),
    "verse_out_of_range": Code(404, "The chapter has no such verse. `max` is its last."),
    "quartet_invalid": Code(400, "The address does not have the form 127.b.c.v, with each part from 0 to 255."),
    "source_not_ingested": Code(501, "The source is known but lacks this text. No other text is given in its place."),
    "query_empty": Code(400, "A search needs `q`, with at least one word in it."),
    "not_found": Code(404, "There is nothing at this address, or the source skips this verse or chapter."),
}


def files(site: Site) -> Files:
    guide = f"{site.base}/{urls.OPENAPI}"
    yield (urls.problem_file(),), _document(site, "not_found", f"Nothing is at this address. {guide} lists them all.")
    for entry in site.registered:
        detail = f"The source '{entry.id}' is registered but has no text here. Nothing is substituted."
        yield (urls.problem_file(entry.id),), _document(site, "source_not_ingested", detail)


def _document(site: Site, code: str, detail: str) -> bytes:
    kind = f"{site.base}/{urls.PROTOCOL}#{code}"
    return orjson.dumps({"type": kind, "title": code, "status": CODES[code].status, "detail": detail})
