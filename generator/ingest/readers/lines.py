"""Plain text with a verse a line. Its reference is at its start, under a book's heading, or in a vref.txt."""

import re
from pathlib import PurePath

from generator.errors import InputError
from generator.ingest import identity, limits
from generator.ingest.inputs import File
from generator.ingest.intake import DIRECTION_MARKS, Intake, without_direction_marks
from generator.ingest.readers import rows
from generator.ingest.readers.verse_rows import REF, VERSE_ID, VerseRows
from generator.model.canon import BY_USFM
from generator.model.spreadsheet import first_lines

VREF = "vref.txt"

_WITH_BOOK = re.compile(REF + r"(?:\s*\||:?\s|$)(?P<text>.*)")
_WITH_ID = re.compile(VERSE_ID + r"(?:\s*\||\s|$)(?P<text>.*)")
_MARKS = f"[{DIRECTION_MARKS}]*"
_TO_THE_VERSES_NUMBER = re.compile(rf"^.{{0,50}}?\d{_MARKS}:{_MARKS}[\d–-]+{_MARKS}")
_UNDER_HEADING = re.compile(
    r"\s*(?:\*\*)?(?P<bracket>[\[{(])?(?P<chapter>\d{1,3}):(?P<verse>\d{1,3}(?:[-–]\d{1,3}|[a-f])?)"
    r"(?(bracket)[\]})](?:\*\*)?|(?:\*\*)?(?!\S))(?P<text>.*)"
)
_CHAPTER_HEADING = re.compile(r"(?:chapter|psalm) \d+\.?|", re.IGNORECASE)
_VREF_LINE = re.compile(r"\s*(?P<book>[A-Z0-9]{3}) (?P<chapter>\d{1,3}):(?P<verse>\d{1,3})\s*")


def recognise(text: str) -> bool:
    return any(map(_cells, first_lines(text)))


def _cells(line: str) -> dict[str, str] | None:
    """Of a line that starts with its reference."""
    if not line.isascii():
        line = _TO_THE_VERSES_NUMBER.sub(lambda reference: without_direction_marks(reference[0]), line)
    row = _WITH_BOOK.match(line) or _WITH_ID.match(line)
    return row.groupdict() if row else None


def has_headings(text: str) -> bool:
    """A bare `1:1` might start a line of any text, so it counts only after a book's name."""
    named = False
    for line in first_lines(text):
        if row := _UNDER_HEADING.match(line):
            return named or bool(row["bracket"])
        if _cells(line):
            break
        named = named or line.startswith("#") or identity.is_listed(line[:80])
    return False


def read(name: str, text: str, found: Intake) -> None:
    verses, started = VerseRows(found), False
    for number, line in enumerate(text.split("\n"), 1):
        if cells := _cells(line):
            verses.add_cells((name, number), cells)
            started = True
        elif line.lstrip().startswith("#"):
            rows.check_comment((name, number), line, found, holds_verse=recognise(line.lstrip("# ")))
        elif line.strip():
            if started:
                raise _no_reference(name, number, line, "John 3:16")
            verses.pass_over((name, number), line)
    verses.close()


def read_headed(name: str, text: str, found: Intake) -> None:
    """Lines such as `[1:1] In the beginning`. Their book is named by the heading above them, or else by the file."""
    verses, heading, started = VerseRows(found), (name, 0, ""), False
    stem = PurePath(name).stem.partition(" - ")[0]
    if not found.books_found.is_known(stem):
        stem = re.sub(r"^\d+[\s._-]+", "", stem)  # As in "1 Genesis - King James Version.txt".
    for number, line in enumerate(text.split("\n"), 1):
        if row := _UNDER_HEADING.match(line):
            book = found.book(heading[:2], heading[2] or stem)
            verses.add((name, number), book, row["chapter"], row["verse"], row["text"])
            started = True
        elif not _CHAPTER_HEADING.fullmatch(title := line.strip(" \t#*=-")):
            if line.startswith("#") and _UNDER_HEADING.match(title):
                rows.check_comment((name, number), line, found, holds_verse=True)
            elif line.startswith("#") or found.books_found.is_known(title[:80]):
                found.remark(title)
                heading = (name, number, title)
            elif started:
                raise _no_reference(name, number, line, "[3:16]")
            else:
                verses.pass_over((name, number), line)
    verses.close()


def is_vref(file: File) -> bool:
    return file.path.name.lower().endswith(VREF)


def is_bare(file: File, text: str, vref: File, *, recognised: bool) -> bool:
    """A folder may also hold a README, and a verse may start with what looks like JSON or XML."""
    as_long = _line_count(text) == _line_count(vref.text("utf-8"))
    return (file.named and not recognised) or (as_long and file.path.suffix.lower() == ".txt" and not recognise(text))


def _line_count(text: str) -> int:
    return text.count("\n") + (not text.endswith("\n"))


def read_bare(name: str, text: str, vref: File, found: Intake) -> None:
    """Each line is the verse that the same line of vref.txt names, and an empty line is a verse that is not there."""
    listing, verses = vref.text("utf-8").rstrip(), VerseRows(found)
    limits.check(vref.name, _line_count(listing), limits.VERSES)
    references = listing.split("\n")
    if (used := _line_count(text.rstrip())) > len(references):
        raise InputError(
            f"{name}: it has {used:,} lines, but {vref.name} has only {len(references):,} references. "
            f"Give the {VREF} that came with this text."
        )
    if (count := _line_count(text)) < len(references):
        found.doubt(
            f"with fewer lines than {VREF}, so its verses may be misplaced",
            f"{name} ({count:,} of {len(references):,})",
        )
    for number, (reference, line) in enumerate(zip(references, text.split("\n"), strict=False), 1):
        if not (ref := _VREF_LINE.fullmatch(reference)):
            raise InputError(f"{vref.name}:{number}: {reference[:40]!r} is not a reference such as GEN 1:1.")
        if line.strip():
            book = found.keep(BY_USFM.get(ref["book"]), ref["book"])
            verses.add((name, number), book, ref["chapter"], ref["verse"], line)
    verses.close()


def _no_reference(name: str, number: int, line: str, example: str) -> InputError:
    return InputError(
        f"{name}:{number}: {line[:40]!r} does not start with a reference. Keep each verse on one line, "
        f"as in '{example} For God so loved'."
    )
