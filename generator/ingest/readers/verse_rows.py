"""Takes verses from the formats that have a row for each, where a row may be a part, a bridge or a placeholder."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from generator.errors import InputError
from generator.ingest import intake, limits
from generator.ingest.intake import Intake, VerseNumbers
from generator.model import aliases
from generator.model.canon import Book
from generator.model.collector import Place, where

Columns = dict[str, int]
"""The position of each column that is used, by what it holds."""

REF = (
    r"\s*(?P<book>S3Y(?=\W)|PS2(?=[\s.]\d+[:.])|(?:\d(?:st|nd|rd|th)?[\s.]{0,3})?[^\W\d_][^\d\t|,;\"]{0,40}?)[\s._]{0,9}"
    r"(?P<chapter>\d{1,9})\s*[:.]\s*(?P<verse>\d{1,9}(?:[-–]\d{1,9}|[a-f](?!\w))?)"
)
REF_CELL = re.compile(REF + r"\s*")
VERSE_ID = r"\s*(?P<id>0?(?P<book>0?[1-9]|[1-6]\d)(?P<chapter>[01]\d\d)(?P<verse>[01]\d\d))"
"""In this common scheme, John 3:16 is 43003016."""
ID_CELL = re.compile(VERSE_ID + r"\s*")
_LOOSE_REF = re.compile(
    r"\W*+(?P<book>(?:\d ?)?[^\W\d]\D{0,40}?|)\W*?\d{1,3}(?!\d)(?:\s*(?P<joiner>[^\w\s])\s*(?P<next>\w))?.*[^\W\d]{2}"
)
"""Perhaps a name, then a number, then words."""
_MAY_BE_A_VERSE = "with a line that may be a verse, which is left out"
_HEADERS = {
    "ref": "ref reference citation osisid verseref versereference vref",
    "book": "book b origbookindex",
    "book name": "bookname",
    "book code": "bookabbrev bookabbreviation bookcode abbrev",
    "book number": "booknumber booknum booknr bookno",
    "book id": "bookid",
    "chapter": "chapter chapternumber chapternum chapternr chapterno chap ch c origchapter",
    "verse": "verse versenumber versenum versenr verseno v origverse",
    "verse id": "verseid",
    "part": "subverse origsubverse",
    "text": "text versetext scripture scripturetext content t",
}
_BOOK_COLUMNS = ("book name", "book", "book code", "book number")
_MAX_COLUMNS = 1000
_SAME_AS_BEFORE = "<range>"
"""How BibleNLP's files say that a verse's words are in the one before."""


class Row(NamedTuple):
    span: VerseNumbers
    text: str
    place: Place


def columns_of(names: Iterable[str]) -> Columns | None:
    """Which column holds what, if these are the names of a header row."""
    return _columns_of(tuple(name[:40] for name in islice(names, _MAX_COLUMNS)))


@lru_cache
def _columns_of(names: tuple[str, ...]) -> Columns | None:
    """Cached, as each record of a JSON file repeats the names."""
    keys = [aliases.key(name) for name in names]
    found = {part: keys.index(key) for part, known in _HEADERS.items() for key in known.split()[::-1] if key in keys}
    if "text" not in found or keys.count(keys[found["text"]]) > 1:
        return None
    if found.keys() >= {"chapter", "verse"} and any(part.startswith("book") for part in found):
        return {part: column for part, column in found.items() if part != "ref"}
    if found.keys() - {"verse id"} == {"verse", "text"}:
        return {"ref": found["verse"], "text": found["text"]}
    if found.keys() == {"verse id", "text"}:
        return {"ref": found["verse id"], "text": found["text"]}
    return {part: found[part] for part in ("ref", "text")} if "ref" in found else None


def lacking_columns(names: Sequence[str]) -> list[str]:
    """What a header row needs beyond these names, if they look like one."""
    keys = {aliases.key(name[:40]) for name in names[:_MAX_COLUMNS]}
    found = {part.split()[0] for part, known in _HEADERS.items() if any(key[1:] for key in keys & {*known.split()})}
    needed = ("ref", "text") if "ref" in found else ("book", "chapter", "verse", "text")
    return [part for part in needed if part not in found] if len(names) > 1 and found & {*needed} else []


class VerseRows:
    """One file's rows. They may come in any order, so they are handed over together, by `close`."""

    def __init__(self, found: Intake, *, counts_66: bool = False) -> None:
        """`counts_66` says that the format numbers the books from 1 to 66."""
        self.found, self._counts_66 = found, counts_66
        self._lines_above: list[str] = []
        self._unread_columns: set[str] = set()
        self._chapters: dict[tuple[Book, int], list[Row]] = {}
        self._count = 0

    def add_cells(self, place: Place, cells: Mapping[str, str]) -> None:
        """`cells` has the keys that `columns_of` gives."""
        if "ref" in cells:
            given = intake.without_direction_marks(cells["ref"][:200])
            if not (ref := REF_CELL.fullmatch(given) or ID_CELL.fullmatch(given)):
                raise InputError(
                    f"{where(place)}: {cells['ref'][:40]!r} is not a verse's reference, such as John 3:16."
                )
            cells = {**ref.groupdict(), "text": cells["text"]}
        names, row_id = [cells.get(part, "") for part in _BOOK_COLUMNS], cells.get("book id", "")
        # A numeric id may be just a database's key for the book.
        hints = [row_id] if row_id.strip().isdigit() else []
        has_usual_id = cells.get("verse id", "").lstrip("0") == f"{names[1]}{cells['chapter']:0>3}{cells['verse']:0>3}"
        counts_66 = self._counts_66 or has_usual_id or "id" in cells
        book = self.found.book(place, *names, "" if hints else row_id, hints=hints, counts_66=counts_66)
        self.add(place, book, cells["chapter"], cells["verse"].strip() + cells.get("part", "").strip(), cells["text"])

    def add(self, place: Place, book: Book | None, chapter: str, verse: str, text: str) -> None:
        self._count += 1
        limits.check(place[0], self._count, limits.VERSES)
        if book:
            row = Row(intake.span(place, verse), text, place)
            self._chapters.setdefault((book, intake.number(place, chapter)), []).append(row)

    def name_unread_columns(self, file: str, header: Sequence[str], columns: Columns) -> None:
        for at, name in enumerate(header[:_MAX_COLUMNS]):
            if at not in columns.values() and name.strip() and name not in self._unread_columns:
                self._unread_columns.add(name)
                self.found.passed_over.append(f"{file} (column {name[:40].replace('/', ' ')})")

    def pass_over(self, place: Place, line: str) -> None:
        """A line above the first verse, such as a title. It may be a verse whose reference was mistyped."""
        self.found.remark(line)
        self.found.passed_over.append(where(place))
        limits.check(place[0], len(self.found.passed_over), limits.FINDINGS)
        shown = f"{where(place)} ({line.strip()[:30]})"
        if self.resembles_verse(line):
            self.found.doubt(_MAY_BE_A_VERSE, shown)
        else:
            self._lines_above.append(shown)

    def resembles_verse(self, line: str) -> bool:
        if not (loose := _LOOSE_REF.match(line[:200])):
            return False
        has_two_numbers = loose["next"] and (not loose["book"] or loose["joiner"] in (":", ";"))
        return bool(has_two_numbers) or self.found.books_found.is_known(loose["book"])

    def close(self) -> None:
        first_rows = next(iter(self._chapters.values()), [])
        missing = min((row.span.first for row in first_rows), default=1) - 1
        if 0 < missing <= len(self._lines_above):
            for shown in self._lines_above[-missing:]:
                self.found.doubt(_MAY_BE_A_VERSE, shown)
        for book, chapter, rows in self.chapters():
            for span, text, place in rows:
                self.found.verse(place, book, chapter, span, text)

    def chapters(self) -> Iterator[tuple[Book, int, list[Row]]]:
        return ((book, chapter, _joined(rows)) for (book, chapter), rows in self._chapters.items())


def _joined(rows: list[Row]) -> list[Row]:
    """A chapter's rows in order, with the parts of a verse as one, and likewise the verses of a bridge."""
    verses: list[Row] = []
    for row in sorted(rows, key=lambda row: (row.span.first, row.span.part)):
        span, before = row.span, verses[-1] if verses else None
        if row.text.strip().lower() == _SAME_AS_BEFORE:
            if before and before.span.last + 1 == span.first:
                verses[-1] = before._replace(span=VerseNumbers(before.span.first, span.last))
            else:
                verses.append(row._replace(text=""))
        elif before and before.span.last == span.first and span.part > before.span.part:
            verses[-1] = Row(span._replace(first=before.span.first), f"{before.text} {row.text}", before.place)
        else:
            verses.append(row)
    return verses
