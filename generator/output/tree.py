"""File operations within one folder. A site has 100,000 files, so each takes as few steps as it can."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from types import TracebackType
from typing import Self

from generator import windows

HAS_DIR_FD = os.open in os.supports_dir_fd
_BINARY = getattr(os, "O_BINARY", 0)
_CREATE = os.O_WRONLY | os.O_CREAT | os.O_EXCL | _BINARY


class Tree:
    """Its paths start from a descriptor of the folder where the system has those, which saves looking it up."""

    def __init__(self, root: Path) -> None:
        self._root = str(windows.long_path(root))
        self._descriptor = os.open(self._root, os.O_RDONLY | os.O_DIRECTORY) if HAS_DIR_FD else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)

    def write(self, paths: Sequence[str], content: bytes) -> None:
        """Create files with one content, as hard links where the file system allows."""
        root = self._descriptor
        names = paths if root is not None else self._named(paths)
        try:
            file = os.open(names[0], _CREATE, 0o666, dir_fd=root)
        except FileNotFoundError:
            self._make_folders(paths)
            file = os.open(names[0], _CREATE, 0o666, dir_fd=root)
        try:
            done = os.write(file, content)
            while done < len(content):
                done += os.write(file, content[done:])
        finally:
            os.close(file)
        for copy in names[1:]:
            try:
                os.link(names[0], copy, src_dir_fd=root, dst_dir_fd=root)
            except OSError:
                self.write([paths[names.index(copy)]], content)

    def stat(self, path: str) -> os.stat_result | None:
        (name,) = self._named([path])
        try:
            return os.lstat(name, dir_fd=self._descriptor)
        except (FileNotFoundError, NotADirectoryError):
            return None

    def statuses(self, paths: Sequence[str]) -> Iterator[os.stat_result]:
        """Raises OSError if one of the files is gone."""
        return map(partial(os.lstat, dir_fd=self._descriptor), self._named(paths))

    def read(self, path: str) -> bytes:
        (name,) = self._named([path])
        with open(os.open(name, os.O_RDONLY | _BINARY, dir_fd=self._descriptor), "rb", buffering=0) as file:
            return file.readall()

    def _named(self, paths: Sequence[str]) -> Sequence[str]:
        """As the system is given them."""
        return paths if self._descriptor is not None else [windows.join(self._root, path) for path in paths]

    def _make_folders(self, paths: Iterable[str]) -> None:
        for path in paths:
            os.makedirs(os.path.dirname(windows.join(self._root, path)), exist_ok=True)
