"""The text of the files that people edit."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import orjson
import webencodings

from generator.errors import InputError, naming_file

FORMAT = 1
"""The format of a file that every release reads. store/format_number.py says when one needs a later format."""
FORMAT_2, FORMAT_3 = 2, 3
LATEST_FORMAT = FORMAT_3


def read_bytes(path: Path) -> bytes:
    with naming_file(path):
        return path.read_bytes()


def read_text(path: Path) -> str:
    return decode(path, read_bytes(path))


def decode(
    path: Path | str, content: bytes, encoding: str = "UTF-8", advice: str = "Save the file again as UTF-8."
) -> str:
    """A byte order mark outweighs `encoding`."""
    try:
        text: str = webencodings.decode(content, encoding, errors="strict")[0]
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise InputError(f"{path}:{line}: this is not {encoding}. {advice}") from None
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def format_json(document: object) -> bytes:
    """A JSON file of the corpus, laid out so that a diff of it can be read."""
    return orjson.dumps(document, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(path, read_text(path))


def parse_toml(path: Path | str, text: str) -> dict[str, Any]:
    """A TOML file of the corpus, once its format number is known to be one that we read."""
    try:
        table = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path}: this is not valid TOML: {error}.") from None
    version = table.pop("format", None)
    if version is None:
        raise InputError(f"{path}: the line `format = {FORMAT}` is missing. Put it back at the top.")
    if str(version) not in map(str, range(FORMAT, LATEST_FORMAT + 1)):
        raise InputError(
            f"{path}: this release reads corpus formats up to {LATEST_FORMAT}, not {version!r}. Upgrade harness."
        )
    return table


def check_table(place: str, table: Any, kinds: Mapping[str, type | tuple[str, ...]]) -> dict[str, Any]:
    """Refuse unknown keys, so that a misspelt setting is never ignored. A tuple lists the allowed words."""
    if not isinstance(table, dict):
        raise InputError(f"{place}: expected a table of settings, not {table!r}.")
    checked = {}
    for key, value in table.items():
        kind = kinds.get(key)
        if kind is None:
            raise InputError(f"{place}: {key!r} is not a setting here. Use one of: {', '.join(kinds)}.")
        if isinstance(kind, tuple):
            if str(value).strip().lower() not in kind:
                raise InputError(f"{place}: {key} is {value!r}. Use one of: {', '.join(kind)}.")
            value = value.strip().lower()
        elif not isinstance(value, kind):
            shape = "a table" if kind is dict else "a list in square brackets" if kind is list else "in quotes"
            raise InputError(f"{place}: {key} is {value!r}. It must be {shape}.")
        checked[key] = value
    return checked
