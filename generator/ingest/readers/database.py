"""SQLite files with a table of verses, and perhaps another that names the books."""

import sqlite3
from collections.abc import Mapping
from contextlib import closing

from generator.errors import InputError, some
from generator.ingest import limits
from generator.ingest.inputs import File
from generator.ingest.intake import Intake
from generator.ingest.readers import bible_apps
from generator.ingest.readers.verse_rows import VerseRows, columns_of
from generator.model import aliases

_BOOK_TABLES = ("books", "book", "keyenglish")
_BOOK_KEYS = ("booknumber", "bookid", "id", "b")
_BOOK_NAMES = ("name", "longname", "bookname", "n")
_MAX_CELL_BYTES = 2**20


def is_sqlite(file: File) -> bool:
    return file.content.startswith(b"SQLite format 3\0")


def read(file: File, found: Intake, table: str | None, encoding: str | None) -> bool:
    """`table` is what --table says. Returns whether the database holds verses."""
    try:
        with closing(sqlite3.connect(":memory:")) as database:
            # Bytes 18 and 19 may ask for a write-ahead log, which a database in memory cannot have.
            database.deserialize(b"".join([file.content[:18], b"\1\1", memoryview(file.content)[20:]]))
            database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _MAX_CELL_BYTES)
            database.execute("PRAGMA trusted_schema = OFF")
            tables = _tables(database)
            usable = {name: columns for name, header in tables.items() if (columns := columns_of(header))}
            if not usable and not file.named:
                return False
            table = _choose(file, list(usable), table)
            _read_verses(database, file.name, tables, table, encoding, found)
    except (sqlite3.Error, UnicodeDecodeError, MemoryError) as error:
        raise InputError(f"{file.name}: the SQLite database cannot be read ({error}). Fetch it again.") from None
    found.formats["sqlite"] = None
    return True


def _tables(database: sqlite3.Connection) -> dict[str, list[str]]:
    """The stored columns of each table. Views, virtual tables and generated columns would run the file's own SQL."""
    stored = "SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0"
    header = "SELECT name FROM pragma_table_info(?)"
    return {
        str(name): [column for (column,) in database.execute(header, [name])]
        for (name,) in database.execute(stored).fetchall()
    }


def _choose(file: File, usable: list[str], table: str | None) -> str:
    if not usable:
        raise InputError(
            f"{file.name}: no table of this SQLite database has the columns book, chapter, verse and text."
        )
    if table in usable or (not table and len(usable) == 1):
        return table or usable[0]
    raise InputError(f"{file.name}: its tables of verses are {some(usable)}. Name one, as in --table {usable[0]}.")


def _select(table: str, columns: list[str]) -> str:
    source, *names = ('"' + name.replace('"', '""') + '"' for name in (table, *columns))
    return f"SELECT {', '.join(names)} FROM {source}"


def _book_names(
    database: sqlite3.Connection, tables: Mapping[str, list[str]], verses: str
) -> tuple[str, dict[str, str]]:
    """The table of books, and their names by the key that the verses use, which need not be the usual number."""
    by_key = {aliases.key(name): name for name in tables}
    for wanted in (aliases.key(verses).replace("verses", "books"), *_BOOK_TABLES):
        if (table := by_key.get(wanted, verses)) != verses:
            header = {aliases.key(column): column for column in tables[table]}
            columns = [next((header[key] for key in keys if key in header), "") for keys in (_BOOK_KEYS, _BOOK_NAMES)]
            if all(columns):
                books = database.execute(_select(table, columns)).fetchmany(limits.BOOK_NAMES.maximum)
                return table, {_text(key): _text(name) for key, name in books}
    return "", {}


def _read_verses(
    database: sqlite3.Connection,
    file: str,
    tables: Mapping[str, list[str]],
    table: str,
    encoding: str | None,
    found: Intake,
) -> None:
    name, columns = f"{file} table {table}", columns_of(tables[table]) or {}
    book_table, books = _book_names(database, tables, table)
    is_esword, is_mybible = bible_apps.is_esword(tables, table), bible_apps.is_mybible(tables, table)
    if is_mybible:  # Unless it only borrows the layout, and counts in ones.
        numbers = database.execute("SELECT 1 FROM verses WHERE book_number + 0 < 100 AND book_number % 10 LIMIT 1")
        is_mybible = not numbers.fetchone()
    verses, size = VerseRows(found, counts_66=is_esword), 0
    found.passed_over += [f"{file} (table {other[:40]})" for other in tables if other not in (table, book_table)]
    verses.name_unread_columns(file, tables[table], columns)
    key = next((part for part in ("book id", "book number", "book") if part in columns), "")
    for number, row in enumerate(database.execute(_select(table, tables[table])), 1):
        cells = {part: _text(row[column]) for part, column in columns.items()}
        if is_mybible and (usual_name := bible_apps.MYBIBLE_BOOKS.get(cells[key])):
            cells |= {"book name": books.get(cells[key], ""), key: usual_name}
        elif cells.get(key) in books:
            cells["book id"] = cells.pop(key)
            cells.setdefault("book name", books[cells["book id"]])
        limits.check(name, size := size + len(cells["text"]), limits.CHARACTERS)
        if is_esword:
            cells["text"] = bible_apps.without_rtf_escapes(f"{name} row {number}", cells["text"], encoding, found)
        verses.add_cells((f"{name} row {number}", 0), cells)
    verses.close()


def _text(value: object) -> str:
    if isinstance(value, bytes):
        return value.decode()
    return "" if value is None else str(value)
