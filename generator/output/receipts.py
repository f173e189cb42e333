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
from generator.output.staging import Receipt, sum_of_stamps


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
    lists = [receipt.list_name for receipt in receipts]
    shares = [partial(sum_of_stamps, out, lists, slice(n, None, cores)) for n in range(cores)]
    return sum(workers.run(shares, cores)) == sum(receipt.stamp for receipt in receipts)
