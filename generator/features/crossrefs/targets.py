"""Carries cross references from their table's numbers into an edition's. targets.js is the twin."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import NamedTuple

from generator.features.crossrefs import counterparts
from generator.model.canon import BY_ID
from generator.model.schemes import Place, places_of
from generator.protocol import numbering_tables
from generator.protocol.edition_tables import BookNumbering
from generator.protocol.numbering import translate


class Target(NamedTuple):
    verses: tuple[Place, ...]
    """In the edition's numbers, and in canon order."""
    votes: int


def voted_passages(targets: str) -> list[tuple[str, int]]:
    """Each passage with its votes, from a table's cell such as `hb.11.3=264 jn.1.1-3=9`."""
    return [(passage, int(votes)) for passage, votes in (entry.split("=") for entry in targets.split(" "))]


class EditionMap:
    """Between the numbers of a table of cross references and the verses of one edition."""

    def __init__(self, table_scheme: str, numbering: Mapping[str, BookNumbering]) -> None:
        """`numbering` is the edition's, by book."""
        self._table_scheme, self._numbering = numbering_tables.shifts()[table_scheme], numbering
        self._book_schemes = {book: numbering_tables.scheme_of(book, facts) for book, facts in numbering.items()}
        # A book that the edition lacks may be within another, as the Vulgate has Susanna in Daniel.
        self._of_other_books = {book: scheme.get(book, []) for book, scheme in self._book_schemes.items()}
        self._held: dict[Place, list[Place]] = {}

    def in_edition(self, place: Place) -> list[Place]:
        """The edition's verses that have the words of one of the table's numbers. There may be none."""
        if place not in self._held:
            scheme = self._book_schemes.get(place.book, self._of_other_books)
            self._held[place] = [
                verse
                for number in translate([place], self._table_scheme, scheme)
                if number.book in self._book_schemes
                for verse in counterparts.held([number], self._numbering[number.book])
            ]
        return self._held[place]

    def verses_of(self, passage: str) -> tuple[Place, ...]:
        """As much of a passage as the edition has."""
        verses = {verse for place in places_of(passage) for verse in self.in_edition(place)}
        return tuple(sorted(verses, key=lambda verse: (BY_ID[verse.book].ordinal, verse)))

    def targets(self, rows: Iterable[str]) -> list[Target]:
        """The most votes first, and then in the table's order. Of two that are one here, the first is kept."""
        voted = [entry for row in rows for entry in voted_passages(row)]
        votes_by_verses: dict[tuple[Place, ...], int] = {}
        for passage, votes in sorted(voted, key=lambda entry: -entry[1]):
            votes_by_verses.setdefault(self.verses_of(passage), votes)
        return [Target(verses, votes) for verses, votes in votes_by_verses.items() if verses]

    def name(self, verses: Iterable[Place]) -> tuple[str, str]:
        """The canonical passage and its display."""
        names = [
            counterparts.name(list(in_book), self._numbering[book], as_chapters=False)
            for book, in_book in groupby(verses, lambda verse: verse.book)
        ]
        return ",".join(ref for ref, _ in names), "; ".join(display for _, display in names)
