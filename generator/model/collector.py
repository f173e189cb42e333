"""Gathers verses in any order into chapters, and refuses what an edition cannot hold."""

import re
from dataclasses import dataclass, field
from itertools import count, repeat
from typing import NamedTuple

from generator.errors import InputError
from generator.model.canon import BY_ORDINAL, MAX_NUMBER, Book
from generator.model.edition import Chapter

MAX_TEXT = 20_000
"""Characters in a verse, title or heading. The longest verse of the KJV has 535."""

_MAX_WORDS = 1_000_000
"""Far more than any text that is accepted. Splitting a hostile one to its end would fill the memory."""

Place = tuple[str, int]
"""A file, and a line in it (0 when there is none to name)."""

_NOT_TEXT = re.compile("[\x00-\x1f\x7f\ud800-\udfff]")


def fold_spaces(text: str) -> str:
    """Make each run of white space, of whatever kind, one space. No hash depends on what a reader cannot see."""
    return " ".join(text.split(maxsplit=_MAX_WORDS))


def where(place: Place) -> str:
    file, line = place
    return f"{file}:{line}" if line else file


class RepeatedVerse(InputError):
    def __init__(self, ref: str, earlier: Place, place: Place) -> None:
        super().__init__(ref, earlier, place)
        self.ref, self.earlier, self.place = ref, earlier, place

    def __str__(self) -> str:
        file, line = self.earlier
        seen = f"on line {line}" if file == self.place[0] and line else f"in {where(self.earlier)}"
        return f"{where(self.place)}: {self.ref} appears twice (first {seen}). Remove one."


class _Heading(NamedTuple):
    before: int
    text: str
    place: Place


@dataclass
class _PartialChapter:
    verses: dict[int, str] = field(default_factory=dict)
    places: dict[int, Place] = field(default_factory=dict)
    bridges: dict[int, int] = field(default_factory=dict)
    title: str | None = None
    headings: list[_Heading] = field(default_factory=list)


class Collector:
    def __init__(self) -> None:
        self._chapters: dict[tuple[int, int], _PartialChapter] = {}

    def verse(self, place: Place, book: Book, chapter: int, first: int, last: int, text: str) -> None:
        """Add a verse, or a bridge from `first` to `last`. An empty one takes its number and leaves a gap."""
        partial = self._chapter(place, book, chapter)
        if not 1 <= first <= last <= MAX_NUMBER:
            span = first if first == last else f"{first}-{last}"
            raise InputError(
                f"{where(place)}: {book.id}.{chapter}.{span} is not possible: "
                f"verse numbers rise from 1 to at most {MAX_NUMBER}."
            )
        for n in range(first, last + 1):
            if earlier := partial.places.get(n):
                raise RepeatedVerse(f"{book.id}.{chapter}.{n}", earlier, place)
            partial.places[n] = place
        if text := _clean(place, text):
            partial.verses[first] = text
            if last > first:
                partial.bridges[first] = last

    def plain_verses(self, place: Place, book: Book, chapter: int, numbers: list[int], texts: list[str]) -> bool:
        """Add verses from lines in a row at once. If any needs a closer look, add none and say so."""
        partial, whole = self._chapter(place, book, chapter), f" {' '.join(texts)} "
        file, first_line = place
        places = dict(zip(numbers, zip(repeat(file), count(first_line)), strict=False))
        numbered = len(places) == len(numbers) and min(numbers) >= 1 and max(numbers) <= MAX_NUMBER
        tidy = "  " not in whole and whole.isprintable() and max(map(len, texts)) <= MAX_TEXT
        if not (numbered and tidy and partial.places.keys().isdisjoint(numbers)):
            return False
        partial.places.update(places)
        partial.verses.update(zip(numbers, texts, strict=True))
        return True

    def title(self, place: Place, book: Book, chapter: int, text: str) -> None:
        partial = self._chapter(place, book, chapter)
        if partial.title:
            raise InputError(f"{where(place)}: {book.id}.{chapter} has two titles. Join them, or remove one.")
        partial.title = _clean(place, text) or None

    def heading(self, place: Place, book: Book, chapter: int, before: int, text: str) -> None:
        if text := _clean(place, text):
            self._chapter(place, book, chapter).headings.append(_Heading(before, text, place))

    def first_verse(self, book: Book, chapter: int) -> int | None:
        return min(self._chapters.get((book.ordinal, chapter), _PartialChapter()).verses, default=None)

    def book_runs(self) -> list[tuple[Book, str]]:
        """The books in the order in which they were read, each with its file. One that comes back is listed again."""
        runs: list[tuple[Book, str]] = []
        for (ordinal, _), partial in self._chapters.items():
            if partial.verses and (not runs or runs[-1][0].ordinal != ordinal):
                runs.append((BY_ORDINAL[ordinal], next(iter(partial.places.values()))[0]))
        return runs

    def empty_verses(self) -> list[str]:
        return [
            f"{BY_ORDINAL[ordinal].id}.{n}.{verse}"
            for (ordinal, n), partial in sorted(self._chapters.items())
            for verse in sorted(partial.places)
            if verse not in partial.verses and not any(first < verse <= last for first, last in partial.bridges.items())
        ]

    def chapters(self) -> tuple[Chapter, ...]:
        done = []
        for (ordinal, n), partial in sorted(self._chapters.items()):
            book = BY_ORDINAL[ordinal]
            for before, _, place in partial.headings:
                if before not in partial.verses:
                    raise InputError(
                        f"{where(place)}: this heading stands before {book.id}.{n}.{before}, which has no text. "
                        "Move or remove it."
                    )
            if partial.verses:
                headings = tuple((h.before, h.text) for h in sorted(partial.headings, key=lambda h: h.before))
                verses, bridges = dict(sorted(partial.verses.items())), dict(sorted(partial.bridges.items()))
                done.append(Chapter(book, n, verses, partial.title, headings, bridges))
        return tuple(done)

    def _chapter(self, place: Place, book: Book, chapter: int) -> _PartialChapter:
        partial = self._chapters.get((book.ordinal, chapter))
        if partial is None:
            if not 1 <= chapter <= MAX_NUMBER:
                raise InputError(
                    f"{where(place)}: {book.id}.{chapter} is not possible: chapters run from 1 to at most {MAX_NUMBER}."
                )
            partial = self._chapters[book.ordinal, chapter] = _PartialChapter()
        return partial


def _clean(place: Place, text: str) -> str:
    if "  " in text or not text.isprintable():
        text = fold_spaces(text)
        if found := _NOT_TEXT.search(text):
            raise InputError(f"{where(place)}: the text holds the control character U+{ord(found[0]):04X}. Remove it.")
    if len(text) > MAX_TEXT:
        raise InputError(f"{where(place)}: {len(text):,} characters is too long for a verse (at most {MAX_TEXT:,}).")
    return text.strip()
