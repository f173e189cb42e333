"""Finds where a JSON document departs from what it should be."""

from typing import Any

ABSENT = object()
"""Stands for a key that a document must not have."""

ANY_TEXT = object()
"""Stands for a string that no hash covers, such as a licence."""


def difference(expected: Any, found: Any, key: str = "") -> str | None:
    """The first key at which `found` departs from `expected`. `unknown_key` finds the keys that it has besides."""
    if expected == found or (expected is ANY_TEXT and isinstance(found, str)):
        return None
    if isinstance(expected, dict) and isinstance(found, dict):
        inner = [(value, found.get(name, ABSENT), f"{key}.{name}".lstrip(".")) for name, value in expected.items()]
    elif isinstance(expected, list) and isinstance(found, list) and len(expected) == len(found):
        inner = [(value, other, f"{key}[{n}]") for n, (value, other) in enumerate(zip(expected, found, strict=True))]
    else:
        return key or "content"
    return next(filter(None, (difference(*pair) for pair in inner)), None)


def unknown_key(expected: Any, found: Any) -> str | None:
    """The first key, at any depth, that `found` has and `expected` lacks. The two have no `difference`."""
    if expected == found:
        return None
    if isinstance(found, dict):
        keys = (unknown_key(expected[key], value) if key in expected else repr(key) for key, value in found.items())
        return next(filter(None, keys), None)
    if isinstance(found, list):
        return next(filter(None, map(unknown_key, expected, found)), None)
    return None
