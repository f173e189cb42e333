"""One hash of everything in some folders, to tell whether any of it has changed."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from operator import attrgetter
from pathlib import Path

from generator import bundled

_PROGRAM = (bundled.PACKAGE, bundled.TEMPLATES, bundled.EDGE)


def of_program(*, on_any_machine: bool = False) -> str:
    """The code and the bundled templates and scripts. Files' sizes and times are quicker to get than their bytes."""
    if on_any_machine:
        return sha256("".join(map(of_folder, _PROGRAM)).encode()).hexdigest()
    files = (entry for folder in _PROGRAM for entry in _files(folder))
    facts = attrgetter("st_size", "st_mtime_ns", "st_ctime_ns")
    return sha256(repr([(file.path, facts(file.stat())) for file in files]).encode()).hexdigest()


def of_libraries() -> list[int]:
    """It changes when any library is installed or removed. Asking for their versions would take longer."""
    folders = (folder for folder in sys.path if folder.endswith("-packages") and os.path.isdir(folder))
    return [os.stat(folder).st_mtime_ns for folder in folders]


def of_parts(folder: Path) -> dict[str, str]:
    """Of each file and folder in it, by name."""
    return {entry.name: _of_contents(entry.path, _files_of(entry)) for entry in _entries(folder)}


def of_folder(folder: Path) -> str:
    """It does not depend on where the folder is."""
    return _of_contents(str(folder), _files(folder))


def _of_contents(top: str, files: Iterable[os.DirEntry[str]]) -> str:
    """A user's tools may keep a file's time when they change it."""
    digest = sha256()
    for entry in files:
        with open(entry, "rb", buffering=0) as file:
            content = file.readall()
        digest.update(b"%b\0%d\0" % (os.fsencode(entry.path[len(top) :]), len(content)))
        digest.update(content)
    return digest.hexdigest()


def _files(folder: Path | str) -> Iterator[os.DirEntry[str]]:
    for entry in _entries(folder):
        yield from _files_of(entry)


def _files_of(entry: os.DirEntry[str]) -> Iterable[os.DirEntry[str]]:
    return _files(entry.path) if entry.is_dir() else [entry]


def _entries(folder: Path | str) -> list[os.DirEntry[str]]:
    shown = []
    with suppress(PermissionError), os.scandir(folder) as listed:  # Such as lost+found, which no build reads.
        shown = [entry for entry in listed if not entry.name.startswith((".", "__pycache__", "_bundled"))]
    return sorted(shown, key=attrgetter("name"))
