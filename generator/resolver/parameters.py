"""Reads the values in a query string. edge/parameters.js is the twin."""

import re


def clamped_integer(given: str | None, default: int, least: int, most: int) -> int:
    """A fraction is dropped, and what is no number at all gives the default."""
    number = re.fullmatch(r" *([-+]?[0-9]{1,200})(\.[0-9]*)? *", given or "")
    return max(least, min(int(number[1]), most)) if number else default
