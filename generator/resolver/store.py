"""The site's files, as a resolver sees them."""

from collections.abc import Callable
from typing import Any

import orjson

Table = dict[str, Any]

FORMAT = 1
"""Of the tables. It goes up when a resolver from an earlier release would misread them."""

MOST_CACHED = 8 * 2**20


class Problem(Exception):
    """A refusal. `case` is a key of the site table's problems, and `values` fill in its words."""

    def __init__(self, case: str, **values: str | int | None) -> None:
        self.case, self.values = case, values


class Store:
    def __init__(self, read: Callable[[str], bytes | None]) -> None:
        """`read` gives None for a file that is not there, and raises OSError when it cannot tell."""
        self.read = read
        self._tables: dict[str, tuple[Any, int]] = {}

    def need(self, path: str) -> bytes:
        """A file that the tables say exists. Its absence is a fault of the store, and not a missing verse."""
        content = self.read(path)
        if content is None:
            raise OSError(f"{path} is missing")
        return content

    def json(self, path: str) -> Any:
        return _parse(path, self.need(path))

    def table(self, path: str) -> Any:
        """Like `json`, but kept for next time."""
        if kept := self._tables.get(path):
            return kept[0]
        content = self.need(path)
        if len(content) + sum(size for _, size in list(self._tables.values())) > MOST_CACHED:
            self._tables = {}
        self._tables[path] = kept = _parse(path, content), len(content)
        return kept[0]

    def site(self) -> Table:
        site: Table = self.table("tables/site.json")
        if site.get("format") != FORMAT:
            raise OSError("the site was built by another release of harness")
        return site


def _parse(path: str, content: bytes) -> Any:
    try:
        return orjson.loads(content)
    except ValueError:
        raise OSError(f"{path} is not JSON") from None
