"""One job's work: render its files, and stage those that differ from what is published."""

import os
import stat
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from generator.output import ledger
from generator.output.files import File
from generator.output.receipts import Receipt, holds
from generator.output.tree import Tree


@dataclass(frozen=True)
class Job:
    name: str
    key: str
    """Changes whenever the job's files might."""
    render: Callable[[], Iterable[File]]
    """It must survive pickling."""
    lane: str = ""
    """Jobs that name the same lane run in one worker, one after another."""
    source: str = ""
    """Empty for what a site has once."""

    def is_unchanged(self, earlier: Mapping[str, Receipt]) -> bool:
        return self.name in earlier and earlier[self.name].key == self.key


@dataclass(frozen=True)
class Staged:
    job: str
    receipt: Receipt
    written: int = 0
    unlisted: tuple[str, ...] = ()
    """Paths where something else is in the way that this job did not write."""


def in_lanes(jobs: Iterable[Job], earlier: Mapping[str, Receipt]) -> list[list[Job]]:
    """Those with the least share of unchanged jobs go first, as they take the longest."""
    lanes: dict[str, list[Job]] = {}
    for job in jobs:
        lanes.setdefault(job.lane or job.name, []).append(job)
    return sorted(lanes.values(), key=lambda lane: sum(job.is_unchanged(earlier) for job in lane) / len(lane))


def stage_lane(jobs: list[Job], earlier: Mapping[str, Receipt], out: Path, staging: Path, cold: bool) -> list[Staged]:
    return [stage(job, earlier.get(job.name), out, staging, cold) for job in jobs]


def stage(job: Job, earlier: Receipt | None, out: Path, staging: Path, cold: bool) -> Staged:
    """`cold` says that `out` is empty, so there is nothing to compare with."""
    if earlier and earlier.key == job.key and holds(out, earlier):
        return Staged(job.name, earlier)
    paths: list[str] = []
    replaced: list[str] = []
    written: list[str] = []
    stamp = 0
    with Tree(out) as site, Tree(staging) as new:
        for names, content in job.render():
            paths += names
            stamp += len(content) * len(names)
            if not cold:
                found = {path: status for path in names if (status := site.stat(path))}
                kept = {path for path, status in found.items() if _same(site, path, status, content)}
                stamp += sum(found[path].st_mtime_ns for path in kept)
                replaced += found.keys() - kept
                names = tuple(path for path in names if path not in kept)
            if names:
                new.write(names, content)
                written += names
        since, until = [each.st_mtime_ns for each in new.statuses(written[:1] + written[-1:])] or (0, -1)
        list_name, listing = ledger.entry(job.name, paths)
        list_path = f"{ledger.LISTS}/{list_name}"
        if not ((status := site.stat(list_path)) and _same(site, list_path, status, listing)):
            new.write([list_path], listing)
    ours = set(ledger.paths(out, ledger.names(out, job.name))) if replaced else set()
    unlisted = tuple(path for path in replaced if path not in ours)
    return Staged(job.name, Receipt(job.key, list_name, len(paths), stamp, since, until), len(written), unlisted)


def _same(site: Tree, path: str, status: os.stat_result, content: bytes) -> bool:
    return stat.S_ISREG(status.st_mode) and status.st_size == len(content) and site.read(path) == content
