"""A stranger's SQLite database, opened in memory so that none of its own SQL runs."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from generator.errors import InputError
from generator.ingest import limits
from generator.ingest.inputs import File

_MAX_CELL_BYTES = 2**20

Record = dict[str, str]
"""A row by the names of its columns, in lower case."""


class Database:
    def __init__(self, name: str, connection: sqlite3.Connection) -> None:
        self.name, self._connection = name, connection
        # Views, virtual tables and generated columns would run the file's own SQL.
        stored = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0").fetchall()
        header = "SELECT name FROM pragma_table_info(?)"
        self.tables = {str(table): [name for (name,) in connection.execute(header, [table])] for (table,) in stored}
        """The stored columns of each."""
        self._read: set[str] = set()

    def columns(self, table: str) -> set[str]:
        """In lower case, for a table's name in any case. There are none if it is not there."""
        return {column.lower() for column in self.tables.get(self._named(table), ())}

    def rows(self, table: str, columns: list[str] | None = None) -> Iterator[list[str]]:
        source, *names = ('"' + name.replace('"', '""') + '"' for name in (table, *(columns or self.tables[table])))
        self._read.add(table)
        size = 0
        for count, row in enumerate(self._connection.execute(f"SELECT {', '.join(names)} FROM {source}"), 1):
            cells = [self._text(table, value) for value in row]
            limits.check(f"{self.name} table {table}", count, limits.VERSES)
            limits.check(f"{self.name} table {table}", size := size + sum(map(len, cells)), limits.CHARACTERS)
            yield cells

    def records(self, table: str, *wanted: str) -> Iterator[Record]:
        """With the `wanted` columns alone, each empty if the table lacks it. A table that is not there has no rows."""
        name = self._named(table)
        if present := [column for column in self.tables.get(name, ()) if column.lower() in wanted]:
            for row in self.rows(name, present):
                yield dict.fromkeys(wanted, "") | dict(zip(map(str.lower, present), row, strict=True))

    def unread_tables(self) -> list[str]:
        """As the report names them."""
        return [f"{self.name} (table {table[:40]})" for table in self.tables if table not in self._read]

    def _named(self, table: str) -> str:
        return next((name for name in self.tables if name.lower() == table.lower()), "")

    def _text(self, table: str, value: object) -> str:
        try:
            return value.decode() if isinstance(value, bytes) else "" if value is None else str(value)
        except UnicodeDecodeError:
            raise InputError(
                f"{self.name}: the table {table[:40]} cannot be read, as it holds bytes that are not text. "
                "If the module is encrypted, ask its publisher for the text."
            ) from None


def is_sqlite(file: File) -> bool:
    return file.content.startswith(b"SQLite format 3\0")


@contextmanager
def opened(file: File) -> Iterator[Database]:
    try:
        with closing(sqlite3.connect(":memory:")) as connection:
            # Bytes 18 and 19 may ask for a write-ahead log, which a database in memory cannot have.
            connection.deserialize(b"".join([file.content[:18], b"\1\1", memoryview(file.content)[20:]]))
            connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _MAX_CELL_BYTES)
            connection.execute("PRAGMA trusted_schema = OFF")
            yield Database(file.name, connection)
    except (sqlite3.Error, UnicodeDecodeError, MemoryError) as error:
        raise InputError(f"{file.name}: the SQLite database cannot be read ({error}). Fetch it again.") from None
