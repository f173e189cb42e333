"""Checks the tables with which a resolver finds the book that a name means."""

from typing import Any

from generator.model import aliases
from generator.model.canon import ALL_BOOKS, BOOKS, BY_ID, ONE_CHAPTER
from generator.model.edition import Metadata
from generator.protocol.references import source_names
from generator.verify.expected import Expected
from generator.verify.inspection import Inspection

SITE_TABLE, SOURCE_TABLE = "tables/site.json", "tables/source.json"


def check_site_names(inspection: Inspection, table: Any) -> None:
    """The names that hold in every source."""
    if fault := _wrong_site_name(table):
        inspection.fault(SITE_TABLE, fault)


def check_own_names(inspection: Inspection, table: Any, expected: Expected) -> None:
    """The names that an edition gives its books. No root covers them, and a resolver tries them first."""
    for book, name in expected.names.items():
        if source_names.is_another_books_name(name, book):
            inspection.fault(f"exports/{expected.source}.jsonl.gz", f"it calls {BY_ID[book].name} {name!r}")
    metadata = Metadata("", expected.metadata["language"], book_names=expected.names, aliases=expected.aliases)
    if fault := source_names.first_fault(metadata):
        inspection.fault(f"exports/{expected.source}.jsonl.gz", f"the alias {fault}")
    if fault := _wrong_source_name(table, source_names.table(metadata, expected.books)):
        inspection.fault(SOURCE_TABLE, fault)


def _wrong_source_name(table: Any, right: Any) -> str | None:
    """A missing name is a fault too: without its entry, the Spanish Mc would be read as Micah."""
    for key in ("names", "ambiguous"):
        for name, meaning in table.get(key, {}).items():
            if right.get(key, {}).get(name) != meaning:
                return f"the name {name!r} leads to {meaning!r}, which is not called that"
        if lost := [name for name in right.get(key, {}) if name not in table.get(key, {})]:
            return f"it lacks the name {lost[0]!r}"
    return None if table.get("verseComma") == right.get("verseComma") else "wrong verseComma"


def _wrong_site_name(table: Any) -> str | None:
    books = {book.id: {"name": book.name, "ordinal": book.ordinal, "testament": book.testament} for book in ALL_BOOKS}
    if list(table["books"].items()) != list(books.items()):
        return "its books are not those of the canon, in their order"
    if sorted(table["oneChapter"]) != sorted(ONE_CHAPTER):
        return "wrong oneChapter"
    if table["ambiguous"] != aliases.AMBIGUOUS:
        return "wrong ambiguous names"
    for key, known in (("names", aliases.all_table()), ("numbered", aliases.without_numbers())):
        for name, meaning in table[key].items():
            if known.get(name) != meaning:
                return f"the name {name!r} leads to {meaning!r}, which is not called that"
    lost = [book.name for book in BOOKS if aliases.key(book.name) not in table["names"]]
    return f"it lacks the name {lost[0]!r}" if lost else None
