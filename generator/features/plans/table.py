"""Reads a plan from a table with the columns day, ref and perhaps title."""

import re
from collections.abc import Sequence

from generator.errors import InputError
from generator.features.plans import MAX_TITLE, days
from generator.features.plans.layer import MAX_DAYS, Day
from generator.features.plans.readings import Readings
from generator.ingest import sheet_rows


def _is_a_row(cells: Sequence[str]) -> bool:
    """A slip in the first row's day must be reported, and not taken for a title."""
    has_a_day = re.match(r"(?i)\s*(?:day|[a-z]{3,9}\.?)?\s*\d|#", cells[0])
    return bool(re.search(r"[^\W\d][ .]*\d" if has_a_day else r"[^\W\d][ .]*\d+[:.]\d", cells[1]))


_LAYOUT = sheet_rows.Layout(
    {
        "day": "day(number|no)?|date",
        "ref": r"(ref(erence)?|(first|second|third|bible)?reading|passage|scripture|verse|family|secret|private)s?"
        r"\d?|ot|nt|(old|new)testament|psalms?|gospel|epistle|morning|evening",
        "title": "title|theme|heading",
        "month": "month",
    },
    2,
    _is_a_row,
    "12-01, Isaiah 9:2-7, A child is born",
)


def read(file: str, text: str, readings: Readings) -> tuple[list[Day], list[str]]:
    """The days, and the headings of the columns that were not read. A day may have several rows."""
    sheet = sheet_rows.read(file, text, _LAYOUT)
    found: dict[str, Day] = {}
    for row, key in zip(sheet.rows, days.read_column(_day_cells(sheet.rows)), strict=True):
        with sheet_rows.at(row.place):
            earlier, title = found.get(key, Day(key, [])), row.cell("title")
            listed = [*earlier.readings, *(each for cell in row.cells["ref"] for each in readings.of_cell(cell))]
            if not row.cells["ref"]:
                raise ValueError("this day has no reading. Give it one, or remove the row")
            if not sheet.has_header and (row.cells["month"] or readings.is_a_passage(title)):
                raise ValueError("it is not clear what each column is. Put headings above them: day, ref, ref, title")
            if sheet.unread and key in found and key != next(reversed(found)):
                raise ValueError(
                    f"day {key} is here again. Number the days right through, and not by {sheet.unread[0]!r}"
                )
            titles = "; ".join(dict.fromkeys(filter(None, [*earlier.title.split("; "), title])))
            found[key] = Day(key, listed, titles if earlier.title else title)
            if len(found[key].title) > MAX_TITLE or len(found) > MAX_DAYS:
                raise ValueError(f"a plan has at most {MAX_DAYS:,} days, and a title {MAX_TITLE} characters")
            readings.refuse_too_much(listed)
    return days.in_order(list(found.values())), sheet.unread


def _day_cells(rows: Sequence[sheet_rows.Row]) -> list[tuple[str, str]]:
    """A row with no day belongs to the day above it. Of a number and a date, the date counts."""
    cells: list[tuple[str, str]] = []
    month = ""
    for row in rows:
        numbers = [cell for cell in row.cells["day"] if re.fullmatch(r"(?i)(day)? *\d+", cell)]
        dates = [cell for cell in row.cells["day"] if re.search(r"\d", cell) and cell not in numbers]
        if month := "".join(row.cells["month"][:1]) or month:
            dates += [f"{month:0>2}-{number:0>2}" for number in numbers[:1]]
        if not (given := [*dates, *numbers, *row.cells["day"], *(cell for _, cell in cells[-1:])]):
            raise InputError(f"{row.place}: this row has no day. Give it one, such as 1 or 12-25.")
        cells.append((row.place, sheet_rows.with_plain_digits(given[0])))
    return cells
