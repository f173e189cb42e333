"""Paratext's six ways of numbering chapters and verses, and which of them each book of an edition follows."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

PATH = Path(__file__).with_name("schemes.tsv")

TITLES = {
    "eng": "the usual English",
    "org": "the Hebrew and Greek",
    "lxx": "the Septuagint's",
    "vul": "the Vulgate's",
    "rsc": "the Russian Protestant",
    "rso": "the Russian Orthodox",
}
"""Whose numbers each scheme has."""
NAMES = tuple(TITLES)
"""Where an edition fits several equally well, it follows the first."""

ORIGINAL = "org"
"""The numbering of the Hebrew and Greek texts. Every scheme says where its verses are in this one."""


class Place(NamedTuple):
    """A verse's number in some scheme. Verse 0 is a Psalm's title."""

    book: str
    chapter: int
    verse: int


EITHER_ORDER = (Place("mt", 23, 13), Place("ph", 1, 16))
"""The manuscripts differ on whether each of these verses or the next comes first, and no count of verses shows it."""


@dataclass(frozen=True)
class SchemeBook:
    last_verses: Mapping[int, int]
    """By chapter."""
    doubtful: tuple[int, ...]
    """The chapters for which the scheme does not say where every verse is in the original."""
    shifts: tuple[str, ...]
    """As schemes.tsv writes them. protocol/numbering.py reads them."""


class Fit(NamedTuple):
    scheme: str
    misfits: tuple[int, ...]
    """The book's chapters that end at another verse than the scheme's do, or that follow one which ends early."""


@cache
def schemes() -> dict[str, dict[str, SchemeBook]]:
    """By name, and then by book."""
    found: dict[str, dict[str, SchemeBook]] = {name: {} for name in NAMES}
    for line in PATH.read_text("utf-8").splitlines():
        if not line.startswith("#"):
            name, book, *columns = line.split("\t")
            lasts, doubtful, shifts = (column.removeprefix("-").split() for column in columns)
            found[name][book] = SchemeBook(dict(enumerate(map(int, lasts), 1)), (*map(int, doubtful),), (*shifts,))
    return found


def recognise(last_verses: Mapping[str, Mapping[int, int]], told: str = "") -> dict[str, Fit]:
    """Each book's scheme, from the last verse of each of its chapters.

    A book follows the scheme that the owner `told`, if that has the book. Otherwise it follows the one that most of its
    chapters fit and, of several, the one that suits the whole edition best.
    """
    fits = {book: {name: _fit(name, book, lasts) for name in NAMES} for book, lasts in last_verses.items()}
    preferred = sorted(NAMES, key=lambda name: sum(len(by_name[name].misfits) for by_name in fits.values()))
    chosen = {}
    for book, by_name in fits.items():
        possible = [name for name in preferred if book in schemes()[name]] or preferred
        best = min((by_name[name] for name in possible), key=lambda fit: len(fit.misfits))
        chosen[book] = _with_next_chapters(by_name[told] if told in possible else best, book, last_verses[book])
    return chosen


def _with_next_chapters(fit: Fit, book: str, last_verses: Mapping[int, int]) -> Fit:
    """A chapter's lost verses may open the next, as Jonah 1:17 does in Spanish, though that one's count is right."""
    usual = _usual_last_verses(fit.scheme, book)
    following = {n + 1 for n in fit.misfits if last_verses[n] < usual.get(n, 0) and n + 1 in last_verses}
    return fit._replace(misfits=tuple(sorted({*fit.misfits, *following})))


def _usual_last_verses(name: str, book: str) -> Mapping[int, int]:
    return schemes()[name][book].last_verses if book in schemes()[name] else {}


def _fit(name: str, book: str, last_verses: Mapping[int, int]) -> Fit:
    usual = _usual_last_verses(name, book)
    return Fit(name, tuple(chapter for chapter, last in last_verses.items() if usual.get(chapter) != last))


def places_of(passage: str) -> list[Place]:
    """The verses of a passage as a table writes it, such as is.52.13-15,is.53.1-12."""
    places = []
    for run in passage.split(","):
        book, chapter, numbers = run.split(".")
        first, _, last = numbers.partition("-")
        places += [Place(book, int(chapter), verse) for verse in range(int(first), int(last or first) + 1)]
    return places
