"""How a row of a book's file starts, and how its text is quoted."""

import re

from generator.model.spreadsheet import DELIMITERS, LOST_CELL

LABEL = re.compile(
    r'\s*("?)([1-4]?[a-z]+)\.(\d{1,9})\.(?:(title)|(\d{1,9})(?:-(\d{1,9})|\.(heading))?)\1(?:\s|$)', re.IGNORECASE
)
QUOTED = re.compile(r'"(?:[^"]|"")*"')


def is_remark(line: str) -> bool:
    """A verse whose label a spreadsheet has lost, as in #REF!, is none."""
    lost = LOST_CELL.match(line)
    has_text = lost and re.match(f'"?[{DELIMITERS}]+[^{DELIMITERS}]', line[lost.end() :].rstrip())
    return line.startswith(("#", '"#')) and not has_text


def quote(text: str) -> str:
    """Quote only a text that would otherwise be read as quoted."""
    return '"' + text.replace('"', '""') + '"' if QUOTED.fullmatch(text) else text
