"""SQLite files with a table of verses, and perhaps another that names the books."""

from collections.abc import Sequence

from generator.errors import InputError, some
from generator.ingest.inputs import File
from generator.ingest.intake import Intake
from generator.ingest.readers import sqlite_file
from generator.ingest.readers.apps import esword, mybible
from generator.ingest.readers.sqlite_file import Database
from generator.ingest.readers.verse_rows import VerseRows, columns_of
from generator.model import aliases

_BOOK_TABLES = ("books", "book", "keyenglish")
_BOOK_KEYS = ("booknumber", "bookid", "id", "b")
_BOOK_NAMES = ("name", "longname", "bookname", "n")


def read(file: File, notes: Sequence[File], found: Intake, table: str | None, encoding: str | None) -> bool:
    """`notes` are those of a MyBible module, and `table` is what --table says. Returns whether it holds verses."""
    with sqlite_file.opened(file) as database:
        usable = [name for name, header in database.tables.items() if columns_of(header)]
        if not usable and not file.named:
            return False
        table = _choose(file, usable, table)
        if mybible.is_module(database, table):
            mybible.read(database, notes, found)
            found.formats["mybible"] = None
        elif esword.is_module(database, table):
            esword.read(database, encoding, found)
            found.formats["mysword" if file.path.suffix.lower() == ".mybible" else "e-sword"] = None
        else:
            _read_verses(database, table, found)
            found.formats["sqlite"] = None
        found.passed_over += database.unread_tables()
    return True


def _choose(file: File, usable: list[str], table: str | None) -> str:
    if not usable:
        raise InputError(
            f"{file.name}: no table of this SQLite database has the columns book, chapter, verse and text."
        )
    if table in usable or (not table and len(usable) == 1):
        return table or usable[0]
    raise InputError(f"{file.name}: its tables of verses are {some(usable)}. Name one, as in --table {usable[0]}.")


def _book_names(database: Database, verses: str) -> dict[str, str]:
    """By the key that the verses use, which need not be the usual number."""
    by_key = {aliases.key(name): name for name in database.tables}
    for wanted in (aliases.key(verses).replace("verses", "books"), *_BOOK_TABLES):
        if (table := by_key.get(wanted, verses)) != verses:
            header = {aliases.key(column): column for column in database.tables[table]}
            columns = [next((header[key] for key in keys if key in header), "") for keys in (_BOOK_KEYS, _BOOK_NAMES)]
            if all(columns):
                return {row[0]: row[1] for row in database.rows(table, columns)}
    return {}


def _read_verses(database: Database, table: str, found: Intake) -> None:
    columns, books, verses = columns_of(database.tables[table]) or {}, _book_names(database, table), VerseRows(found)
    verses.name_unread_columns(database.name, database.tables[table], columns)
    key = next((part for part in ("book id", "book number", "book") if part in columns), "")
    for number, row in enumerate(database.rows(table, [database.tables[table][at] for at in columns.values()]), 1):
        cells = dict(zip(columns, row, strict=True))
        if cells.get(key) in books:
            cells["book id"] = cells.pop(key)
            cells.setdefault("book name", books[cells["book id"]])
        verses.add_cells((f"{database.name} table {table} row {number}", 0), cells)
    verses.close()
