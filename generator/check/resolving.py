"""The rules that need a resolver."""

from urllib.parse import quote

from generator.check.probe import Probe, Skipped, header, need
from generator.model.canon import BOOKS, BY_ID


def references(probe: Probe) -> None:
    """References as people type them are answered in canonical form"""
    verse, book = probe.verse, BY_ID[probe.verse["book"]["id"]]
    place = f"{verse['chapter']}:{verse['verse']}"
    for typed in (f"{book.name} {place}", f"{book.osis.upper()}. {place.replace(':', '.')}a", verse["quartet"]):
        probe.same(f"api/v1/verses/{quote(typed)}", f"api/v1/verses/{verse['ref']}")
    for name in (book.name, str(book.ordinal)):
        probe.same(f"api/v1/books/{quote(name)}", f"api/v1/books/{book.id}")
    probe.same(f"api/v1/resolve/127.{book.ordinal}.0.5", f"api/v1/books/{book.id}")


def ranges(probe: Probe) -> None:
    """A range holds the same verse objects as its chapter"""
    verses = probe.chapter["verses"][:3]
    passage = probe.json(f"api/v1/verses/{verses[0]['ref']}-{verses[-1]['verse']}")
    need(passage["verses"] == verses and passage["count"] == len(verses), "it holds other verses")


def problems(probe: Probe) -> None:
    """Each bad reference gets its problem code, status and max"""
    chapter, book = probe.chapter, probe.chapter["book"]
    for typed in ("what%3F", f"{chapter['ref']}.9-2", "a" * 201):
        probe.problem(f"api/v1/verses/{typed}", 400, "ref_unparseable")
    for path in ("verses/zz.1.1", "books/zz", "resolve/127.67.1.1", "resolve/127.0.0.0"):
        probe.problem(f"api/v1/{path}", 404, "book_unknown")
    probe.problem(f"api/v1/verses/{book['id']}.999", 404, "chapter_out_of_range", max=book["chapters"])
    last = max([chapter["verses"][-1]["verse"], *chapter.get("missing", [])])
    for verses in ("0", "1-999"):
        probe.problem(f"api/v1/verses/{chapter['ref']}.{verses}", 404, "verse_out_of_range", max=last)
    for address in ("10.43.3.16", "127.43.3.256", "127.43.3"):
        probe.problem(f"api/v1/resolve/{address}", 400, "quartet_invalid")


def lacking(probe: Probe) -> None:
    """A book that the source lacks is source_not_ingested"""
    absent = [book.id for book in BOOKS if book.id not in probe.books]
    if not absent:
        raise Skipped("the default source has every book")
    probe.problem(f"api/v1/verses/{absent[0]}.1.1", 501, "source_not_ingested")


def methods(probe: Probe) -> None:
    """A preflight allows If-None-Match, and a write gets 405"""
    path = f"api/v1/verses/{probe.verse['ref']}"
    asking = {"Access-Control-Request-Method": "GET", "Access-Control-Request-Headers": "if-none-match"}
    preflight = probe.remote.request(path, "OPTIONS", asking | {"Origin": "https://example.org"})
    need(preflight.is_success, f"OPTIONS answered {preflight.status_code}")
    header(preflight, "Access-Control-Allow-Origin", "*")
    need("if-none-match" in preflight.headers.get("Access-Control-Allow-Headers", "").lower(), "it is not allowed")
    probe.problem(path, 405, "method_not_allowed", "POST")


RULES = (references, ranges, problems, lacking, methods)
