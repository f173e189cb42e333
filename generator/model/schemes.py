"""Paratext's six ways of numbering chapters and verses. recognition.py finds which an edition follows."""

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
    """As shifts.py writes them."""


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


def places_of(passage: str) -> list[Place]:
    """The verses of a passage as a table writes it, such as is.52.13-15,is.53.1-12."""
    places = []
    for run in passage.split(","):
        book, chapter, numbers = run.split(".")
        first, _, last = numbers.partition("-")
        places += [Place(book, int(chapter), verse) for verse in range(int(first), int(last or first) + 1)]
    return places
