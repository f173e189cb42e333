"""Carries passages from a table's numbers into an edition's. edge/numbering/edition-map.js is the twin."""

from collections.abc import Mapping

from generator.model.canon import BY_ID
from generator.model.schemes import Place, places_of
from generator.protocol import counterparts, numbering_tables
from generator.protocol.edition_tables import BookNumbering
from generator.protocol.numbering import translate


class EditionMap:
    """Between the numbers of a table, such as a plan, and the verses of one edition."""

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
