"""Checks the tables with which a resolver finds the book that a name means."""

from typing import Any

from generator.audit.expected import Expected
from generator.audit.inspection import MALFORMED, Inspection
from generator.audit.reader import read_json
from generator.errors import SiteError
from generator.protocol import source_names
from generator.scripture import aliases
from generator.scripture.canon import ALL_BOOKS, BOOKS, BY_ID, ONE_CHAPTER
from generator.scripture.edition import Metadata

SITE_TABLE, SOURCE_TABLE = "tables/site.json", "tables/source.json"


def check_site_names(inspection: Inspection, table: Any) -> None:
    """The names that hold in every source."""
    try:
        fault = _wrong_site_name(table)
    except MALFORMED:
        fault = "its book names have the wrong shape"
    if fault:
        inspection.fault(SITE_TABLE, fault)


def check_own_names(inspection: Inspection, table: Any, expected: Expected) -> None:
    """The names that an edition gives its books. No root covers them, and a resolver tries them first."""
    for book, name in expected.names.items():
        if source_names.is_another_books_name(name, book):
            inspection.fault(f"exports/{expected.source}.jsonl.gz", f"it calls {BY_ID[book].name} {name!r}")
    metadata = Metadata("", expected.metadata["language"], book_names=expected.names, aliases=expected.aliases)
    if fault := source_names.first_fault(metadata):
        inspection.fault(f"exports/{expected.source}.jsonl.gz", f"the alias {fault}")
    try:
        if _is_format_1(inspection):
            _check_format_1_names(inspection, table, expected)
        elif fault := _wrong_source_name(table, source_names.table(metadata, expected.books)):
            inspection.fault(SOURCE_TABLE, fault)
    except (SiteError, *MALFORMED):
        inspection.fault(SOURCE_TABLE, "its book names have the wrong shape")


def _is_format_1(inspection: Inspection) -> bool:
    return bool(read_json(inspection.reader, SITE_TABLE)["format"] == 1)


def _wrong_source_name(table: Any, right: Any) -> str | None:
    """A missing name is a fault too: without its entry, the Spanish Mc would be read as Micah."""
    for key in ("names", "ambiguous"):
        for name, meaning in table.get(key, {}).items():
            if right.get(key, {}).get(name) != meaning:
                return f"the name {name!r} leads to {meaning!r}, which is not called that"
        if lost := [name for name in right.get(key, {}) if name not in table.get(key, {})]:
            return f"it lacks the name {lost[0]!r}"
    return None if table.get("verseComma") == right.get("verseComma") else "wrong verseComma"


def _check_format_1_names(inspection: Inspection, table: Any, expected: Expected) -> None:
    """Release 0.1 listed only each book's own name."""
    if table.get("ambiguous") or table.get("verseComma"):
        inspection.fault(SOURCE_TABLE, "it has keys that a site of format 1 lacks")
    for name, book in table["names"].items():
        if book not in expected.names or aliases.key(name) != aliases.key(expected.names[book]):
            inspection.fault(SOURCE_TABLE, f"the name {name!r} leads to {book!r}, which is not called that")
    # Without its entry, a name such as Jó would be read as the English abbreviation that it looks like.
    keys = [aliases.key(name) for name in expected.names.values()]
    for book, key in zip(expected.names, keys, strict=True):
        taken = BY_ID[book].testament == "DC" and aliases.table().get(key) in expected.books
        if keys.count(key) == 1 and not taken and book not in table["names"].values():
            inspection.fault(SOURCE_TABLE, f"it lacks the name {expected.names[book]!r}")


def _wrong_site_name(table: Any) -> str | None:
    # The site's own resolver reads a table of format 1 as it stands, and takes a book's place for its ordinal.
    books = {
        book.id: book.name
        if table["format"] == 1
        else {"name": book.name, "ordinal": book.ordinal, "testament": book.testament}
        for book in (BOOKS if table["format"] == 1 else ALL_BOOKS)
    }
    if list(table["books"].items()) != list(books.items()):
        return "its books are not those of the canon, in their order"
    if sorted(table["oneChapter"]) != sorted(book for book in ONE_CHAPTER if book in books):
        return "wrong oneChapter"
    if table["format"] != 1 and table["ambiguous"] != aliases.AMBIGUOUS:
        return "wrong ambiguous names"
    for key, known in (("names", aliases.all_table()), ("numbered", aliases.without_numbers())):
        for name, meaning in table[key].items():
            if known.get(name) != meaning:
                return f"the name {name!r} leads to {meaning!r}, which is not called that"
    lost = [book.name for book in BOOKS if aliases.key(book.name) not in table["names"]]
    return f"it lacks the name {lost[0]!r}" if lost else None
