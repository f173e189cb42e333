"""An edition as an SQLite database. docs/reference/formats.md describes its tables."""

import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress

from generator.model.edition import FACTS, Edition
from generator.model.markup import MARKUP

# Only `verses` has a column called text, so that `harness ingest` needs no --table.
_SCHEMA = """
CREATE TABLE info (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE books (
  id TEXT PRIMARY KEY, name TEXT NOT NULL, usfm TEXT NOT NULL, ordinal INTEGER NOT NULL, position INTEGER NOT NULL);
CREATE TABLE verses (
  book TEXT NOT NULL REFERENCES books, chapter INTEGER NOT NULL, verse INTEGER NOT NULL, text TEXT NOT NULL,
  PRIMARY KEY (book, chapter, verse));
CREATE TABLE bridges (book TEXT NOT NULL, chapter INTEGER NOT NULL, verse INTEGER NOT NULL, last INTEGER NOT NULL);
CREATE TABLE titles (book TEXT NOT NULL, chapter INTEGER NOT NULL, words TEXT NOT NULL);
CREATE TABLE headings (book TEXT NOT NULL, chapter INTEGER NOT NULL, verse INTEGER NOT NULL, words TEXT NOT NULL);
CREATE TABLE marks (
  book TEXT NOT NULL, chapter INTEGER NOT NULL, verse INTEGER NOT NULL, kind TEXT NOT NULL, start INTEGER NOT NULL,
  stop INTEGER, level INTEGER, words TEXT NOT NULL, anchor TEXT NOT NULL, targets TEXT NOT NULL);
CREATE INDEX marks_by_verse ON marks (book, chapter, verse);
CREATE TABLE pages (name TEXT PRIMARY KEY, markdown TEXT NOT NULL);
"""
_WRITERS_VERSION = slice(96, 100)
"""These bytes of the header say which release of SQLite wrote the file."""


def write(edition: Edition) -> bytes:
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(f"PRAGMA page_size = 4096; PRAGMA secure_delete = ON; {_SCHEMA}")
        for table, rows in _tables(edition).items():
            if listed := list(rows):
                database.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(listed[0]))})", listed)
        database.commit()
        content = bytearray(database.serialize())
    content[_WRITERS_VERSION] = (3_000_000).to_bytes(4)
    return bytes(content)


def _tables(edition: Edition) -> dict[str, Iterable[Sequence[object]]]:
    metadata, order = edition.metadata, edition.reading_order
    chapters = [(book.id, chapter.n, chapter) for book in order for chapter in edition.books[book]]
    marks = layer.chapters if (layer := edition.layers.get(MARKUP.name)) else {}
    return {
        "info": [*((key, getattr(metadata, key)) for key in FACTS), ("merkleRoot", edition.root)],
        "books": ((book.id, metadata.book_name(book), book.usfm, book.ordinal, n) for n, book in enumerate(order, 1)),
        "verses": ((book, n, *verse) for book, n, chapter in chapters for verse in chapter.verses.items()),
        "bridges": ((book, n, *bridge) for book, n, chapter in chapters for bridge in chapter.bridges.items()),
        "titles": ((book, n, chapter.title) for book, n, chapter in chapters if chapter.title),
        "headings": ((book, n, *heading) for book, n, chapter in chapters for heading in chapter.headings),
        "marks": ((book, n, *mark) for book, n, chapter in chapters for mark in marks.get(chapter.ref, ())),
        "pages": edition.pages.items(),
    }


def is_alike(ours: bytes, theirs: bytes) -> bool:
    """The schema is compared first, so no SQL of the other file's is run."""
    with (
        suppress(sqlite3.Error, UnicodeDecodeError, MemoryError),
        closing(sqlite3.connect(":memory:")) as own,
        closing(sqlite3.connect(":memory:")) as other,
    ):
        own.deserialize(ours)
        other.deserialize(theirs)
        queries = ["SELECT type, name, sql FROM sqlite_master", "PRAGMA integrity_check", "PRAGMA freelist_count"]
        tables = own.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        queries += [f"SELECT * FROM {table}" for (table,) in tables]
        return all(own.execute(query).fetchall() == other.execute(query).fetchall() for query in queries)
    return False
