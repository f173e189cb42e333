"""Compares a source's files with what they should be, and keeps a list of those that differ."""

import random
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import orjson

from generator.errors import SiteError
from generator.fetch.reader import Reader, parse_json
from generator.verify.compare import difference, unknown_key

T = TypeVar("T")

MALFORMED = (KeyError, IndexError, TypeError, ValueError, AttributeError)
"""What the checks of an export's rows, of signed records and of a host's answers raise for a wrong shape.

Any other document is first held to a `shape`, so that a fault of ours is not taken for one of the site's.
"""


@dataclass
class Inspection:
    reader: Reader
    prefix: str = ""
    faults: list[str] = field(default_factory=list)
    seen: set[str] = field(default_factory=set)

    def at_root(self) -> "Inspection":
        """For the files that a site has once. Its faults, and the files that it sees, count as this one's."""
        return Inspection(self.reader, "", self.faults, self.seen)

    def fault(self, path: str, what: str) -> None:
        self.faults.append(f"{self.reader.name(self.prefix + path)}: {what}")

    def read(self, path: str) -> bytes | None:
        self.seen.add(path)
        content = self.reader.read(self.prefix + path)
        if content is None:
            self.fault(path, "missing")
        return content

    def json(self, path: str, expected: Any = None, *, exact: bool = False, shape: Any = None) -> Any:
        """The document at `path`, or None if there is none of that `shape`.

        `exact` allows it no other keys than `expected`'s.
        """
        self.seen.add(path)
        try:
            content = self.reader.read(self.prefix + path)
            if exact and _is_written_as(expected, content):
                return expected
            found = parse_json(self.reader, self.prefix + path, content, shape)
        except SiteError as error:
            self.faults.append(str(error))
            return None
        if expected is not None or shape is None:
            self.compare(path, {} if expected is None else expected, found, exact=exact)
        return found

    def compare(self, path: str, expected: Any, found: Any, *, exact: bool = False) -> None:
        if key := difference(expected, found):
            self.fault(path, f"wrong {key}")
        elif exact and (key := unknown_key(expected, found)):
            self.fault(path, f"has the unknown key {key}")

    def text(self, path: str, find_faults: Callable[[str], Iterable[str]]) -> None:
        """Report the faults of a file that is not JSON."""
        if (content := self.read(path)) is not None:
            for fault in find_faults(content.decode(errors="replace")):
                self.fault(path, fault)

    def sample(self, items: list[T], size: int = 4) -> list[T]:
        """All of a folder's. Of a host's, the first, the last, and a few that it cannot foresee."""
        if self.reader.whole or len(items) <= size + 2:
            return items
        return [items[0], *random.sample(items[1:-1], size), items[-1]]

    def reject_unexpected_files(self, folder: str, known: Container[str] = ()) -> None:
        """A file that was slipped in would be served as if it were ours."""
        for name in self.reader.listing(self.prefix + folder):
            if (path := f"{folder}/{name}") not in self.seen and path not in known and not name.startswith("."):
                self.fault(path, "not part of this source")


def _is_written_as(document: Any, content: bytes | None) -> bool:
    """Most files are, and so need no parsing. A document with a stand-in such as ABSENT never is."""
    try:
        return orjson.dumps(document) == content
    except TypeError:
        return False
