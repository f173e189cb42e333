"""One job's work: render its files, and stage those that differ from what is published."""

import os
import stat
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from generator.output import ledger
from generator.output.files import File
from generator.output.tree import Tree, stamp


@dataclass(frozen=True)
class Job:
    name: str
    key: str
    """Changes whenever the job's files might."""
    render: Callable[[], Iterable[File]]
    """It must survive pickling."""


@dataclass(frozen=True)
class Receipt:
    """What a job left in dist/. Kept between builds, so that an unchanged job is not run again."""

    key: str
    list_name: str
    files: int
    stamp: int
    """Sums the sizes, times and inodes of its files."""


@dataclass(frozen=True)
class Staged:
    job: str
    receipt: Receipt
    written: int = 0
    unlisted: tuple[str, ...] = ()
    """Paths where something else is in the way that this job did not write."""


def holds(out: Path, receipt: Receipt) -> bool:
    """Are the job's files all still as it left them?"""
    if not (out / ledger.LISTS / receipt.list_name).exists():
        return False
    return receipt.stamp == sum_of_stamps(out, [receipt.list_name])


def sum_of_stamps(out: Path, lists: Iterable[str], share: slice = slice(None)) -> int:
    """Of the files in the ledger's lists, or of one worker's share of each list."""
    with Tree(out) as site:
        return sum(
            stamp(status) for name in lists for path in ledger.read(out, name)[share] if (status := site.stat(path))
        )


def stage(job: Job, earlier: Receipt | None, out: Path, staging: Path, cold: bool) -> Staged:
    """`cold` says that `out` is empty, so there is nothing to compare with."""
    if earlier and earlier.key == job.key and holds(out, earlier):
        return Staged(job.name, earlier)
    paths: list[str] = []
    replaced: list[str] = []
    total = written = 0
    with Tree(out) as site, Tree(staging, create=True) as new:
        for names, content in job.render():
            paths += names
            if not cold:
                found = {path: status for path in names if (status := site.stat(path))}
                kept = {path for path, status in found.items() if _same(site, path, status, content)}
                total += sum(stamp(found[path]) for path in kept)
                replaced += found.keys() - kept
                names = tuple(path for path in names if path not in kept)
            if names:
                total += new.write(names, content)
                written += len(names)
        list_name, listing = ledger.entry(job.name, paths)
        list_path = f"{ledger.LISTS}/{list_name}"
        if not ((status := site.stat(list_path)) and _same(site, list_path, status, listing)):
            new.write([list_path], listing)
    ours = set(ledger.paths(out, ledger.names(out, job.name))) if replaced else set()
    unlisted = tuple(path for path in replaced if path not in ours)
    return Staged(job.name, Receipt(job.key, list_name, len(paths), total), written, unlisted)


def _same(site: Tree, path: str, status: os.stat_result, content: bytes) -> bool:
    return stat.S_ISREG(status.st_mode) and status.st_size == len(content) and site.read(path) == content
