"""Numberings that no one scheme has. The counts of verses are from memory."""

import random

import pytest

from generator.model.schemes import NAMES, Place, schemes
from generator.protocol import counterparts, numbering_tables
from generator.protocol.numbering import translate
from tests.numbering.conftest import shaped


def like(scheme, book, **changed):
    """A book as a scheme has it, but for chapters given as c38=38."""
    lasts = dict(schemes()[scheme][book].last_verses) | {int(name[1:]): last for name, last in changed.items()}
    return {f"{book}.{n}": last for n, last in lasts.items() if last}


class Numbered:
    def __init__(self, lasts):
        self.edition = shaped(lasts)
        self.books = numbering_tables.of_edition(self.edition)
        self.schemes = {book: numbering_tables.scheme_of(book, facts) for book, facts in self.books.items()}

    def counterparts(self, verse, other):
        return [
            found
            for book, scheme in other.schemes.items()
            for place in translate([verse], self.schemes[verse.book], scheme)
            if place.book == book
            for found in counterparts.held([place], other.books[book])
        ]


def place(ref):
    book, chapter, verse = ref.split(".")
    return Place(book, int(chapter), int(verse))


SEGOND_JOB = like("eng", "jb", c38=38, c39=38, c40=28, c41=25)
# (the edition, an English verse, its place there). A ~ marks an approximate one.
CASES = [
    (SEGOND_JOB, "jb.39.1", "jb.39.4"),
    (SEGOND_JOB, "jb.38.39", "jb.39.1"),
    (SEGOND_JOB, "jb.41.1", "jb.40.20"),
    (SEGOND_JOB, "jb.41.34", "jb.41.25"),
    (like("eng", "nm", c29=39, c30=17), "nm.29.40", "nm.30.1"),
    (like("eng", "nm", c29=39, c30=17), "nm.17.1", "nm.17.1"),
    (like("org", "ec", c11=8, c12=16), "ec.12.1", "ec.12.3"),
    (like("org", "ec", c11=8, c12=16), "ec.5.1", "ec.4.17"),
    (like("org", "ho", c13=16, c14=9), "ho.14.1", "ho.14.1"),
    (like("org", "ho", c13=16, c14=9), "ho.1.10", "ho.2.1"),
    (like("eng", "ps", c51=21), "ps.51.1", "ps.51.3"),
    (like("eng", "mk", c9=51, c10=53), "mk.9.49", "mk.9.49"),
    (like("eng", "gn", c7=23, c8=23), "gn.8.1", "~gn.8.2"),
    (like("eng", "gn", c1=25, c2=31), "gn.2.1", "~gn.2.1"),
    (like("eng", "gn", c50=25), "gn.50.26", "~gn.50.25"),
    (like("eng", "jnh", c1=16), "jnh.2.1", "~jnh.2.1"),
    (like("eng", "1kg", c20=29, c21=43), "1kg.20.1", "1kg.21.1"),
    (like("eng", "dag"), "dn.3.24", "dag.3.91"),
    (like("eng", "dag"), "dn.6.1", "dag.6.1"),
    (like("lxx", "dag"), "dn.6.1", "dag.6.2"),
    (like("eng", "dag", c3=100, c4=34), "dn.4.4", "dag.4.1"),
    (like("eng", "dag", c2=48), "dn.2.1", "~dag.2.1"),
    (like("eng", "dn", c3=97), "dn.3.30", "dn.3.97"),
    (like("org", "dn", c3=97, c4=37), "dn.4.4", "dn.4.4"),
    (like("eng", "3jn", c1=14), "3jn.1.15", "3jn.1.14"),
]


@pytest.mark.parametrize(("lasts", "ref", "expected"), CASES, ids=[f"{case[1]}={case[2]}" for case in CASES])
def test_each_part_of_a_book_has_its_own_numbering(lasts, ref, expected):
    english, edition = Numbered(like("eng", place(ref).book)), Numbered(lasts)
    (found,) = english.counterparts(place(ref), edition)
    is_approximate = found.chapter in edition.books[found.book]["approximate"]
    assert (found, is_approximate) == (place(expected.lstrip("~")), expected.startswith("~"))


def test_two_greek_daniels_line_up_with_each_other():
    one, other = Numbered(like("lxx", "dag")), Numbered(like("eng", "dag", c3=100, c4=34))
    found = [one.counterparts(place(ref), other) for ref in ("dag.3.50", "dag.4.1", "dag.4.4", "dag.6.1")]
    assert found == [[place(ref)] for ref in ("dag.3.50", "dag.3.98", "dag.4.1", "dag.5.31")]


def test_there_and_back_returns_the_verse():
    rng = random.Random(29)
    for _ in range(60):
        book = rng.choice(["ex", "nm", "1kg", "jb", "pr", "jr", "dn", "ho", "jnh", "ml", "mk", "rm"])
        pair = []
        for scheme in rng.sample(NAMES, 2):
            lasts = like(scheme if book in schemes()[scheme] else "eng", book)
            pair.append(Numbered(lasts | {ref: lasts[ref] + rng.randint(-2, 2) for ref in rng.sample([*lasts], 2)}))
        one, other = pair
        for verse in rng.sample([place(ref) for ref, _ in one.edition.verses()], 40):
            assert all(verse in other.counterparts(found, one) for found in one.counterparts(verse, other)), verse
