"""The modules of e-Sword (.bblx in RTF, and .bbli in HTML) and of MySword (.bbl.mybible), which has the same tables."""

import re
from functools import partial

from generator.ingest.inputs import File, encrypted
from generator.ingest.intake import Intake
from generator.ingest.readers.apps import gbf, rtf, tagged_verses
from generator.ingest.readers.apps.tagged_verses import Module, plain
from generator.ingest.readers.sqlite_file import Database
from generator.ingest.readers.verse_rows import VerseRows
from generator.ingest.running_text.markers import table
from generator.model.canon import BOOKS

SUFFIXES = (".bblx", ".bbli", ".mybible")

_STYLES = gbf.STYLES | table({"inline:jesus": "red", "inline": "blu ref", "caller": "not"})
_STYLES |= table({"heading": "h1 h2 h3 h4 h5 h6"})
_FACTS = {
    "name": ("title", "description"),
    "language": ("language",),
    "license": ("license", "copyright"),
    "provenance": ("publisher", "source"),
}
_REMARKS = ("information", "comments")
_TRUE = ("1", "-1", "true")
_LIKELY_ANOTHER_CODE_PAGE = re.compile("[ðþýøæšž]")
"""What Windows-1252 makes of the commonest letters of Central European, Baltic and Turkish texts."""


def is_module(database: Database, verses: str) -> bool:
    return verses.lower() == "bible" and database.columns(verses) >= {"book", "chapter", "verse", "scripture"}


def read(database: Database, encoding: str | None, found: Intake) -> None:
    _describe(database, found)
    verses, module = VerseRows(found, counts_66=True), Module(_STYLES)
    for count, row in enumerate(database.records("bible", "book", "chapter", "verse", "scripture"), 1):
        place, text = f"{database.name} table Bible row {count}", row["scripture"]
        if rtf.is_rtf(text):
            text = rtf.as_elements(text, partial(_decode, place, encoding, found))
        verses.add_cells((place, 0), {**row, "text": gbf.as_elements(text)})
    for row in database.records("notes", "book", "chapter", "verse", "id", "note"):
        numbers = re.fullmatch(r"(\d\d?) (\d{1,3}) (\d{1,3})", "{book} {chapter} {verse}".format(**row))
        if numbers and 1 <= int(numbers[1]) <= len(BOOKS):
            book, chapter, verse = map(int, numbers.groups())
            module.notes.setdefault((BOOKS[book - 1].id, chapter, row["id"]), {})[verse] = plain(row["note"])
    tagged_verses.store(verses, module, database.name)


def _describe(database: Database, found: Intake) -> None:
    columns = (*(column for columns in _FACTS.values() for column in columns), *_REMARKS, "righttoleft", "encryption")
    for details in database.records("details", *columns):
        if details["encryption"].lower() in _TRUE:
            raise encrypted(database.name)
        for fact, named in _FACTS.items():
            found.describe(fact, next(filter(None, (plain(details[column]) for column in named)), ""))
        found.describe("direction", "rtl" if details["righttoleft"].lower() in _TRUE else "")
        for text in (details[column] for column in _REMARKS):
            as_html = rtf.as_elements(text, lambda code: code.decode("cp1252", "replace")) if rtf.is_rtf(text) else text
            found.remark(plain(as_html))


def _decode(place: str, encoding: str | None, found: Intake, code: bytes) -> str:
    decoded = File(place, code, named=True).text(encoding or "windows-1252")
    if not encoding and _LIKELY_ANOTHER_CODE_PAGE.search(decoded):
        found.doubt("with letters that were read as windows-1252 (--encoding sets it)", f"{place} ({decoded[:20]})")
    return decoded
