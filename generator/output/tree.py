"""File operations within one folder, through directory descriptors where the system has them."""

import os
from collections.abc import Sequence
from pathlib import Path
from types import TracebackType
from typing import Self

from generator import windows

HAS_DIR_FD = os.open in os.supports_dir_fd
_BINARY = getattr(os, "O_BINARY", 0)
_CREATE = os.O_WRONLY | os.O_CREAT | os.O_EXCL | _BINARY
_MAX_OPEN = 64


def stamp(status: os.stat_result) -> int:
    """A number that changes when the file does. It survives renaming and linking."""
    return hash((status.st_size, status.st_mtime_ns, status.st_ino))


class Tree:
    def __init__(self, root: Path, *, create: bool = False) -> None:
        self._root, self._create = str(windows.long_path(root)), create
        self._folders: dict[str, int | None] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        self._close()

    def write(self, paths: Sequence[str], content: bytes) -> int:
        """Create files with one content, as hard links where the file system allows. Returns their stamps' sum."""
        name, folder = self._find(paths[0])
        file = os.open(name, _CREATE, 0o666, dir_fd=folder)
        try:
            done = os.write(file, content)
            while done < len(content):
                done += os.write(file, content[done:])
            total = each = stamp(os.fstat(file))
        finally:
            os.close(file)
        for path in paths[1:]:
            other, other_folder = self._find(path, keep_open=True)
            try:
                os.link(name, other, src_dir_fd=folder, dst_dir_fd=other_folder)
                total += each
            except OSError:
                return total + self.write(paths[paths.index(path) :], content)
        return total

    def stat(self, path: str) -> os.stat_result | None:
        try:
            name, folder = self._find(path)
            return os.stat(name, dir_fd=folder, follow_symlinks=False)
        except (FileNotFoundError, NotADirectoryError):
            return None

    def read(self, path: str) -> bytes:
        name, folder = self._find(path)
        with open(os.open(name, os.O_RDONLY | _BINARY, dir_fd=folder), "rb", buffering=0) as file:
            return file.readall()

    def _find(self, path: str, keep_open: bool = False) -> tuple[str, int | None]:
        folder, _, name = path.rpartition("/")
        if (descriptor := self._folders.get(folder)) is not None:
            return name, descriptor
        if folder not in self._folders:
            # macOS allows a process 256 open files, and Psalms alone has 150 folders.
            if len(self._folders) > _MAX_OPEN and not keep_open:
                self._close()
            self._folders[folder] = descriptor = self._open(windows.join(self._root, folder))
        return (windows.join(self._root, path), None) if descriptor is None else (name, descriptor)

    def _open(self, folder: str) -> int | None:
        if self._create:
            os.makedirs(folder, exist_ok=True)
        return os.open(folder, os.O_RDONLY | os.O_DIRECTORY) if HAS_DIR_FD else None

    def _close(self) -> None:
        for descriptor in self._folders.values():
            if descriptor is not None:
                os.close(descriptor)
        self._folders.clear()
