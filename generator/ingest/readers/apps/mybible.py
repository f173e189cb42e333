"""MyBible's modules: NAME.SQLite3, with its notes in NAME.commentaries.SQLite3."""

import re
from collections.abc import Mapping, Sequence

from generator.ingest.inputs import File
from generator.ingest.intake import Intake
from generator.ingest.readers import sqlite_file
from generator.ingest.readers.apps import tagged_verses
from generator.ingest.readers.apps.tagged_verses import HTML, Module, plain
from generator.ingest.readers.sqlite_file import Database
from generator.ingest.readers.verse_rows import VerseRows
from generator.ingest.running_text.markers import Style, table
from generator.model.canon import BOOKS, BY_ID, Book

NOTES_SUFFIX = ".commentaries.sqlite3"

_UNUSED = (170, 180, 200, 210, 270, 280, 320)
_IN_CANON_ORDER = (n for n in range(10, 731, 10) if n not in _UNUSED)
_FURTHER = {170: "tob", 180: "jdt", 270: "wis", 280: "sir", 315: "lje", 320: "bar", 462: "1ma", 464: "2ma", 466: "3ma"}
_BOOKS = {str(n): book for n, book in zip(_IN_CANON_ORDER, BOOKS, strict=True)} | {
    str(n): BY_ID[book] for n, book in (_FURTHER | {780: "lao", 790: "man"}).items()
}
_STYLES = HTML | {"t": Style("block", "line", 1, then="paragraph")}
_STYLES |= table({"inline:jesus": "j", "inline:supplied": "i", "inline:emphasis": "e", "block:paragraph": "pb"})
_STYLES |= table({"heading": "h", "annotation:parallel": "x", "note:note": "n", "caller": "f"})
_STYLES |= table({"of word:strong": "s", "of word:morph": "m", "of word:lemma": "l"})
_FACTS = {"name": "description", "language": "language", "license": "license", "provenance": "origin"}
_LINK = re.compile(r"<x>\s*(\d+)\s([^<>]*)</x>")


def is_notes(file: File) -> bool:
    return file.name.lower().endswith(NOTES_SUFFIX)


def is_module(database: Database, verses: str) -> bool:
    has_books = database.columns("books") >= {"book_number", "short_name", "long_name"}
    if verses.lower() != "verses" or not database.columns(verses) >= {"book_number", "chapter", "verse", "text"}:
        return False
    # Some databases only borrow the layout, and count in ones.
    numbers = {row["book_number"] for row in database.records(verses, "book_number")}
    counts_in_ones = any(re.fullmatch(r"\d?[1-9]", number) for number in numbers)
    return (has_books or database.columns("info") == {"name", "value"}) and not counts_in_ones


def read(database: Database, notes: Sequence[File], found: Intake) -> None:
    info = {row["name"].lower(): row["value"] for row in database.records("info", "name", "value")}
    for fact, key in _FACTS.items():
        found.describe(fact, plain(info.get(key, "")))
    found.describe("direction", "rtl" if info.get("right_to_left", "").lower() == "true" else "")
    found.remark(plain(info.get("detailed_info", "")))
    listed = {
        row["book_number"]: row
        for name in ("books_all", "books")
        for row in database.records(name, "book_number", "short_name", "long_name")
    }
    names = {number: row["long_name"] for number, row in listed.items()}
    found.markup.other_names += [(_BOOKS[n].id, row["short_name"]) for n, row in listed.items() if n in _BOOKS]
    verses = VerseRows(found)
    for count, row in enumerate(database.records("verses", "book_number", "chapter", "verse", "text"), 1):
        place, number = (f"{database.name} table verses row {count}", 0), row["book_number"]
        book = found.book(place, names.get(number, ""), _sure_name(_BOOKS[number]) if number in _BOOKS else number)
        verses.add(place, book, row["chapter"], row["verse"], row["text"])
    module = Module(_STYLES, lost_notes="notes (add the module's .commentaries.SQLite3 as an input)")
    module.strongs_letter = letter if (letter := info.get("strong_numbers_prefix", "").upper()) in ("G", "H") else ""
    _add_headings(module, database, names)
    for file in notes:
        _add_notes(module, file)
    tagged_verses.store(verses, module, database.name)


def _sure_name(book: Book) -> str:
    return book.usfm if book.testament == "DC" else book.name


def _add_headings(module: Module, database: Database, names: Mapping[str, str]) -> None:
    """One that has links names the parallel passages."""

    def cited(link: re.Match[str]) -> str:
        return f"{names.get(link[1]) or (_BOOKS[link[1]].name if link[1] in _BOOKS else link[1])} {link[2]}"

    rows = database.records("stories", "book_number", "chapter", "verse", "order_if_several", "title")
    for row in sorted(rows, key=lambda row: row["order_if_several"].zfill(9)):
        if place := _place(row["book_number"], row["chapter"], row["verse"]):
            title, links = _LINK.subn(cited, row["title"])
            module.headings.setdefault(place, []).append(f"<x>{title}</x>" if links else f"<h>{title}</h>")


def _add_notes(module: Module, file: File) -> None:
    columns = ("book_number", "chapter_number_from", "verse_number_from")
    with sqlite_file.opened(file) as database:
        for row in database.records("commentaries", *columns, "marker", "text"):
            if place := _place(*(row[column] for column in columns)):
                book, chapter, verse = place
                module.notes.setdefault((book, chapter, row["marker"].strip()), {})[verse] = plain(row["text"])


def _place(book: str, chapter: str, verse: str) -> tuple[str, int, int] | None:
    is_known = book in _BOOKS and re.fullmatch(r"\d{1,3} \d{1,3}", f"{chapter} {verse}")
    return (_BOOKS[book].id, int(chapter), int(verse)) if is_known else None
