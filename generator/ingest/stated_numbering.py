"""Gathers what a publisher says of their edition's numbering, as the rows of the numbering layer."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from generator.errors import InputError
from generator.ingest import limits
from generator.ingest.inputs import File
from generator.model import shifts
from generator.model.canon import BY_USFM
from generator.model.edition import Edition
from generator.model.naming import counted, some_places
from generator.model.schemes import ORIGINAL, Place, schemes
from generator.model.site_layers import DEFAULT_NUMBERING, Findings
from generator.model.stated_numbers import StatedNumber
from generator.protocol import numbering_tables
from generator.protocol.numbering import to_original, translate

_RANGE = r"(\w{3})\s+(\d{1,3})[:.](\d{1,3})[a-z]?(?:\s*-\s*(\d{1,3})[a-z]?)?"
_MAPPING = re.compile(rf"&?{_RANGE}\s*=\s*{_RANGE}", re.ASCII | re.IGNORECASE)
_COUNTS_OR_GAPS = re.compile(r"[-*]?\w{3}\s+\d+[:.]\d[^=]*")


@dataclass
class Statements:
    edition: Edition
    pairs: set[tuple[Place, Place]] = field(default_factory=set)
    """A verse of the edition, and one in the original numbering."""
    left_out: dict[str, None] = field(default_factory=dict)

    def add(self, pairs: Iterable[tuple[Place, Place]]) -> None:
        for own, original in pairs:
            chapter = self.edition.by_ref.get(f"{own.book}.{own.chapter}")
            if chapter and chapter.text_at(own.verse) is not None and original.book in _books_for(own.book):
                self.pairs.add((own, original))
            elif own.verse:
                self.left_out[".".join(map(str, own))] = None

    def rows(self) -> dict[str, list[StatedNumber]]:
        rows: dict[str, list[StatedNumber]] = {}
        for own, original in sorted(self.pairs):
            run = "" if original == shifts.spare(own) else ".".join(map(str, original))
            rows.setdefault(f"{own.book}.{own.chapter}", []).append(StatedNumber(own.verse, run))
        return rows

    def findings(self, file: str) -> Findings:
        placed = counted(len({own for own, _ in self.pairs}), "verses")
        found = [("numbering", f"{file} places {placed} of {self.edition.metadata.name}")]
        if unmatched := self._unmatched():
            found.append(("warning", f"no verse of it now answers to the English {some_places(unmatched)}"))
        if self.left_out:
            cause = "that the text lacks, or that it puts in a book which no numbering joins to theirs"
            found.append(("left out", f"its verses {cause}: {some_places(list(self.left_out))}"))
        return found

    def _unmatched(self) -> list[str]:
        """The verses that the stated ones stood for until now, and that none has taken over, as after half a swap."""
        before = numbering_tables.of_edition(replace(self.edition, layers={}))
        given_up = {
            original
            for own, stated in self.pairs
            if stated != shifts.spare(own)
            for original in to_original(own, numbering_tables.scheme_of(own.book, before[own.book]))
        }
        usual = numbering_tables.shifts()
        lost = translate(given_up - {original for _, original in self.pairs}, usual[ORIGINAL], usual[DEFAULT_NUMBERING])
        english = schemes()[DEFAULT_NUMBERING]
        return [
            f"{book}.{chapter}.{verse}"
            for book, chapter, verse in lost
            if book in english and 0 < verse <= english[book].last_verses.get(chapter, 0)
        ]


@cache
def _books_for(book: str) -> set[str]:
    """A resolver looks for a verse only in the books to which some scheme moves any."""
    return {book, *(shift["toBook"] for each in numbering_tables.shifts().values() for shift in each.get(book, ()))}


def is_a_projects(file: File) -> bool:
    return file.path.name.lower() == "custom.vrs"


def read_vrs(file: File, found: Statements) -> None:
    """Paratext's lines, such as EXO 20:13 = EXO 20:14. Its others list chapters' ends and gaps, as the text does."""
    # Only a comment can have more than ASCII, so any encoding that takes every byte will do.
    lines = file.text("iso-8859-15").split("\n")
    limits.check(file.name, len(lines), limits.SHEET_ROWS)
    original_scheme = numbering_tables.shifts()[ORIGINAL]
    for number, whole in enumerate(lines, 1):
        # Paratext hides its newer kinds of line from older programs behind #!.
        line = whole.strip().removeprefix("#!").partition("#")[0].strip()
        if mapping := _MAPPING.fullmatch(line):
            own, originals = _verses(mapping.groups()[:4]), _verses(mapping.groups()[4:])
            found.left_out |= {} if originals else dict.fromkeys(".".join(map(str, verse)) for verse in own)
            found.add(
                (verse, onward)
                for verse, original in shifts.pair_up(own, originals)
                for onward in to_original(original, original_scheme) or [original]
            )
        elif line and not _COUNTS_OR_GAPS.fullmatch(line):
            raise InputError(
                f"{file.name}:{number}: {line[:60]!r} cannot be read. Write it as EXO 20:13-14 = EXO 20:14-15, with "
                "each side in one chapter. Nothing was changed."
            )


def _verses(side: Sequence[str]) -> list[Place]:
    """Empty for a book that has no id here."""
    code, chapter, first, last = side
    book = BY_USFM.get(code.upper())
    return [Place(book.id, int(chapter), n) for n in range(int(first), int(last or first) + 1)] if book else []
