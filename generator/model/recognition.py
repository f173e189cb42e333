"""Finds how each book of an edition is numbered, from the last verse of each of its chapters.

A book follows one scheme. Where it departs from that, each of these overrules those before it: another scheme that
fits the part, a chapter's end that has moved, a row of traditions.tsv, and what the publisher has stated.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from generator.model import shifts
from generator.model.schemes import NAMES, ORIGINAL, Place, SchemeBook, schemes
from generator.model.shifts import Moves

TRADITIONS = Path(__file__).with_name("traditions.tsv")

LastVerses = Mapping[int, int]
"""By chapter."""

_COMMONEST = ("eng", ORIGINAL)
_MAX_RECUT_CHAPTERS = 4
_UNKNOWN_BOOK = SchemeBook({}, (), ())


class Fit(NamedTuple):
    scheme: str
    approximate: tuple[int, ...]
    """The chapters whose verses may not line up with another edition's."""
    shifts: tuple[str, ...] | None = None
    """All of the book's, if they are not its scheme's."""


class _Tradition(NamedTuple):
    signs: list[str]
    doubtful: set[int]
    shifts: list[str]


@dataclass
class _Book:
    """A book's numbering, while it is worked out."""

    id: str
    lasts: LastVerses
    usual: SchemeBook
    """As its scheme has it."""
    unexplained: set[int]
    """The chapters that end at another verse than the scheme's do, for no reason that is known."""
    doubtful: set[int]
    moves: Moves = field(default_factory=dict)

    def restate(self, chapters: set[int], moves: Moves, doubtful: set[int]) -> None:
        self.moves |= moves
        self.unexplained -= chapters
        self.doubtful = (self.doubtful - chapters) | doubtful

    def verses(self, lasts: LastVerses, chapters: range) -> list[Place]:
        return [Place(self.id, n, verse) for n in chapters for verse in range(1, lasts.get(n, 0) + 1)]


def recognise(last_verses: Mapping[str, LastVerses], told: str, stated: Moves) -> dict[str, Fit]:
    """By book. `told` is the scheme that the owner named, if any, and `stated` is from the numbering layer."""
    misfits = {book: {name: _misfits(name, book, lasts) for name in NAMES} for book, lasts in last_verses.items()}
    preferred = sorted(NAMES, key=lambda name: sum(len(by_name[name]) for by_name in misfits.values()))
    signs = {f"{book}.{n}={last}" for book, lasts in last_verses.items() for n, last in lasts.items()}
    fits = {}
    for name, lasts in last_verses.items():
        possible = [each for each in preferred if name in schemes()[each]] or preferred
        scheme = told if told in possible else min(possible, key=lambda each: len(misfits[name][each]))
        usual = _usual(scheme, name)
        book = _Book(name, lasts, usual, misfits[name][scheme], set(usual.doubtful))
        rows = [
            row for row in _traditions().get(name, ()) if all(each in signs or each == scheme for each in row.signs)
        ]
        own = {verse: originals for verse, originals in stated.items() if verse.book == name}
        is_plain = not (book.unexplained or book.doubtful or rows or own)
        fits[name] = Fit(scheme, ()) if is_plain else _fit(book, scheme, possible, rows, own)
    return fits


def _usual(scheme: str, book: str) -> SchemeBook:
    return schemes()[scheme].get(book, _UNKNOWN_BOOK)


def _misfits(scheme: str, book: str, lasts: LastVerses) -> set[int]:
    usual = _usual(scheme, book).last_verses
    return {chapter for chapter, last in lasts.items() if usual.get(chapter) != last}


@cache
def _traditions() -> dict[str, list[_Tradition]]:
    """By book."""
    found: dict[str, list[_Tradition]] = {}
    for line in TRADITIONS.read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            book, *columns = line.split("\t")
            signs, doubtful, written = (column.removeprefix("-").split() for column in columns)
            found.setdefault(book, []).append(_Tradition(signs, set(map(int, doubtful)), written))
    return found


def _fit(book: _Book, scheme: str, others: list[str], traditions: list[_Tradition], stated: Moves) -> Fit:
    usual_moves = shifts.read(book.id, book.usual.shifts)
    book.moves = dict(usual_moves)
    for other in sorted(others, key=lambda name: name not in _COMMONEST):
        _borrow_parts(book, other)
    _follow_moved_ends(book)
    for row in traditions:
        moves = shifts.read(book.id, row.shifts)
        # A row is sure of the chapters that it shifts, so long as they end where it or the scheme expects.
        expected = {n for n, last in book.lasts.items() if f"{book.id}.{n}={last}" in row.signs}
        book.restate({verse.chapter for verse in moves} - (book.unexplained - expected), moves, row.doubtful)
    # A chapter's lost verses may open the next, as Jonah 1:17 does in Spanish, though that one's count is right.
    book.doubtful |= {n + 1 for n in book.unexplained if book.lasts[n] < book.usual.last_verses.get(n, 0)}
    book.restate({verse.chapter for verse in stated}, stated, set())
    # A verse that keeps a number to which another is shifted must say so, or nothing would lead back to it.
    taken = {original for originals in book.moves.values() for original in originals if original.book == book.id}
    book.moves |= {
        verse: [verse] for verse in taken - book.moves.keys() if 0 < verse.verse <= book.lasts.get(verse.chapter, 0)
    }
    approximate = tuple(sorted((book.unexplained | book.doubtful) & book.lasts.keys()))
    return Fit(scheme, approximate, None if book.moves == usual_moves else tuple(shifts.written(book.moves)))


def _borrow_parts(book: _Book, scheme: str) -> None:
    """The French have the English numbers in Numbers 16 and 17, and the Hebrew ones in 29 and 30."""
    if not book.unexplained:
        return
    other, misfits = _usual(scheme, book.id), _misfits(scheme, book.id, book.lasts)
    moves = shifts.read(book.id, other.shifts)
    for part in _parts(book, moves):
        if part & book.unexplained and not part & misfits:
            # One chapter's count can fit by chance, unless the scheme is one that most editions draw on.
            is_sure = scheme in _COMMONEST or len(part & book.lasts.keys()) > 1
            book.moves = {verse: originals for verse, originals in book.moves.items() if verse.chapter not in part}
            borrowed = {verse: originals for verse, originals in moves.items() if verse.chapter in part}
            book.restate(part, borrowed, part & set(other.doubtful) if is_sure else part)


def _parts(book: _Book, other: Moves) -> list[set[int]]:
    """The smallest groups of chapters such that neither numbering moves a verse from one group to another."""
    parts = [{n} for n in book.lasts]
    links = {
        (verse.chapter, original.chapter)
        for moves in (book.moves, other)
        for verse in moves
        for original in moves[verse]
        if original.book == book.id and original.chapter != verse.chapter
    }
    for link in map(set, sorted(links)):
        parts = [part for part in parts if not part & link] + [link.union(*(part for part in parts if part & link))]
    return parts


def _follow_moved_ends(book: _Book) -> None:
    """Segond's Job 38 to 41 have the usual 129 verses, cut into chapters at other places."""
    for chapters, least_move in list(_recut_runs(book)):
        pairs = zip(book.verses(book.lasts, chapters), book.verses(book.usual.last_verses, chapters), strict=True)
        moves = {own: book.moves.get(usual, [usual]) for own, usual in pairs}
        book.moves = {verse: each for verse, each in book.moves.items() if verse.chapter not in chapters}
        # A move by one may instead be two verses joined here, and one divided there.
        doubtful = set(chapters) if least_move == 1 or book.doubtful & set(chapters) else set()
        book.restate(set(chapters), {own: each for own, each in moves.items() if each != [own]}, doubtful)


def _recut_runs(book: _Book) -> Iterator[tuple[range, int]]:
    """Chapters in a row that together have the usual count, and the least by which an end among them has moved."""
    usual, done = book.usual.last_verses, 0
    for first in sorted(book.unexplained) if book.id != "ps" else ():
        run = []
        for n in range(first, first + _MAX_RECUT_CHAPTERS):
            if first <= done or n not in usual or n not in book.lasts:
                break
            if book.lasts[n] != usual[n] and n not in book.unexplained:
                break
            run.append(n)
            *moved, total = accumulate(book.lasts[each] - usual[each] for each in run)
            if not total:
                # Chapters that have only changed places would pass that test too.
                if sorted(book.lasts[each] for each in run) != sorted(usual[each] for each in run):
                    yield range(first, n + 1), min(map(abs, moved))
                done = n
