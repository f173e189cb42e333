"""Reads the site's files, and nothing outside it."""

import errno
import os
import stat
from pathlib import Path
from typing import Any, cast

import orjson

from generator import windows
from generator.errors import SiteError
from generator.protocol import addresses
from generator.protocol.tables import FORMAT, REVISION, SiteTable

_FLAGS = os.O_RDONLY | sum(getattr(os, name, 0) for name in ("O_BINARY", "O_NOFOLLOW", "O_NONBLOCK"))
_WHOLE = "the site table, with all sources"
_NOT_THERE = (errno.ENOENT, errno.ENOTDIR, errno.EISDIR, errno.ELOOP, errno.ENAMETOOLONG, errno.EINVAL)


class SiteFolder:
    def __init__(self, folder: Path) -> None:
        self._root = os.path.realpath(windows.long_path(folder))
        self._version: object = None
        self._inside: set[str] = set()
        self._tables: dict[str, Any] = {}
        self.generation = 0
        """Changes whenever what was read from the folder is to be dropped."""

    def refresh(self) -> None:
        """Drop what is cached if a build has ended since it was read."""
        version = self._stamp(".harness") or self._stamp(addresses.DISCOVERY)
        if version != self._version:
            self.forget()
            self._version = version

    def forget(self) -> None:
        self._inside, self._tables, self.generation = set(), {}, self.generation + 1

    def table(self, path: str) -> Any:
        """A JSON file that must be there, which is kept for next time. Raises OSError if it cannot be read."""
        tables = self._tables
        if path not in tables:
            if (content := self.read(path)) is None:
                raise OSError(f"{path} is missing")
            try:
                tables[path] = orjson.loads(content)
            except ValueError:
                raise OSError(f"{path} is not JSON") from None
        return tables[path]

    def site(self) -> SiteTable:
        """With every source, even of a library."""
        site: SiteTable = self.table(addresses.SITE_TABLE)
        if not isinstance(site, dict) or (site.get("format"), site.get("revision")) != (FORMAT, REVISION):
            raise OSError("it was built by another release of harness")
        if "library" not in site:
            return site
        if _WHOLE not in self._tables:
            self._tables[_WHOLE] = {**site, **self.table(addresses.SOURCES_TABLE)}
        return cast(SiteTable, self._tables[_WHOLE])

    def read(self, path: str) -> bytes | None:
        """No symbolic link is followed."""
        folder = path.rpartition("/")[0]
        if folder not in self._inside:
            whole = os.path.normpath(windows.join(self._root, folder))
            if (
                os.path.realpath(whole) != whole
                or not Path(whole).is_relative_to(self._root)
                or not os.path.isdir(whole)
            ):
                return None
            self._inside.add(folder)
        try:
            file = os.open(windows.join(self._root, path), _FLAGS)
        except OSError as error:
            if error.errno in _NOT_THERE or os.path.isdir(windows.join(self._root, path)):
                return None
            raise
        try:
            status = os.fstat(file)
            return os.read(file, status.st_size) if stat.S_ISREG(status.st_mode) else None
        finally:
            os.close(file)

    def _stamp(self, path: str) -> tuple[int, int] | None:
        """Each build that changes anything makes and removes its staging folder in .harness."""
        try:
            status = os.stat(windows.join(self._root, path))
        except OSError:
            return None
        return status.st_ino, status.st_mtime_ns


def site_table_of(folder: Path) -> SiteTable:
    """For a command that needs a whole site of this release."""
    site = SiteFolder(folder)
    try:
        site.table(addresses.DISCOVERY)
        return site.site()
    except OSError as error:
        raise SiteError(f"{folder} is not a built site: {error}. `harness build` makes one.") from None
