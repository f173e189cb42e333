"""Reads the references in a table, such as one of cross references, and writes them as a layer stores them."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from generator.model import aliases
from generator.model.canon import ALL_BOOKS, BY_ID, MAX_NUMBER, ONE_CHAPTER
from generator.model.edition import Edition
from generator.model.schemes import places_of, schemes
from generator.protocol.references import source_names
from generator.protocol.tables import SourceNames

_CODES = {aliases.key(code): book.id for book in ALL_BOOKS for code in (book.id, book.usfm, book.osis)}
_END = re.compile(
    r"(?P<name>[1-4]?[\s.]*+[^\W\d][^\d]*+)?(?P<first>[0-9]{1,3})(?:\s*[:.]\s*(?P<second>[0-9]{1,3}))?[a-d]?\.?"
)
_NAME_THE_NUMBERING = ", or name the table's numbering with --numbering"
_FORMS = "Write one passage, such as Gen.1.1, Genesis 1:1-3 or Gen.1.31-Gen.2.3"


class _End(NamedTuple):
    book: str
    chapter: int
    verse: int | None


class BookNames:
    """An edition's own names for its books and its language's, and then the English names and the codes."""

    def __init__(self, edition: Edition | None = None) -> None:
        held = [book.id for book in edition.books] if edition else []
        self._own: SourceNames = source_names.table(edition.metadata, held) if edition else {"names": {}}

    def find(self, name: str) -> str | None:
        key, forms = aliases.key(name), (aliases.spelling(name), aliases.key(name))
        for form in forms:
            if form in self._own["names"] or form in self._own.get("ambiguous", {}):
                return self._own["names"].get(form)
        return _CODES.get(key) or aliases.typed().get(key)

    def book(self, name: str) -> str:
        if not (book := self.find(name)):
            raise ValueError(f"no one book is called {name.strip(' .')[:40]!r}. Write its full name or its OSIS code")
        return book


class PassageReader:
    """Each method raises ValueError, with the cause, for a cell that is not one passage."""

    def __init__(
        self,
        numbering: str,
        max_verses: int,
        names: BookNames | None = None,
        *,
        advice: str = _NAME_THE_NUMBERING,
        mostly_chapters: bool = False,
    ) -> None:
        """`advice` ends the message for a chapter that the numbering lacks.

        Where a table has `mostly_chapters`, Jude 1 is all of that letter, and not its first verse.
        """
        self._mostly_chapters = mostly_chapters
        self._book = cache((names or BookNames()).book)
        self.numbering, self._max_verses, self._advice = numbering, max_verses, advice
        self.whose = f"the numbering {numbering}"
        self.last_verses = {book: facts.last_verses for book, facts in schemes().get(numbering, {}).items()}
        # A table names each passage many times over.
        self.runs, self.verses = cache(self._runs), cache(self._verses)

    @classmethod
    def of_edition(cls, edition: Edition, max_verses: int) -> "PassageReader":
        """For references in an edition's own numbers."""
        reader = cls("", max_verses, BookNames(edition), advice="")
        reader.last_verses, reader.whose = dict(edition.last_verses), "this edition"
        return reader

    def is_one(self, cell: str) -> bool:
        try:
            return bool(self.runs(cell))
        except ValueError:
            return False

    def _verses(self, cell: str) -> list[str]:
        return [f"{book}.{chapter}.{verse}" for book, chapter, verse in places_of(self.runs(cell))]

    def _runs(self, cell: str) -> str:
        """A run of verses for each chapter that the passage touches, as in is.52.13-15,is.53.1-12."""
        opening, *closing = re.split(r"\s*[-‐‑–—−]\s*", cell.strip(), maxsplit=1)
        start = self._end(opening, cell, None)
        end = self._end(closing[0], cell, start) if closing else start
        first, last = 1 if start.verse is None else start.verse, self._last(end) if end.verse is None else end.verse
        if (BY_ID[end.book].ordinal, end.chapter, last) < (BY_ID[start.book].ordinal, start.chapter, first):
            raise ValueError(f"{cell[:60]!r} runs backwards")
        runs, count, at = [], 0, _End(start.book, start.chapter, first)
        while count <= self._max_verses:
            is_last = at[:2] == end[:2]
            stop = last if is_last else max(self._last(at), first)
            runs.append(f"{at.book}.{at.chapter}.{first}" + (f"-{stop}" if stop > first else ""))
            count += stop - first + 1
            if is_last and count <= self._max_verses:
                return ",".join(runs)
            at, first = at if is_last else self._next_chapter(at), 1
        raise ValueError(f"{cell[:60]!r} has over {self._max_verses:,} verses, which is too many for one passage")

    def _end(self, text: str, cell: str, start: _End | None) -> _End:
        found = _END.fullmatch(text[:200])
        if not found or not (book := self._book(found["name"]) if found["name"] else start and start.book):
            raise ValueError(f"{cell[:60]!r} is not a reference. {_FORMS}")
        first = int(found["first"])
        if found["second"]:
            end = _End(book, first, int(found["second"]))
        elif start and start.verse is not None and not found["name"]:
            end = _End(book, start.chapter, first)
        else:
            is_a_verse = book in ONE_CHAPTER and not (first == 1 and self._mostly_chapters)
            end = _End(book, 1, first) if is_a_verse else _End(book, first, None)
        self._last(end)
        if (end.verse or 0) > MAX_NUMBER:
            raise ValueError(f"{cell[:60]!r} has a verse past {MAX_NUMBER}")
        return end

    def _last(self, end: _End) -> int:
        """The last verse of its chapter."""
        if end.chapter not in self.last_verses.get(end.book, ()):
            raise ValueError(
                f"{BY_ID[end.book].name} has no chapter {end.chapter} in {self.whose}. Correct it{self._advice}"
            )
        return self.last_verses[end.book][end.chapter]

    def _next_chapter(self, end: _End) -> _End:
        if end.chapter + 1 in self.last_verses[end.book]:
            return _End(end.book, end.chapter + 1, 1)
        return _End(ALL_BOOKS[ALL_BOOKS.index(BY_ID[end.book]) + 1].id, 1, 1)


def each_in_full(cell: str) -> Iterator[str]:
    """Each passage of a list such as "John 1:1, 3; 2:5", with its book and chapter."""
    book = chapter = ""
    for separator, part in re.findall(r"([;,\n]?)\s*([^;,\n]*[^;,\s])", cell) or [("", cell)]:
        if named := re.match(r"[1-4]?[\s.]*[^\W\d]\D*", part):
            book = named[0]
        else:
            part = book + (chapter if separator == "," and not re.search("[:.]", part) else "") + part
            # After a comma, or after a verse, a number alone may be a verse or a chapter.
            if not re.search(r"\d[:.]\d", part) and (chapter or separator != ";" or not book):
                raise ValueError(f"{cell[:60]!r} is not clear. Give each passage its book, as in John 3; John 16")
        chapter = "".join(re.findall(r"\d+[:.](?=\d)", part)[-1:])
        yield part
