"""Tables as spreadsheets save them: how to find their cells, and how to keep a cell from being run as a formula."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

DELIMITERS = "\t,;|"
MAX_PREAMBLE_LINES = 30
"""How many lines a title and remarks may take above the first row."""

GUARD = "'\u00a0"
"""The apostrophe makes a cell text. The no-break space, which no verse holds, tells it from one of the verse's own."""

LOST_CELL = re.compile(r"\s*\"?(#[¡¿]?[^\W\d_a-z][^\sa-z,;|]{0,12}[!?]|#N/?[ADV]|#{4,}(?=[\t,;|]))(?!\w)")
"""A row that starts with a value that a spreadsheet has lost, in any language: #REF!, #BEZUG!, #N/A or ####."""

# Spreadsheets take off quotes and white space before they look at a cell.
_FORMULA = re.compile(rf'(?:{GUARD})*[\s"]*[=+@-]')


class Split(NamedTuple):
    """One way to read a line."""

    lines_above: int
    line: str
    delimiter: str
    cells: list[str]


def first_lines(text: str) -> list[str]:
    return [line[:2000] for line in islice(io.StringIO(text[: 2**20]), MAX_PREAMBLE_LINES)]


def splits(text: str) -> Iterator[Split]:
    """Each of the first lines by each delimiter. A reader takes the first that is its header or one of its rows."""
    for number, line in enumerate(first_lines(text)):
        for delimiter in DELIMITERS:
            rows = csv.reader([line.replace("\0", "")], delimiter=delimiter, skipinitialspace=True)
            yield Split(number, line, delimiter, next(rows, []))


def heading_key(heading: str) -> str:
    """Its letters and digits, in lower case."""
    return re.sub(r"[\W_]", "", heading.lower())


def guard(text: str) -> str:
    return GUARD + text if _FORMULA.match(text) else text


def unguard(cell: str) -> str:
    return cell.removeprefix(GUARD) if cell.startswith(GUARD) and _FORMULA.match(cell) else cell


def guard_row(line: str) -> str:
    """For a row of unquoted cells with tabs between them."""
    return "\t".join(map(guard, line.split("\t")))


def unguard_row(line: str) -> str:
    return "\t".join(map(unguard, line.split("\t"))) if GUARD in line else line
