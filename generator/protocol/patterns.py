"""Applies the patterns of the tables. edge/patterns.js is the twin."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import regex

from generator.protocol.substitution import Substitution


@lru_cache(maxsize=256)
def compiled(pattern: str) -> Any:
    return regex.compile(pattern, regex.DOTALL)


def match_whole(pattern: str, text: str) -> dict[str, str] | None:
    """The named groups that took part, if the pattern matches all of the text."""
    found = compiled(pattern).fullmatch(text)
    return {name: value for name, value in found.groupdict().items() if value is not None} if found else None


def rewrite(text: str, rewrites: Iterable[Substitution]) -> str:
    for each in rewrites:
        text = compiled(each["pattern"]).sub(each["replacement"], text)
    return text
