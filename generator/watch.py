"""Builds again whenever an input is saved."""

import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from importlib import import_module
from pathlib import Path

from generator import fingerprint
from generator.progress import Progress
from generator.store import homes, own_files


def flags(out: Path, base_url: str | None, layout: str | None) -> list[str]:
    given = {"--out": out, "--base-url": base_url, "--layout": layout}
    return [f"{flag}={value}" for flag, value in given.items() if value]


def build_command(corpus_folder: Path, flags: Sequence[str], module: str = "generator") -> list[str]:
    return [sys.executable, "-m", module, "build", f"--corpus={corpus_folder}", *flags]


def rebuild_on_save(corpus_folder: Path, flags: Sequence[str], stop: threading.Event | None = None) -> None:
    """Each build is a process of its own, so a refused one ends nothing but itself."""
    # The watch starts before the first build, so that a save during that build is not missed.
    saves = _saves(corpus_folder, stop)
    awaited: Iterator[object] = saves
    while True:
        with subprocess.Popen(build_command(corpus_folder, flags, __name__), stdin=subprocess.PIPE) as build:
            try:
                if next(awaited, None) is None:
                    return
                build.communicate(b"\n")
            finally:
                build.kill()
        Progress().say(f"Watching {' and '.join(map(str, _folders(corpus_folder)))}. Ctrl-C stops.")
        awaited = filter(None, saves)


def _folders(corpus_folder: Path) -> list[Path]:
    beside = [homes.templates_of(corpus_folder), *own_files.folders(corpus_folder)]
    return [corpus_folder, *(folder for folder in beside if folder and folder.is_dir())]


def _saves(corpus_folder: Path, stop: threading.Event | None) -> Iterator[bool]:
    """Five times a second, whether anything was saved. A folder that is made meanwhile is watched from then on."""
    import watchfiles  # A compiled library, which a server that does not watch need not load.

    is_new = False
    while not (stop and stop.is_set()):
        folders = _folders(corpus_folder)
        for changes in watchfiles.watch(*folders, stop_event=stop, yield_on_timeout=True, rust_timeout=200):
            yield bool(changes) or is_new
            if is_new := _folders(corpus_folder) != folders:
                break


def _build_when_told() -> None:
    """The next build's process starts early, so that a save does not wait for Python and its imports."""
    try:
        program = fingerprint.of_program()
        for module in ("cli.building", "build.load", "build.jobs", "build.overview", "output.publish"):
            import_module(f"generator.{module}")
        is_told = sys.stdin.readline()
    except KeyboardInterrupt:
        return
    if is_told and fingerprint.of_program() != program:  # harness was upgraded while this waited.
        subprocess.run([sys.executable, "-m", "generator", *sys.argv[1:]])
    elif is_told:
        import_module("generator.cli").main(prog_name="harness")


if __name__ == "__main__":
    _build_when_told()
