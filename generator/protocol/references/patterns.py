"""Applies the patterns of the tables."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import regex

from generator.protocol.references.substitution import Substitution


@lru_cache(maxsize=256)
def compiled(pattern: str) -> Any:
    return regex.compile(pattern, regex.DOTALL)


def rewrite(text: str, rewrites: Iterable[Substitution]) -> str:
    for each in rewrites:
        text = compiled(each["pattern"]).sub(each["replacement"], text)
    return text
