"""Writes and removes files so that all of a change happens, or none of it, however the program is stopped.

A change is first written to a hidden folder, with a journal of where each file belongs. One rename of that folder
commits it. The files are then moved into place, by this command or, if it is stopped, by the next call of `recover`.
"""

import os
import shutil
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path, PurePath

import orjson

from generator import windows
from generator.errors import OutputError, naming_file
from generator.progress import Progress
from generator.store.locks import lock

STAGED, COMMITTED, DISCARDED = ".harness-staged", ".harness-committed", ".harness-discarded"
_JOURNAL = "journal.json"
_WORKFLOWS = PurePath(".github/workflows")
"""The one hidden folder that a change may touch, as `init` and `upgrade` write a workflow."""


@dataclass(frozen=True)
class FileChanges:
    """Paths are relative to the folder that is changed, with / between their parts."""

    write: Mapping[str, bytes] = field(default_factory=dict)
    remove: Collection[str] = ()
    empty_folders: Collection[str] = ()

    def __or__(self, other: "FileChanges") -> "FileChanges":
        """Both changes as one."""
        return FileChanges(
            {**self.write, **other.write}, [*self.remove, *other.remove], [*self.empty_folders, *other.empty_folders]
        )


@dataclass(frozen=True)
class _Journal:
    write: list[str]
    """The content of the nth waits in the file `new-n`."""
    remove: list[str]
    """The nth is moved to `old-n`, which shows that it is done."""
    empty_folders: list[str]
    digests: dict[str, str | None]
    """What each path held when the change was made."""


def commit(home: Path, change: FileChanges) -> None:
    """Make the change. The caller takes `lock(home)` and calls `recover` before it reads what it will change."""
    removed = [name for name in change.remove if name not in change.write and os.path.lexists(home / name)]
    digests = {name: _digest(home / name) for name in (*change.write, *removed)}
    journal = _Journal(list(change.write), removed, list(change.empty_folders), digests)
    _check_paths(home, journal)
    try:
        (home / STAGED).mkdir()
        for n, (name, content) in enumerate(change.write.items()):
            _write(home / STAGED / f"new-{n}", content, meant_for=home / name)
        _write(home / STAGED / _JOURNAL, orjson.dumps(journal), meant_for=home / STAGED / _JOURNAL)
        _sync_folder(home / STAGED)
        windows.replace(home / STAGED, home / COMMITTED)
        _finish(home)
    except BaseException:
        # After Ctrl-C or a failed write, leave either the old files or the new ones. Failing that, `recover` will.
        with suppress(OSError, OutputError):
            _finish(home) if (home / COMMITTED).exists() else discard(home / STAGED)
        raise


def recover(home: Path) -> bool:
    """Finish a change that was committed, and drop one that was not. Returns whether one was finished."""
    if not any(os.path.lexists(home / name) for name in (STAGED, COMMITTED, DISCARDED)):
        return False
    with lock(home):
        if committed := (home / COMMITTED).exists():
            _finish(home)
            Progress().say(f"Finished a change to {home} that an earlier command had begun.")
        discard(home / STAGED)
    return committed


def discard(folder: Path) -> None:
    """Remove a folder of work, if it is there. It is renamed first, so that nobody finds a part of it."""
    discarded = folder.with_name(DISCARDED)
    # What is left does no harm, so a corpus that may not be written can still be read.
    with suppress(OSError):
        shutil.rmtree(discarded, ignore_errors=True)
        windows.replace(folder, discarded)
        shutil.rmtree(discarded)


def create_folder(path: Path, change: FileChanges) -> None:
    """Make a new folder that holds the change's files. It appears whole, by one rename."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with _creating(path) as staged:
        folders = {staged, *(staged / name for name in change.empty_folders)}
        folders |= {staged / parent for name in change.write for parent in PurePath(name).parents}
        for folder in sorted(folders):
            folder.mkdir(parents=True, exist_ok=True)
        for name, content in change.write.items():
            _write(staged / name, content, meant_for=path / name)
        for folder in sorted(folders):
            _sync_folder(folder)


def create_private_file(path: Path, content: bytes) -> None:
    """Make a new file that only its owner may read. It appears whole, by one rename."""
    with _creating(path) as staged:
        _write(staged, content, meant_for=path, mode=0o600)


@contextmanager
def _creating(path: Path) -> Iterator[Path]:
    # The name keeps its ending, so that a rule such as *.key in .gitignore covers it too.
    staged = path.with_name(f"{STAGED}-{path.name}")

    def clear() -> None:
        shutil.rmtree(staged) if staged.is_dir() else staged.unlink(missing_ok=True)

    with lock(path.parent):
        try:
            clear()
            yield staged
            if os.path.lexists(path):
                raise OutputError(f"{path} exists already, and is never overwritten. Choose another name.")
            windows.replace(staged, path)
            _sync_folder(path.parent)
        finally:
            with suppress(OSError):
                clear()


def _finish(home: Path) -> None:
    """Put a committed change in place. Each step is one rename, and is passed over if it has been done."""
    committed = home / COMMITTED
    try:
        journal = _read_journal(home)
        _sync_folder(home)
        for n, name in enumerate(journal.remove):
            if os.path.lexists(home / name) and not os.path.lexists(committed / f"old-{n}"):
                _keep_if_edited(home / name, journal.digests.get(name))
                with suppress(FileNotFoundError):  # It has just been kept under another name.
                    windows.replace(home / name, committed / f"old-{n}")
        for name in journal.empty_folders:
            (home / name).mkdir(parents=True, exist_ok=True)
        for n, name in enumerate(journal.write):
            if (committed / f"new-{n}").exists():
                _check_path(home, name, removed=())
                (home / name).parent.mkdir(parents=True, exist_ok=True)
                _keep_if_edited(home / name, journal.digests.get(name))
                with naming_file(home / name):
                    windows.replace(committed / f"new-{n}", home / name)
        for folder in sorted({home / parent for name in journal.write for parent in PurePath(name).parents}):
            _sync_folder(folder)
    except OSError as error:
        raise OutputError(
            f"{error.filename}: {error.strerror}. Nothing is lost: once that is mended, the next command finishes "
            f"the change to {home}."
        ) from None
    discard(committed)


def _read_journal(home: Path) -> _Journal:
    path = home / COMMITTED / _JOURNAL
    try:
        journal = _Journal(**orjson.loads(path.read_bytes()))
        _check_paths(home, journal)
    except (FileNotFoundError, ValueError, TypeError):
        raise OutputError(f"{path} is missing or damaged. Move {path.parent} out of {home}.") from None
    return journal


def _check_paths(home: Path, journal: _Journal) -> None:
    """Refuse a change that could not be finished or, as a journal may come with a download, that leaves `home`."""
    for name in journal.remove:
        _check_path(home, name, removed=())
    for name in (*journal.write, *journal.empty_folders):
        _check_path(home, name, journal.remove)
    for name in journal.write:
        if (home / name).is_dir():
            raise OutputError(f"{home / name} is a folder, where a file must go. Move it away.")


def _check_path(home: Path, name: str, removed: Collection[str]) -> None:
    path = PurePath(name)
    in_hidden_folder = len(path.parts) > 1 and path.parts[0].startswith(".") and path.parent != _WORKFLOWS
    if path.anchor or ".." in path.parts or in_hidden_folder:
        raise OutputError(f"A change to {home} may not touch {name!r}. Move {home / COMMITTED} out of that folder.")
    for parent in reversed(path.parents[:-1]):
        folder = home / parent
        if parent.as_posix() in removed and not (folder.is_dir() and not folder.is_symlink()):
            return
        if folder.is_symlink() or folder.is_file():
            raise OutputError(f"{folder} is a file or a link, where a folder must be. Move it away.")


def _keep_if_edited(path: Path, expected: str | None) -> None:
    """Someone may have edited a file between an interruption and its recovery."""
    if (digest := _digest(path)) and digest != expected:
        kept = windows.replace(path, path.with_name(f"{path.name}.edited-{digest[:8]}"))
        Progress().say(f"{path} was edited while a change to it was unfinished. The edited file is now {kept}.")


def _digest(path: Path) -> str | None:
    with naming_file(path):
        return sha256(path.read_bytes()).hexdigest() if path.is_file() else None


def _write(path: Path, content: bytes, *, meant_for: Path, mode: int = 0o666) -> None:
    with naming_file(meant_for), open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def _sync_folder(folder: Path) -> None:
    """Make its names outlast a power cut. Windows and some network drives cannot, and go without."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
