"""One hash of everything in some folders, to tell whether any of it has changed."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from operator import attrgetter
from pathlib import Path

from generator import bundled


def of_program() -> str:
    """The code and the bundled templates and scripts, by their files' sizes and times."""
    files = (entry for folder in (bundled.PACKAGE, bundled.TEMPLATES, bundled.EDGE) for entry in _files(folder))
    facts = attrgetter("st_size", "st_mtime_ns", "st_ctime_ns")
    return sha256(repr([(file.path, facts(file.stat())) for file in files]).encode()).hexdigest()


def of_parts(folder: Path) -> dict[str, str]:
    """Of each file and folder in it, by name."""
    return {entry.name: _of_contents(_files_of(entry)) for entry in _entries(folder)}


def of_folder(folder: Path) -> str:
    return _of_contents(_files(folder))


def _of_contents(files: Iterable[os.DirEntry[str]]) -> str:
    """A user's tools may keep a file's time when they change it."""
    digest = sha256()
    for entry in files:
        with open(entry, "rb", buffering=0) as file:
            content = file.readall()
        digest.update(b"%b\0%d\0" % (os.fsencode(entry), len(content)))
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
