"""Which format a corpus states: 1, until it holds something that an earlier release would misread or refuse.

What format 1 has is listed here and never grows, so a new key needs no change in this file.
"""

import tomllib
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath
from typing import Any

from generator.model.canon import DC_BOOKS
from generator.model.spreadsheet import GUARD
from generator.store import books, layers
from generator.store.files import FORMAT, FORMAT_2, FORMAT_3

_SOURCE_KEYS = {"format", "name", "language", "direction", "license", "provenance", "books"}
_REGISTRY_KEYS = {"format", "default", "site", "sources"}
_SITE_KEYS = {"title", "base_url", "layout", "dialect"}
_ENTRY_KEYS = {"status", "root", "layout", "name", "language", "license", "url"}


def of_source(table: Mapping[str, Any], file_names: Iterable[str]) -> int:
    """For a source.toml with this content, in a folder with these files."""
    names = table.get("books")
    new_keys = table.keys() - _SOURCE_KEYS or (isinstance(names, dict) and any(book.id in names for book in DC_BOOKS))
    new_files = any(
        path.match(books.DC_PATTERN) or path.parent.name == layers.FOLDER for path in map(PurePosixPath, file_names)
    )
    return FORMAT_2 if new_keys or new_files else FORMAT


def of_registry(table: Mapping[str, Any]) -> int:
    """For a sources.toml with this content. It is also raised with any of its sources."""
    new_keys = (
        table.keys() - _REGISTRY_KEYS
        or table.get("site", {}).keys() - _SITE_KEYS
        or any(entry.keys() - _ENTRY_KEYS for entry in table.get("sources", {}).values())
    )
    return FORMAT_2 if new_keys else FORMAT


def of_tables(files: Mapping[str, bytes]) -> int:
    """Release 0.2 would take a cell's guard for a part of its text."""
    is_guarded = any(GUARD.encode() in content for name, content in files.items() if name.endswith(".tsv"))
    return FORMAT_3 if is_guarded else FORMAT


def stated(text: str) -> int:
    return int(tomllib.loads(text)["format"])


def raised(text: str, number: int) -> str:
    """A TOML file, comments and all, stating at least this format."""
    if stated(text) >= number:
        return text
    import tomlkit  # Slow to import, and a build only reads.

    document = tomlkit.parse(text)
    document["format"] = number
    return tomlkit.dumps(document)
