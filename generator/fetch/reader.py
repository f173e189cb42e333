"""Reads a site's files by their addresses."""

import json
import os
from collections import Counter
from pathlib import Path
from typing import Any, Protocol

import msgspec
import orjson

from generator import windows
from generator.errors import SiteError

MAX_BYTES = 256 * 2**20
"""The largest file that is read or unpacked."""
_SMALL = 2**16
"""Nearly every file is smaller, and is read with one call."""


class Reader(Protocol):
    whole: bool
    """Whether every file can be read cheaply, or only a sample."""

    def read(self, path: str) -> bytes | None:
        """The bytes at an address, or None when nothing is there."""

    def name(self, path: str) -> str:
        """What to call that address in a message."""

    def listing(self, path: str) -> list[str]:
        """The names in a folder, as far as they can be known."""


class Folder:
    whole = True

    def __init__(self, folder: Path) -> None:
        self.path, self._folder = windows.long_path(folder), str(folder)
        self._root = str(self.path)

    def read(self, path: str) -> bytes | None:
        file_name = windows.join(self._root, file_of(path))
        try:
            file = os.open(file_name, os.O_RDONLY | getattr(os, "O_BINARY", 0))
            try:
                start = os.read(file, _SMALL)
                return start + self._rest(path, file) if len(start) == _SMALL else start
            finally:
                os.close(file)
        except (FileNotFoundError, IsADirectoryError, NotADirectoryError):
            return None
        except PermissionError:
            if os.path.isdir(file_name):  # That is how Windows says so.
                return None
            raise

    def _rest(self, path: str, file: int) -> bytes:
        if os.fstat(file).st_size > MAX_BYTES:
            raise SiteError(f"{self.name(path)} is over {MAX_BYTES >> 20} MB, which no file of a site is.")
        with open(file, "rb", buffering=0, closefd=False) as rest:
            return rest.readall()

    def name(self, path: str) -> str:
        return f"{self._folder}/{file_of(path)}"

    def listing(self, path: str) -> list[str]:
        folder = windows.join(self.path, path)
        return sorted(os.listdir(folder)) if os.path.isdir(folder) else []


def file_of(address: str) -> str:
    """The file that holds what is served at an address."""
    if address.endswith("api/v1/books"):
        return f"{address}.json"
    return f"{address}index.html" if address.endswith("/") or not address else address


def read_json(reader: Reader, path: str, shape: Any = None) -> Any:
    """`shape` is a type that the document must have. It may have other keys too."""
    return parse_json(reader, path, reader.read(path), shape)


def parse_json(reader: Reader, path: str, content: bytes | None, shape: Any = None) -> Any:
    """For a caller that needs the bytes as well."""
    if content is None:
        raise SiteError(f"{reader.name(path)}: missing")
    try:
        document = orjson.loads(content)
        doubled = doubled_key(content, document)
    except (ValueError, orjson.JSONEncodeError, RecursionError):
        raise SiteError(f"{reader.name(path)}: not JSON") from None
    if doubled:
        raise SiteError(f"{reader.name(path)}: has the key {doubled} twice")
    if shape:
        need_shape(reader.name(path), document, shape)
    return document


def need_shape(name: str, document: object, shape: Any) -> None:
    try:
        msgspec.convert(document, shape)
    except msgspec.ValidationError as error:
        raise SiteError(f"{name}: it has the wrong shape. {error}") from None


def doubled_key(content: bytes, parsed: Any) -> str | None:
    """A key that one object has twice. Parsers disagree on which value counts, so readers could get either."""
    if orjson.dumps(parsed) == content:
        return None
    doubled: list[str] = []

    def note_doubles(pairs: list[tuple[str, Any]]) -> None:
        doubled.extend(repr(key) for key, count in Counter(key for key, _ in pairs).items() if count > 1)

    json.loads(content, object_pairs_hook=note_doubles)
    return doubled[0] if doubled else None
