"""The order in which a text's files say that its books are read."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby

import orjson

from generator.errors import InputError
from generator.ingest.inputs import File
from generator.ingest.readers import metadata_files
from generator.model import aliases
from generator.model.canon import BOOKS, BY_ID, BY_USFM, Book
from generator.model.collector import Collector

_DBL_CONTENT = re.compile(rb'<(?:content\s[^<>]{0,300}\brole|book\s+code)="(\w{3})"')
# The number ends before a book's code, as in 091SA.usfm, or at a separator, as in 10-1SA.usfm.
_FILE_NUMBER = re.compile(rf"(\d{{2,3}}?)(?:[-_. ]|{'|'.join(BY_USFM)})", re.IGNORECASE)
_OPENINGS = (BOOKS[:5], BOOKS[39:43])
"""The Law and the Gospels."""


def stated(files: Sequence[File], collector: Collector) -> tuple[str, ...]:
    """Book ids in the first of these that is a reading order: an index's list, or the order of the text itself."""
    runs = collector.book_runs()
    held = {book for book, _ in runs}
    for listed in (*_indexes(files), _by_files(files, runs)):
        order = [book for book in listed if book in held]
        if len(order) == len(set(order)) == len(held) and _is_a_reading_order(order):
            return tuple(book.id for book in order)
    return ()


def _indexes(files: Sequence[File]) -> Iterator[list[Book]]:
    """The contents in the Digital Bible Library's metadata.xml, and a books.json that is a list of names."""
    for file in files:
        name = file.path.name.lower() if len(file.content) <= metadata_files.MAX_BYTES else ""
        if name == "metadata.xml":
            codes = _DBL_CONTENT.findall(re.split(rb"<publications|<contents", file.content)[-1])
            yield [BY_USFM[code] for code in dict.fromkeys(map(bytes.decode, codes)) if code in BY_USFM]
        elif name == "books.json":
            with suppress(InputError, ValueError, TypeError):
                ids = [aliases.all_table().get(aliases.key(each)) for each in orjson.loads(file.text("utf-8"))]
                yield [BY_ID[book] for book in ids if book]


def _by_files(files: Sequence[File], runs: Sequence[tuple[Book, str]]) -> list[Book]:
    """Each file's books in turn. Files go by the numbers that start their names, or else by the canon."""
    longest_first = sorted(files, key=lambda file: -len(file.name))
    books_in: dict[str, list[Book]] = {}
    for book, place in runs:
        name = next((file.path.name for file in longest_first if place.startswith(file.name)), "")
        books_in.setdefault(name, []).append(book)
    numbers = {name: int(found[1]) for name in books_in if (found := _FILE_NUMBER.match(name))}
    if len(set(numbers.values())) < len(books_in):
        numbers = {name: min(book.ordinal for book in books) for name, books in books_in.items()}
    return [book for name in sorted(books_in, key=numbers.__getitem__) for book in books_in[name]]


def _is_a_reading_order(books: list[Book]) -> bool:
    """Sorted or shuffled rows state no order. A real one has the Testaments in turn, opened by the Law and Gospels."""
    testaments = [each for each, _ in groupby(book.testament for book in books if book.testament != "DC")]
    if testaments not in ([], ["OT"], ["NT"], ["OT", "NT"]):
        return False
    law, gospels = ([book for book in opening if book in books] for opening in _OPENINGS)
    new = [book for book in books if book.testament == "NT"]
    return books[: len(law)] == law and set(new[: len(gospels)]) == set(gospels)
