"""What the last build left. It holds file times, so it lives outside the site. Losing it costs only time."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from generator import cache
from generator.output import ledger, workers
from generator.output.tree import Tree


@dataclass(frozen=True)
class Receipt:
    """What a job left in dist/. Kept between builds, so that an unchanged job is not run again."""

    key: str
    list_name: str
    files: int
    stamp: int
    """Sums the sizes of its files, and the times of those that it found already there."""
    since: int
    until: int
    """The times of the first and last that it wrote. Asking each file for its own would slow a build."""


@dataclass(frozen=True)
class Memory:
    jobs: dict[str, Receipt] = field(default_factory=dict)
    inputs: str = ""
    """A hash of all that the build read."""
    summary: Any = None
    """What a build with nothing to do reports."""
    flags: Sequence[str | None] = (None, None)
    """Its --base-url and --layout."""


def load(out: Path) -> Memory:
    try:
        saved = json.loads(cache.file(out, "json").read_bytes())
        return Memory(**saved | {"jobs": {job: Receipt(**each) for job, each in saved["jobs"].items()}})
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return Memory()


def save(out: Path, memory: Memory) -> None:
    with suppress(OSError):
        cache.file(out, "json").parent.mkdir(parents=True, exist_ok=True)
        cache.file(out, "json").write_text(json.dumps(asdict(memory)))


def intact(out: Path, memory: Memory) -> bool:
    """Is the site just as that build left it, with no other build begun since?"""
    receipts = list(memory.jobs.values())
    if any((out / ledger.HOME).glob("staging-*")) or ledger.names(out) != sorted(r.list_name for r in receipts):
        return False
    cores = workers.cores() if sum(receipt.files for receipt in receipts) > 20_000 else 1
    shares = [partial(_stamp, out, receipts, n, cores) for n in range(cores)]
    stamps = list(workers.run(shares, cores))
    return None not in stamps and sum(filter(None, stamps)) == sum(receipt.stamp for receipt in receipts)


def holds(out: Path, receipt: Receipt) -> bool:
    """Are the job's files all still as it left them?"""
    return _stamp(out, [receipt]) == receipt.stamp


def _stamp(out: Path, receipts: Sequence[Receipt], share: int = 0, shares: int = 1) -> int | None:
    """What the receipts' stamps are now, or one worker's share of that. None if a file is gone."""
    total = 0
    with suppress(FileNotFoundError, NotADirectoryError), Tree(out) as site:
        for receipt in receipts:
            paths, since, until = ledger.read(out, receipt.list_name), receipt.since, receipt.until
            for status in site.statuses(paths[len(paths) * share // shares : len(paths) * (share + 1) // shares]):
                total += status.st_size if since <= status.st_mtime_ns <= until else status.st_size + status.st_mtime_ns
        return total
    return None
