"""Keeps a spreadsheet from running a cell of our tables as a formula."""

import re

GUARD = "'\u00a0"
"""The apostrophe makes a cell text. The no-break space, which no verse holds, tells it from one of the verse's own."""

# Spreadsheets take off quotes and white space before they look at a cell.
_FORMULA = re.compile(rf'(?:{GUARD})*[\s"]*[=+@-]')


def guard(text: str) -> str:
    return GUARD + text if _FORMULA.match(text) else text


def unguard(cell: str) -> str:
    return cell.removeprefix(GUARD) if cell.startswith(GUARD) and _FORMULA.match(cell) else cell


def guard_row(line: str) -> str:
    """For a row of unquoted cells with tabs between them."""
    return "\t".join(map(guard, line.split("\t")))


def unguard_row(line: str) -> str:
    return "\t".join(map(unguard, line.split("\t"))) if GUARD in line else line
