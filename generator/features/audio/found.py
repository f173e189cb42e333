"""The recordings and timings that have been read so far."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from generator.errors import InputError
from generator.ingest.sheet_rows import with_plain_digits
from generator.model.audio import MAX_MILLISECONDS, MAX_READER
from generator.model.edition import Chapter

_TIME = re.compile(r"(?:(?:([0-9]{1,2}):)?([0-9]{1,4}):(?=[0-5][0-9]))?([0-9]{1,6}(?:[.,][0-9]+)?) ?s?")


@dataclass
class Recording:
    chapter: Chapter
    reader: str
    place: str
    """Where the input first names it."""
    location: str | Path = ""
    """A web address, or a file here."""
    starts: dict[int, tuple[int, str]] = field(default_factory=dict)
    """By verse, the millisecond at which it starts, and where the input says so."""

    def locate(self, location: str | Path) -> None:
        if self.location not in ("", location):
            raise ValueError(f"{self.place} has another recording of {self.chapter.ref}. Give each its own reader")
        self.location = location

    def time(self, verse: int, written: str, place: str) -> None:
        """A verse that the edition leaves out, or joins to the one before, has no start of its own."""
        if not 1 <= verse <= self.chapter.last:
            raise ValueError(f"{self.chapter.ref} has no verse {verse} in this edition. Correct the number")
        start = milliseconds(written)
        if verse in self.chapter.verses and self.starts.setdefault(verse, (start, place))[0] != start:
            raise ValueError(f"{self.starts[verse][1]} gives verse {verse} another start. Remove one")

    def refuse_faults(self) -> None:
        if not self.location:
            raise InputError(f"{self.place}: {self.chapter.ref} has no url for this reader. Add one.")
        latest = -1
        for verse, (start, place) in sorted(self.starts.items()):
            if start <= latest:
                raise InputError(f"{place}: verse {verse} starts no later than a verse before it. Correct the time.")
            latest = start


class Found:
    def __init__(self) -> None:
        self.recordings: dict[tuple[str, str], Recording] = {}
        self.passed_over: list[str] = []

    def recording(self, chapter: Chapter, reader: str, place: str) -> Recording:
        if len(reader) > MAX_READER:
            raise ValueError(f"a reader's name has at most {MAX_READER} characters. Shorten it")
        return self.recordings.setdefault((chapter.ref, reader.casefold()), Recording(chapter, reader, place))


def milliseconds(written: str) -> int:
    if found := _TIME.fullmatch(with_plain_digits(written)):
        hours, minutes, seconds = (float((part or "0").replace(",", ".")) for part in found.groups())
        if (total := round(1000 * (3600 * hours + 60 * minutes + seconds))) <= MAX_MILLISECONDS:
            return total
    raise ValueError(f"{written[:40]!r} is not a time. Write seconds, or minutes and seconds, as in 75.5 or 1:15.5")
