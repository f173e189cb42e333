"""Reads a small table by the names of its columns, however a spreadsheet saved it."""

import csv
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from generator.errors import InputError
from generator.ingest import limits
from generator.model import spreadsheet
from generator.model.edition import one_line


@dataclass(frozen=True)
class Layout:
    columns: Mapping[str, str]
    """By a column's name, a pattern for its headings in lower case with only their letters and digits."""
    required: int
    """The first so many must be there. A table with no header has the columns in this order."""
    is_a_row: Callable[[Sequence[str]], bool]
    """Whether these cells are, or were meant as, the first row of a table with no header."""
    example: str
    has_hashtags: bool = False
    """Whether a row's first cell may start with #. A remark is then a line with one cell."""


class NoTableError(InputError):
    """The file is of another kind, and not a table with a mistake in it."""


class Row(NamedTuple):
    place: str
    cells: dict[str, list[str]]
    """Those that are not empty, by their column's name. Several columns may have one name."""

    def cell(self, name: str) -> str:
        """Raises ValueError if it is given twice."""
        if len(cells := self.cells[name]) > 1:
            raise ValueError(f"two columns give the {name}. Remove one, or give it another heading")
        return " ".join(one_line("".join(cells)).split())


class Sheet(NamedTuple):
    rows: list[Row]
    unread: list[str]
    """The headings of the columns that have another use."""
    has_header: bool


def with_plain_digits(cell: str) -> str:
    """Numbers may be typed in any script."""
    return re.sub(r"\d", lambda digit: str(int(digit[0])), unicodedata.normalize("NFKC", cell))


@contextmanager
def at(place: str) -> Iterator[None]:
    """A ValueError in the block is about this file and line."""
    try:
        yield
    except ValueError as error:
        raise InputError(f"{place}: {error}. Nothing was changed.") from None


def read(file: str, text: str, layout: Layout) -> Sheet:
    limits.check(file, text.count("\n"), limits.SHEET_ROWS)
    start, delimiter, header, names = _shape(file, text, layout)
    lines = [f"{line}\n" for line in text.split("\n")[start:]]
    reader, rows = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=True), []
    try:
        for cells in reader:
            if cells == header or not "".join(cells).strip() or _is_a_remark(cells, layout):
                continue
            if "".join(cells[len(names) :]).strip():
                raise csv.Error(f"this row has over {len(names)} cells. Put a cell with {delimiter!r} in quotes")
            filled = [(name, cell.strip()) for name, cell in zip(names, cells, strict=False) if cell.strip()]
            by_name = {name: [cell for each, cell in filled if each == name] for name in layout.columns}
            rows.append(Row(f"{file}:{start + reader.line_num}", by_name))
    except csv.Error as error:
        raise InputError(f"{file}:{start + reader.line_num}: {error}. Nothing was changed.") from None
    if not rows:
        raise InputError(f"{file}: the table has no rows. Add some, such as: {layout.example}")
    unread = [heading for heading, name in zip(header, names, strict=False) if heading.strip() and not name]
    return Sheet(rows, unread, bool(header))


def _shape(file: str, text: str, layout: Layout) -> tuple[int, str, list[str], list[str]]:
    """The count of lines above the first row, the delimiter, the header, and each column's name or else nothing."""
    required, near_headers = list(layout.columns)[: layout.required], dict[str, tuple[int, str]]()
    for number, _, delimiter, cells in spreadsheet.splits(text):
        names = [_name_of(cell, layout) for cell in cells]
        if set(required) <= set(names):
            # Empty headings at the end must not hide a cell that was split in two.
            width = max(n for n, cell in enumerate(cells, 1) if cell.strip())
            return number + 1, delimiter, cells, names[:width]
        if not _is_a_remark(cells, layout) and len(cells) >= layout.required and layout.is_a_row(cells):
            if delimiter not in near_headers:
                return number, delimiter, [], list(layout.columns)
            line_number, lacking = near_headers[delimiter]
            raise InputError(
                f"{file}:{line_number}: no column is headed {lacking}. Give that heading to each such column."
            )
        if any(names) and sum(bool(cell.strip()) for cell in cells) > 1:
            near_headers[delimiter] = number + 1, next(name for name in required if name not in names)
    optional = " and ".join(list(layout.columns)[layout.required :])
    columns = " and ".join(required) + (optional and f" and perhaps {optional}")
    raise NoTableError(
        f"{file}: no table was found. Save it as CSV, with the columns {columns}, and rows such as: {layout.example}"
    )


def _is_a_remark(cells: Sequence[str], layout: Layout) -> bool:
    """Markdown's rule under a header is one. A spreadsheet's error, such as #REF!, is not."""
    if re.fullmatch("[-:]{6,}", "".join(cells).replace(" ", "")):
        return True
    if layout.has_hashtags and any(cells[1:]):
        return False
    row = "\t".join(cells)
    return row.startswith("#") and not spreadsheet.LOST_CELL.match(row)


def _name_of(heading: str, layout: Layout) -> str:
    key = spreadsheet.heading_key(heading)
    return next((name for name, pattern in layout.columns.items() if re.fullmatch(pattern, key)), "")
