"""File operations within one folder, through directory descriptors where the system has them."""

import os
from pathlib import Path
from types import TracebackType
from typing import Self

HAS_DIR_FD = os.open in os.supports_dir_fd
_BINARY = getattr(os, "O_BINARY", 0)
_CREATE = os.O_WRONLY | os.O_CREAT | os.O_EXCL | _BINARY
_MOST_OPEN = 64


class Tree:
    def __init__(self, root: Path, *, create: bool = False) -> None:
        self._root, self._create = str(root), create
        self._folders: dict[str, int | None] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        self._close()

    def write(self, path: str, content: bytes) -> os.stat_result:
        name, folder = self._locate(path)
        file = os.open(name, _CREATE, 0o666, dir_fd=folder)
        try:
            done = os.write(file, content)
            while done < len(content):
                done += os.write(file, content[done:])
            return os.fstat(file)
        finally:
            os.close(file)

    def link(self, existing: str, path: str) -> bool:
        """Give a file a second name, and say whether the file system allowed that."""
        self._trim()
        (old, old_folder), (new, new_folder) = self._find(existing), self._find(path)
        try:
            os.link(old, new, src_dir_fd=old_folder, dst_dir_fd=new_folder)
        except OSError:
            return False
        return True

    def stat(self, path: str) -> os.stat_result | None:
        try:
            name, folder = self._locate(path)
            return os.stat(name, dir_fd=folder, follow_symlinks=False)
        except (FileNotFoundError, NotADirectoryError):
            return None

    def read(self, path: str) -> bytes:
        name, folder = self._locate(path)
        with open(os.open(name, os.O_RDONLY | _BINARY, dir_fd=folder), "rb", buffering=0) as file:
            return file.readall()

    def _locate(self, path: str) -> tuple[str, int | None]:
        self._trim()
        return self._find(path)

    def _find(self, path: str) -> tuple[str, int | None]:
        folder, _, name = path.rpartition("/")
        if folder not in self._folders:
            whole = f"{self._root}/{folder}"
            if self._create:
                os.makedirs(whole, exist_ok=True)
            self._folders[folder] = os.open(whole, os.O_RDONLY | os.O_DIRECTORY) if HAS_DIR_FD else None
        descriptor = self._folders[folder]
        return (f"{self._root}/{path}", None) if descriptor is None else (name, descriptor)

    def _trim(self) -> None:
        # macOS allows a process 256 open files, and Psalms alone has 150 folders.
        if len(self._folders) > _MOST_OPEN:
            self._close()

    def _close(self) -> None:
        for descriptor in self._folders.values():
            if descriptor is not None:
                os.close(descriptor)
        self._folders.clear()
