"""Moves staged files into dist/ by renaming, and removes those of ours that the site no longer has."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from generator import windows
from generator.errors import OutputError, some
from generator.output import ledger
from generator.output.staging import Staged


def commit(out: Path, staging: Path, jobs: Sequence[Staged], last: str, stays: Callable[[str], bool]) -> int:
    """Publish what is staged, with every file named `last` at the very end. Returns the number of files removed.

    `stays` says of a job that did not run whether its earlier files are still wanted.
    """
    earlier = ledger.names(out)
    current = {job.receipt.list_name for job in jobs} | {name for name in earlier if stays(name.rpartition("@")[0])}
    _refuse_harm(out, staging, jobs, earlier)

    finals = sorted((path for pattern in (last, f"*/*/{last}") for path in staging.glob(pattern)), key=_deepest_first)
    held = {
        path.relative_to(staging): windows.replace(path, staging / f"{ledger.HOME}.{n}")
        for n, path in enumerate(finals)
    }
    if (staging / ledger.HOME).exists():
        _merge(staging / ledger.HOME, out / ledger.HOME)
    for name in _publishing_order(staging):
        if not name.startswith(ledger.HOME):
            _merge(staging / name, out / name)

    outdated = [name for name in earlier if name not in current]
    stale = set(ledger.paths(out, outdated))
    if stale:
        stale.difference_update(ledger.paths(out, current))
        _remove(out, stale)
    for path, file in held.items():
        (out / path).parent.mkdir(exist_ok=True)
        windows.replace(file, out / path)
    for name in outdated:
        windows.unlink(out / ledger.LISTS / name)
    return len(stale)


def _publishing_order(folder: Path) -> list[str]:
    """Tables last, and folders before files, so that a resolver never reads a table that names a file yet to come."""
    with os.scandir(folder) as entries:
        ordered = sorted(entries, key=lambda entry: (entry.name == "tables", not entry.is_dir(), entry.name))
    return [entry.name for entry in ordered]


def _deepest_first(path: Path) -> int:
    return -len(path.parts)


def _refuse_harm(out: Path, staging: Path, jobs: Sequence[Staged], earlier: list[str]) -> None:
    foreign = {path for job in jobs for path in job.unlisted}
    if foreign:
        foreign.difference_update(ledger.paths(out, earlier))
    foreign.update(path.relative_to(out).as_posix() for path in _blocked_folders(staging, out))
    if foreign:
        raise OutputError(
            f"{out} holds files that harness did not write, where the site needs its own: {some(sorted(foreign))}. "
            "Nothing was changed. Move them away, or choose another --out."
        )


def _blocked_folders(staged: Path, published: Path) -> Iterator[Path]:
    """Files and symbolic links that stand where the site has a folder."""
    with os.scandir(staged) as entries:
        folders = [entry.name for entry in entries if entry.is_dir()]
    for name in folders:
        target = published / name
        if target.is_symlink() or target.is_file():
            yield target
        elif target.exists():
            yield from _blocked_folders(staged / name, target)


def _merge(staged: Path, published: Path) -> None:
    """A folder that is new moves whole, so a cold build costs a handful of renames."""
    if published.is_dir() and staged.is_dir():
        for name in _publishing_order(staged):
            _merge(staged / name, published / name)
    else:
        windows.replace(staged, published)


def _remove(out: Path, paths: set[str]) -> None:
    inside = out.resolve()
    folders = {folder: inside / folder for folder in {path.rpartition("/")[0] for path in paths}}
    # A folder that has become a link leads to files that are not ours.
    folders = {name: folder for name, folder in folders.items() if folder.resolve() == folder}
    for path in paths:
        if path.rpartition("/")[0] in folders:
            with suppress(FileNotFoundError, NotADirectoryError, IsADirectoryError):
                windows.unlink(windows.join(inside, path))
    emptied = {parent for name in folders for parent in (Path(name), *Path(name).parents) if parent.parts}
    for folder in sorted(emptied, key=_deepest_first):
        with suppress(OSError):
            (inside / folder).rmdir()
