"""The one schema that several kinds of table share."""

from typing import TypedDict


class Substitution(TypedDict):
    """Every match of a pattern becomes the replacement, which may name a group only if JavaScript alone applies it."""

    pattern: str
    replacement: str
