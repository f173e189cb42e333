"""Finds the book that a name means."""

import re

from generator.resolver.store import Table
from generator.scripture.aliases import key

_BEFORE = re.compile(
    r"^(?:the )?(?:(?:book|gospel|epistle|letter) (?:of|according to|to the|to) )?(?:(?:st|saint)[. ]+)?"
)
_AFTER = re.compile(r"(?:chapter|chap|chpt|ch)$")


def exact(name: str, canon: Table, outline: Table) -> str | None:
    for candidate in (name.strip(" ."), key(name)):
        if book := outline["names"].get(candidate) or canon["names"].get(candidate):
            return str(book)
    return None


def bare(name: str) -> str:
    """A name's key, without words such as "Gospel of" before it or "chapter" after it."""
    return _AFTER.sub("", key(_BEFORE.sub("", name)))


def nearest(name: str, canon: Table) -> str | None:
    """A book to suggest for a misspelt name."""
    if name in canon["outside"] or not 4 <= len(name) <= 20:
        return None
    names = {book: key(full) for book, full in canon["books"].items()}
    # Of two that are as near, the one of the same length wins: "Jhon" is John and not Job.
    costs = {book: 2 * _distance(name, other) + (len(name) != len(other)) for book, other in names.items()}
    book = min(costs, key=costs.__getitem__)
    return str(book) if costs[book] <= 5 else None


def _distance(one: str, other: str) -> int:
    row = list(range(len(other) + 1))
    for i, letter in enumerate(one, 1):
        above, row = row, [i]
        for j, second in enumerate(other):
            row.append(min(above[j] + (letter != second), above[j + 1] + 1, row[j] + 1))
    return row[-1]
