"""What the readers have found so far: text, metadata, and whatever was left out."""

import re
from collections.abc import Mapping

from generator.errors import InputError
from generator.scripture import aliases
from generator.scripture.canon import BOOKS, BY_ID, Book
from generator.scripture.collector import Collector, Place, fold_spaces, where
from generator.scripture.edition import FACTS, Edition

_NUMBER = re.compile(r"\s*(\d{1,9})(?:[.,]0+)?\s*")
_SPAN = re.compile(r"(\d{1,9})(?:\.0+|([a-z]))?(?:\s*([-–—,])\s*(\d{1,9})[a-z]?)?", re.IGNORECASE)


class Intake:
    def __init__(self, book_names: Mapping[str, str]) -> None:
        self.collector = Collector()
        self.metadata: dict[str, str] = {}
        self.book_names: dict[str, str] = {}
        self.outside: dict[str, None] = {}
        """Books beyond the 66."""
        self.unplaced: list[str] = []
        """Where text stood in no verse."""
        self.passed_over: list[str] = []
        self.formats: dict[str, None] = {}
        self.signatures: tuple[str, str | bytes] | None = None
        """(the file's name, their JSON), if an export or a source's folder came with any."""
        self._books: dict[str, Book | None] = {}
        self._own = {aliases.key(name): book for book, name in book_names.items()}

    def describe(self, key: str, value: str) -> None:
        """The first file to say something about the text is believed."""
        if (value := fold_spaces(value)) not in ("", "und", "unspecified"):
            self.metadata.setdefault(key, value)

    def book(self, place: Place, name: str) -> Book | None:
        """The book with this name or ordinal, or None for one beyond the 66. A name that is neither is refused."""
        if name not in self._books:
            ordinal, key = _NUMBER.fullmatch(name), aliases.key(name)
            if ordinal and 1 <= int(ordinal[1]) <= len(BOOKS):
                self._books[name] = BOOKS[int(ordinal[1]) - 1]
            elif book := self._own.get(key) or aliases.table().get(key):
                self._books[name] = BY_ID[book]
            elif (ordinal and int(ordinal[1])) or aliases.is_outside(name):
                self._books[name] = self.outside[name] = None
            else:
                raise InputError(
                    f"{where(place)}: {name[:40]!r} is not a book that harness knows. If it is this text's name for "
                    f"one, say which, as in --book-name 'jn={name[:40]}'."
                )
        return self._books[name]

    def verse(self, place: Place, book_name: str, chapter: str, verse: str, text: str) -> None:
        """Add a verse from a format that has a row for each."""
        if book := self.book(place, book_name):
            first, last, _ = span(place, verse)
            self.collector.verse(place, book, number(place, chapter), first, last, text)

    def edition(self, place: Place, edition: Edition) -> None:
        for key in FACTS:
            self.describe(key, getattr(edition.metadata, key))
        self.book_names |= edition.metadata.book_names
        for chapter in edition.chapters:
            for n, text in chapter.verses.items():
                self.collector.verse(place, chapter.book, chapter.n, n, chapter.bridges.get(n, n), text)
            for before, text in chapter.headings:
                self.collector.heading(place, chapter.book, chapter.n, before, text)
            if chapter.title:
                self.collector.title(place, chapter.book, chapter.n, chapter.title)


def number(place: Place, text: str) -> int:
    if found := _NUMBER.fullmatch(text):
        return int(found[1])
    raise InputError(f"{where(place)}: {text[:40]!r} is not a chapter number.")


def span(place: Place, text: str) -> tuple[int, int, str]:
    """`4`, `4b` or `4-5` as (first, last, the letter of the first's part)."""
    found = _SPAN.fullmatch(text.replace("\u200f", "").strip())
    if not found or (found[3] == "," and int(found[4]) != int(found[1]) + 1):
        raise InputError(f"{where(place)}: {text[:40]!r} is not a verse number, such as 4 or 4-5.")
    return int(found[1]), int(found[4] or found[1]), (found[2] or "").lower()
