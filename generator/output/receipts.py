"""What the last build left. It holds file times, so it lives outside the site. Losing it costs only time."""

import json
import mmap
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from generator import cache
from generator.output import ledger, workers
from generator.output.tree import Tree

MANY_FILES = 20_000
"""With fewer, to start a worker costs more than to look at them all."""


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
    if not _is_the_last(out, memory):
        return False
    cores = _cores_for(memory)
    shares = [partial(_stamp, out, receipts, n, cores) for n in range(cores)]
    stamps = list(workers.run(shares, cores))
    return None not in stamps and sum(filter(None, stamps)) == sum(receipt.stamp for receipt in receipts)


@contextmanager
def checked_ahead(out: Path, memory: Memory) -> Iterator[Callable[[], set[str]]]:
    """Looks at the jobs' files on a core that would be idle while the corpus is read.

    Call what is yielded once the site is locked. It gives the jobs that hold, of those that there was time for.
    """
    if not (_cores_for(memory) > 1 and workers.are_forked() and _is_the_last(out, memory)):
        yield set
        return
    last_change, is_time_up = (out / ledger.HOME).stat().st_mtime_ns, mmap.mmap(-1, 1)

    def look() -> set[str]:
        largest_first = sorted(memory.jobs.items(), key=lambda job: -job[1].files)
        return {name for name, receipt in largest_first if not is_time_up[0] and holds(out, receipt)}

    def found() -> set[str]:
        is_time_up[0] = True
        # Each build makes its staging folder there, so this shows whether another has had the lock meanwhile.
        return result() if (out / ledger.HOME).stat().st_mtime_ns == last_change else set()

    with is_time_up, workers.beside(look) as result:
        yield found


def _is_the_last(out: Path, memory: Memory) -> bool:
    lists = sorted(receipt.list_name for receipt in memory.jobs.values())
    return not any((out / ledger.HOME).glob("staging-*")) and ledger.names(out) == lists


def _cores_for(memory: Memory) -> int:
    return workers.cores() if sum(receipt.files for receipt in memory.jobs.values()) > MANY_FILES else 1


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
