"""The record of which files in dist/ are ours: a list of paths for each job, named by its own hash.

A new list is put in place before any of its files, and an old one is removed after its last file. So, whenever
a build is killed, the lists together still name everything that we wrote.
"""

import re
from collections.abc import Iterable, Iterator
from hashlib import sha256
from pathlib import Path

from generator.errors import OutputError

HOME = ".harness"
LISTS = f"{HOME}/files"

# The lists travel with the site, so they are not trusted to stay inside it.
_ESCAPES = re.compile(r"[\\:\x00]|^/|(^|/)\.\.(/|$)", re.MULTILINE)


def entry(job: str, paths: Iterable[str]) -> tuple[str, bytes]:
    """A list's file name and content."""
    content = "\n".join(paths).encode()
    return f"{job}@{sha256(content).hexdigest()[:16]}", content


def source_of(name: str) -> str | None:
    """The source in the name of a job or its list. None for the default source, and for what a site has once."""
    return name.partition("+")[0] if "+" in name else None


def names(out: Path, job: str = "*") -> list[str]:
    return sorted(path.name for path in (out / LISTS).glob(f"{job}@*"))


def read(folder: Path, name: str) -> list[str]:
    path = folder / LISTS / name
    text = path.read_text("utf-8", "replace")
    if (".." in text or "\n/" in f"\n{text}" or any(c in text for c in "\\:\0")) and _ESCAPES.search(text):
        raise OutputError(f"{path} names a file outside the site. Delete the output folder and build again.")
    return text.splitlines()


def paths(out: Path, lists: Iterable[str]) -> Iterator[str]:
    for name in lists:
        yield from read(out, name)
