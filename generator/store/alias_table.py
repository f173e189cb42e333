"""The [aliases] table of source.toml."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from generator.errors import InputError
from generator.model import aliases
from generator.model.canon import BY_ID
from generator.model.collector import fold_spaces
from generator.model.edition import Metadata

_EXAMPLE = 'Write a book\'s id and its names, as in jn = ["Joh", "Johannes"]'


def with_aliases(path: Path, metadata: Metadata, table: Mapping[str, object]) -> Metadata:
    if not table:
        return metadata
    from generator.protocol.references import source_names  # Slow to import, and most sources have no aliases.

    by_book: dict[str, dict[str, None]] = {}
    for left, right in table.items():
        book, names = _row(f"{path} [aliases]", left, right)
        by_book.setdefault(book, {}).update(dict.fromkeys(map(fold_spaces, names)))
    metadata = replace(metadata, aliases={book: tuple(by_book[book]) for book in BY_ID if by_book.get(book)})
    if fault := source_names.first_fault(metadata):
        raise InputError(f"{path} [aliases]: {fault}.")
    return metadata


def _row(place: str, left: str, right: object) -> tuple[str, list[str]]:
    """People write `jn = ["Joh"]`, `jn = "Joh"` and `Joh = "jn"`."""
    if isinstance(right, str) and left not in BY_ID and (book := _book(right)):
        return book, [left]
    names = [right] if isinstance(right, str) else right
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise InputError(f"{place}: {left[:40]!r} has {str(right)[:40]}, which is not a list of names. {_EXAMPLE}.")
    if not (book := _book(left)):
        also = f", and nor is {right[:40]!r}" if isinstance(right, str) else ""
        raise InputError(f"{place}: {left[:40]!r} is not a book{also}. {_EXAMPLE}.")
    return book, names


def _book(name: str) -> str | None:
    return aliases.typed().get(aliases.key(name))
