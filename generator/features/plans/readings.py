"""A day's readings: from what a publisher writes to what is stored, and from that to an edition's own numbers."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from generator.ingest.sheet_rows import with_plain_digits
from generator.ingest.table_passages import BookNames, PassageReader, each_in_full
from generator.model.canon import BY_ID
from generator.model.edition import Edition
from generator.model.schemes import Place, places_of, schemes
from generator.protocol import counterparts, numbering_tables
from generator.protocol.edition_map import EditionMap
from generator.protocol.edition_tables import BookNumbering
from generator.protocol.limits import LIMITS

# A day is one request for passages, and another edition's numbers may need a little more of each limit.
MAX_VERSES, MAX_CHAPTERS, _MAX_REF = LIMITS["passageVerses"] - 50, LIMITS["passageChapters"] - 2, 160
_MAX_CELL = 2000


class Shown(NamedTuple):
    """All three are empty where there is nothing to say."""

    ref: str
    display: str
    missing: str
    """The books of the readings that the edition lacks, by their English names."""


class InEdition:
    def __init__(self, numbering: Mapping[str, BookNumbering], scheme: str) -> None:
        """`numbering` is the edition's, and `scheme` the plan's."""
        self._numbering, self._map = numbering, EditionMap(scheme, numbering)

    def verses(self, reading: str) -> list[Place]:
        """A whole chapter has its title, and any verses at its end that the edition's scheme does not know of."""
        verses = set(self._map.verses_of(reading))
        for run in (run for run in reading.split(",") if re.search(r"\.0-", run)):
            for book, chapter, verse in self._map.verses_of(run)[-1:]:
                own, usual = self._numbering[book], schemes()[self._numbering[book]["scheme"]].get(book)
                if usual and verse == usual.last_verses.get(chapter):
                    further = range(verse + 1, counterparts.last_verse(own, chapter) + 1)
                    verses.update(counterparts.held((Place(book, chapter, n) for n in further), own))
        return sorted(verses, key=lambda verse: (BY_ID[verse.book].ordinal, verse))

    def shown(self, readings: Sequence[str]) -> Shown:
        names, missing = [], dict[str, None]()
        for reading in readings:
            verses = self.verses(reading)
            for book, in_book in groupby(verses, lambda verse: verse.book):
                names.append(counterparts.name(list(in_book), self._numbering[book]))
            if not verses:
                missing[BY_ID[reading.partition(".")[0]].name] = None
        display = re.sub(r"\bPsalms(?= \d+(?![\d-]))", "Psalm", "; ".join(display for _, display in names))
        return Shown(",".join(ref for ref, _ in names), display, "; ".join(missing))


class Readings:
    """Each method raises ValueError, with the cause and the fix."""

    def __init__(self, edition: Edition, scheme: str | None) -> None:
        """With no `scheme`, the numbers are those of most of the edition's books."""
        self.edition, self.names, self.numbering = edition, BookNames(edition), numbering_tables.of_edition(edition)
        self.scheme = scheme or Counter(each["scheme"] for each in self.numbering.values()).most_common(1)[0][0]
        self.in_edition = InEdition(self.numbering, self.scheme)
        self._passages = PassageReader(self.scheme, 50_000, self.names, mostly_chapters=True)
        self._books = schemes()[self.scheme]

    def of_cell(self, cell: str) -> list[str]:
        if len(cell) > _MAX_CELL:
            raise ValueError(f"this cell has over {_MAX_CELL:,} characters. Divide the day")
        cell = re.sub(r"\s(?:&|and)\s", ";", with_plain_digits(cell))
        listed = re.sub(r"[^;,\n]+", lambda part: self._with_chapters(part[0]), cell)
        return [self._one(each) for each in each_in_full(listed)]

    def is_a_passage(self, text: str) -> bool:
        return self._passages.is_one(text)

    def refuse_too_much(self, readings: Sequence[str]) -> None:
        chapters = {run.rpartition(".")[0] for reading in readings for run in reading.split(",")}
        verses = sum(place.verse > 0 for reading in readings for place in places_of(reading))
        if len(chapters) > MAX_CHAPTERS or verses > MAX_VERSES or len(self.in_edition.shown(readings).ref) > _MAX_REF:
            raise ValueError(
                f"a day has at most {MAX_VERSES} verses in {MAX_CHAPTERS} chapters, and about 15 readings. Divide it"
            )

    def _with_chapters(self, part: str) -> str:
        """A book's name alone is all of it."""
        book = None if re.search(r"[^\W\d]\D*\d", part) else self.names.find(part)
        if not book or book not in self._books:
            return part
        return f"{part} 1-{max(self._books[book].last_verses)}"

    def _one(self, written: str) -> str:
        runs = []
        for run in self._passages.runs(written).split(","):
            places = places_of(run)
            book, chapter, last = places[-1]
            usual, own = self._books[book].last_verses[chapter], self.edition.by_ref.get(f"{book}.{chapter}")
            if last > max(usual, own.last if own else 0):
                raise ValueError(f"{BY_ID[book].name} {chapter} has no verse {last} in the numbering {self.scheme}")
            runs.append(f"{book}.{chapter}.0-{last}" if places[0].verse <= 1 and last >= usual else run)
        return ",".join(runs)
