"""The steps of writing a site."""

import os
import secrets
import shutil
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import filelock

from generator import windows
from generator.errors import OutputError
from generator.output import ledger, workers
from generator.output.commit import commit
from generator.output.receipts import Receipt
from generator.output.staging import Job, Staged, in_lanes, stage_lane
from generator.progress import Progress


@dataclass(frozen=True)
class Written:
    receipts: dict[str, Receipt]
    written: int
    removed: int


def publish(
    out: Path,
    jobs: Sequence[Job],
    earlier: Mapping[str, Receipt],
    *,
    last: str,
    cores: int,
    progress: Progress,
    found_whole: Callable[[], Container[str]] = set,
    stays: Callable[[str], bool] = lambda job: False,
) -> Written:
    """Make `out` hold the jobs' files. Until all of them are rendered, the site that is there stays as it is.

    `found_whole` names the jobs whose earlier files have just been looked at, and are as they were.
    """
    site = windows.long_path(out)
    try:
        with _locked(out, progress):
            whole = found_whole()
            kept = {job.name for job in jobs if job.name in whole and job.is_unchanged(earlier)}
            staged = [Staged(name, earlier[name]) for name in sorted(kept)]
            with _staging(site) as staging:
                cold = set(os.listdir(site)) <= {ledger.HOME, ".gitkeep"}
                with progress.step("render"):
                    calls = [
                        partial(stage_lane, lane, _receipts_of(lane, earlier), site, staging, cold)
                        for lane in in_lanes([job for job in jobs if job.name not in kept], earlier)
                    ]
                    lanes = progress.count(workers.run(calls, cores), len(calls), "Writing")
                    staged += [job for lane in lanes for job in lane]
                with progress.step("publish"):
                    removed = commit(site, staging, staged, last, stays)
    except OSError as error:
        raise OutputError(f"Cannot write {out}: {error}. Mend that and build again; no file is half written.") from None
    return Written({job.job: job.receipt for job in staged}, sum(job.written for job in staged), removed)


def _receipts_of(lane: list[Job], earlier: Mapping[str, Receipt]) -> dict[str, Receipt]:
    return {job.name: earlier[job.name] for job in lane if job.name in earlier}


@contextmanager
def _locked(out: Path, progress: Progress) -> Iterator[None]:
    (out / ledger.HOME).mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(out / ledger.HOME / "lock")
    try:
        lock.acquire(timeout=0)
    except filelock.Timeout:
        progress.say(f"Waiting for another build of {out} to end.")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _staging(out: Path) -> Iterator[Path]:
    """A folder on the same file system as the site. Its name is new, in case a killed build's worker lingers."""
    for abandoned in (out / ledger.HOME).glob("staging-*"):
        shutil.rmtree(abandoned, ignore_errors=True)
    # On Windows, mkdtemp's folder is its owner's alone, and so is each file that is made there, wherever it is moved.
    staging = out / ledger.HOME / f"staging-{secrets.token_hex(4)}"
    staging.mkdir()
    try:
        yield staging
    finally:
        shutil.rmtree(staging, ignore_errors=True)
