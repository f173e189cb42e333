"""Spells tables and docstrings as Markdown."""

import inspect
from collections.abc import Iterable, Sequence


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """With no rows, there is no table."""
    lines = ["| " + " | ".join(str(cell).replace("|", r"\|") for cell in row) + " |" for row in (headings, *rows)]
    return "\n".join([lines[0], "|---" * len(headings) + "|", *lines[1:]]) if lines[1:] else ""


def code(words: Iterable[object]) -> str:
    return ", ".join(f"`{word}`" for word in words)


def docstring(thing: object) -> str:
    """A dataclass with no docstring is given its signature as one."""
    words = inspect.cleandoc(thing.__doc__ or "")
    return "" if isinstance(thing, type) and words.startswith(f"{thing.__name__}(") else words
