"""A plan's days: 7, 12-25 for each year, or 2027-12-25. A spreadsheet may have written them in many other ways."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta
from typing import TYPE_CHECKING

from generator.errors import InputError

if TYPE_CHECKING:
    from generator.features.plans.layer import Day

NUMBER, YEARLY, DATED = "a number", "a month and day", "a whole date"
LEAP_YEAR = 2024
"""It stands for the year of a day that has none."""

_MONTHS = "january february march april may june july august september october november december"
_NUMBER = re.compile(r"(?:day\s*)?0*([1-9][0-9]{0,3})(?:[.,]0{1,2}|\.)?")
_WEEKDAY = re.compile(r"\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b")
_MIDNIGHT = re.compile(r"[ t]0?0:00(?::00)?$| 12:00(?::00)? am$")
_FORMS = "Write a number such as 7, a day of each year such as 12-25, or a date such as 2027-12-25"


def as_date(key: str) -> date:
    """Raises ValueError for a day that no year has."""
    return date.fromisoformat(key if len(key) > len("MM-DD") else f"{LEAP_YEAR}-{key}")


def form_of(key: str) -> str:
    """Empty for a day that no year has."""
    if key.isdecimal():
        return NUMBER
    with suppress(ValueError):
        return DATED if key == as_date(key).isoformat() else YEARLY
    return ""


def in_order(days: Sequence["Day"]) -> list["Day"]:
    """Days of each year stay as they were given, as a season may run into January."""
    return list(days) if form_of(days[0].day) == YEARLY else sorted(days, key=lambda each: each.day.zfill(4))


def after(start: str, count: int) -> str:
    """The day that is so many later. A plan for each year has nothing on 29 February."""
    if form_of(start) == DATED:
        return (as_date(start) + timedelta(count)).isoformat()
    return (date(LEAP_YEAR + 1, as_date(start).month, 1) + timedelta(as_date(start).day - 1 + count)).isoformat()[5:]


def read_column(cells: Sequence[tuple[str, str]]) -> list[str]:
    """Given each cell's place and text. Whether a day or a month comes first is settled by the whole column."""
    choices = [_readings(place, cell) for place, cell in cells]
    keys: list[list[str]] = []
    for order in range(2):
        if all(column := [each[order] for each in choices]) and column not in keys:
            keys.append(column)
    if not keys:
        place, cell = cells[max(next(n for n, each in enumerate(choices) if not each[order]) for order in range(2))]
        raise InputError(f"{place}: {cell[:40]!r} has its day and month in another order than the rest. {_FORMS}.")
    # MM-DD is our own form. Only a day past 12 could show that it was not meant.
    if len(keys) > 1 and not all(re.fullmatch(r"\d\d-\d\d", cell) for _, cell in cells):
        place, cell = next(cell for cell, one, other in zip(cells, *keys, strict=True) if one != other)
        raise InputError(f"{place}: in {cell[:40]!r}, the day or the month may come first. {_FORMS}.")
    for (place, cell), key in zip(cells, keys[0], strict=True):
        if form_of(key) != form_of(keys[0][0]):
            raise InputError(f"{place}: {cell[:40]!r} is not {form_of(keys[0][0])}, as the first day is. Make it one.")
    return keys[0]


def _readings(place: str, cell: str) -> tuple[str, str]:
    """The day if months come first, and if days do. One of the two may be empty."""
    text = _MIDNIGHT.sub("", cell.lower()[:60])
    if number := _NUMBER.fullmatch(text):
        return number[1], number[1]
    parts = re.findall(r"[0-9]+|[^\W\d]+", re.sub(r"(?<=\d)(?:st|nd|rd|th)\b|\bof\b", "", _WEEKDAY.sub("", text)))
    orders = [parts, [*parts[1::-1], *parts[2:]]]
    if len(parts) == 3 and re.fullmatch("[0-9]{4}", parts[0]):
        orders = [[*parts[1:], parts[0]]] * 2
    month_first, day_first = (_key(*order) if len(order) in (2, 3) else "" for order in orders)
    if not (month_first or day_first):
        raise InputError(f"{place}: {cell[:40]!r} is not a day. {_FORMS}.")
    if not "".join(parts).isdecimal():
        return month_first or day_first, month_first or day_first
    return month_first, day_first


def _key(month: str, day: str, year: str = "") -> str:
    names = enumerate(_MONTHS.split(), 1)
    month = next((str(n) for n, name in names if len(month) >= 3 and name.startswith(month)), month)
    with suppress(ValueError, OverflowError):
        found = date(int(f"20{year}" if len(year) == 2 else year or LEAP_YEAR), int(month), int(day))
        return "" if found.year < 1900 else found.isoformat()[0 if year else 5 :]
    return ""
