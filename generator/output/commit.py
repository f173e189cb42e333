"""Moves staged files into dist/ by renaming, and removes those of ours that the site no longer has."""

import os
import unicodedata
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
    _make_way(out, staging, jobs, earlier)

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
        wanted = set(ledger.paths(out, current))
        stale -= wanted
        for old, new in _respelt(out, stale, wanted):
            _rename_parts(out, old, new)
            stale.discard(old)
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


def _make_way(out: Path, staging: Path, jobs: Sequence[Staged], earlier: list[str]) -> None:
    """Removes a file of ours where a folder is to go, or the reverse, and refuses to harm anyone else's."""
    unlisted = {path for job in jobs for path in job.unlisted}
    blocked = {path.relative_to(out).as_posix() for path in _blocked_folders(staging, out)}
    if not unlisted and not blocked:
        return
    ours = set(ledger.paths(out, earlier))
    unlisted -= ours
    unlisted -= {path for path, _ in _respelt(out, unlisted, ours)}
    files = {path: _files_at(out, path) for path in unlisted | blocked}
    if foreign := [path for path, found in files.items() if (out / path).is_symlink() or not found or found - ours]:
        raise OutputError(
            f"{out} holds files that harness did not write, where the site needs its own: {some(sorted(foreign))}. "
            "Nothing was changed. Move them away, or choose another --out."
        )
    _remove(out, set().union(*files.values()))


def _files_at(out: Path, path: str) -> set[str]:
    if not (out / path).is_dir():
        return {path}
    return {each.relative_to(out).as_posix() for each in (out / path).rglob("*") if not each.is_dir()}


def _respelt(out: Path, paths: set[str], others: set[str]) -> list[tuple[str, str]]:
    """Pairs one of each that are the same file, as Map.pdf and map.pdf are on macOS and Windows."""
    by_folded = {_folded(path): path for path in paths}
    alike = [(by_folded[folded], other) for other in others if (folded := _folded(other)) in by_folded] if paths else []
    return [pair for pair in alike if _is_one_file(*(out / path for path in pair))]


def _folded(path: str) -> str:
    return unicodedata.normalize("NFC", path).lower()


def _is_one_file(one: Path, other: Path) -> bool:
    return one.exists() and other.exists() and one.samefile(other)


def _rename_parts(out: Path, old: str, new: str) -> None:
    folder = out
    for before, after in zip(old.split("/"), new.split("/"), strict=True):
        if before != after:
            # Some file systems take a change of case alone for no change.
            windows.replace(windows.replace(folder / before, folder / f"{after}{ledger.HOME}"), folder / after)
        folder /= after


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
