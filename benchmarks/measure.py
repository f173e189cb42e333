"""Runs a command, and reports its time and its largest process."""

import compileall
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import tomlkit

from generator import bundled

HARNESS = (sys.executable, "-m", "generator")


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float


def run(*command: object) -> Run:
    """A small launcher starts the command, because a child's peak memory begins at its parent's."""
    launcher = (
        "import os, subprocess, sys, time\n"
        "start = time.perf_counter()\n"
        "child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)\n"
        "_, status, usage = os.wait4(child.pid, 0)\n"
        "print(time.perf_counter() - start, usage.ru_maxrss)\n"
        "sys.exit(status != 0)"
    )
    time.sleep(0.2)  # The kernel is still freeing the last run's files.
    done = subprocess.run([sys.executable, "-c", launcher, *map(str, command)], capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{command} failed:\n{done.stderr}")
    seconds, peak = map(float, done.stdout.split())
    return Run(seconds, peak / (2**20 if sys.platform == "darwin" else 2**10))


def typical(runs: Sequence[Run]) -> Run:
    return Run(median(each.seconds for each in runs), max(each.megabytes for each in runs))


def count_files(folder: Path) -> int:
    return sum(len(names) for _, _, names in os.walk(folder))


@contextmanager
def workspace(parent: Path | None = None) -> Iterator[Path]:
    """With no `parent`, a folder in memory where there is one, so that the disk is not what is measured."""
    compileall.compile_dir(bundled.PACKAGE, quiet=1)
    with tempfile.TemporaryDirectory(dir=parent or ("/dev/shm" if os.path.isdir("/dev/shm") else None)) as folder:
        os.environ["XDG_CACHE_HOME"] = f"{folder}/cache"
        yield Path(folder)


def forget_builds() -> None:
    """A cold build has no outlines of its sources either."""
    shutil.rmtree(os.environ["XDG_CACHE_HOME"], ignore_errors=True)


def signed_corpus(work: Path, dialect: str) -> Path:
    """A copy of the bundled corpus, signed with a new key."""
    corpus, key = Path(shutil.copytree(bundled.CORPUS, work / dialect)), work / f"{dialect}.key"
    settings = tomlkit.parse((corpus / "sources.toml").read_text("utf-8"))
    settings.setdefault("site", {})["dialect"] = dialect
    (corpus / "sources.toml").write_text(tomlkit.dumps(settings), "utf-8")
    run(*HARNESS, "keygen", key)
    run(*HARNESS, "sign", "kjv-1769", "--key", key, "--corpus", corpus)
    return corpus


def verdict(label: str, value: float, *, most: float | None = None, least: float | None = None) -> bool:
    met = (most is None or value <= most) and (least is None or value >= least)
    bar = f"at most {most:,g}" if most is not None else f"at least {least:,g}"
    print(f"{label:<52}{round(value, 2):>10,g}   {bar:<16}{'ok' if met else 'MISSED'}")
    return met
