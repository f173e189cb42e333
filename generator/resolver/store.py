"""The site's files, as a resolver sees them."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import orjson

from generator.protocol import addresses, upgrade
from generator.protocol.edition_tables import ListedEdition, NumberingTable
from generator.protocol.problems import Problem
from generator.protocol.tables import FORMAT, SiteTable

__all__ = ["FORMAT", "Problem", "Store", "Table"]

Table = dict[str, Any]
"""For callers of resolver/references.py. Our own code uses the schemas of protocol/tables.py."""

T = TypeVar("T")

MAX_CACHED_BYTES = 8 * 2**20


class Store:
    def __init__(self, read: Callable[[str], bytes | None]) -> None:
        """`read` gives None for a file that is not there, and raises OSError when it cannot tell."""
        self.read = read
        self._tables: dict[str, Any] = {}
        self._cached_bytes = 0

    def need(self, path: str) -> bytes:
        """A file that the tables say exists. Its absence is a fault of the store, and not a missing verse."""
        content = self.read(path)
        if content is None:
            raise OSError(f"{path} is missing")
        return content

    def json(self, path: str) -> Any:
        return _parse(path, self.need(path))

    def table(self, path: str, to_current: Callable[[Any], T] = lambda table: table) -> T:
        """Like `json`, but kept for next time. `to_current` is the table's function in protocol/upgrade.py."""
        if (kept := self._tables.get(path)) is not None:
            return cast(T, kept)
        content = self.need(path)
        try:
            table = to_current(_parse(path, content))
        except (LookupError, TypeError, ValueError, AttributeError):
            raise OSError(f"{path} is not the table that belongs there") from None
        if self._cached_bytes + len(content) > MAX_CACHED_BYTES:
            self._tables, self._cached_bytes = {}, 0
        self._tables[path] = table
        self._cached_bytes += len(content)
        return table

    def site(self) -> SiteTable:
        site = self.table(addresses.SITE_TABLE, upgrade.site_table)
        if site["format"] != FORMAT:
            raise OSError("the site was built by a later release of harness")
        return site

    def numbering_table(self) -> NumberingTable:
        table: NumberingTable = self.table(addresses.NUMBERING_TABLE)
        return table

    def editions(self, book: str) -> list[ListedEdition]:
        listed: list[ListedEdition] = self.table(addresses.editions_table(book))
        return listed


def _parse(path: str, content: bytes) -> Any:
    try:
        return orjson.loads(content)
    except ValueError:
        raise OSError(f"{path} is not JSON") from None
