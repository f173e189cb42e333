"""The one schema that several kinds of table share."""

from typing import TypedDict


class Substitution(TypedDict):
    """Every match of a pattern becomes the replacement, which is plain text."""

    pattern: str
    replacement: str
