"""Builds again whenever an input is saved."""

import subprocess
import sys
import threading
from collections.abc import Sequence
from pathlib import Path

from generator.progress import Progress
from generator.store import corpus


def flags(out: Path, base_url: str | None, layout: str | None) -> list[str]:
    given = {"--out": out, "--base-url": base_url, "--layout": layout}
    return [f"{flag}={value}" for flag, value in given.items() if value]


def build_command(corpus_folder: Path, flags: Sequence[str]) -> list[str]:
    return [sys.executable, "-m", "generator", "build", f"--corpus={corpus_folder}", *flags]


def rebuild_on_save(corpus_folder: Path, flags: Sequence[str], stop: threading.Event | None = None) -> None:
    """Each build is a process of its own, so a refused one ends nothing but itself."""
    import watchfiles  # A compiled library, which a server that does not watch need not load.

    folders = [corpus_folder, *filter(None, [corpus.templates_of(corpus_folder)])]
    first = True
    # The watch starts before the first build, so that a save during that build is not missed.
    for changes in watchfiles.watch(*folders, stop_event=stop, yield_on_timeout=True, rust_timeout=200):
        if changes or first:
            subprocess.run(build_command(corpus_folder, flags))
            Progress().say(f"Watching {' and '.join(map(str, folders))}. Ctrl-C stops.")
            first = False
