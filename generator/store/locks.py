"""Lets one command at a time change a folder, whoever runs it.

The lock is on the folder itself. So every user and container that sees the folder shares it, it needs no right to
write, and there is no file to commit, to publish or to leave behind.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from generator.errors import naming_file
from generator.progress import Progress

_held: ContextVar[tuple[Path, ...]] = ContextVar("held", default=())


@contextmanager
def lock(folder: Path) -> Iterator[None]:
    """Waits for any other holder. It may be nested."""
    with ExitStack() as release:
        if folder.resolve() not in _held.get():
            with naming_file(folder):
                _acquire(folder, release)
            release.callback(_held.reset, _held.set((*_held.get(), folder.resolve())))
        yield


def _acquire(folder: Path, release: ExitStack) -> None:
    if sys.platform == "win32":
        import filelock

        # Windows cannot lock a folder. This file goes on release, and whoever may not make it can change nothing there.
        with suppress(PermissionError):
            release.enter_context(filelock.FileLock(folder / ".harness-lock"))
        return
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY)
    release.callback(os.close, descriptor)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        Progress().say(f"Waiting for another command that is changing {folder}.")
        fcntl.flock(descriptor, fcntl.LOCK_EX)
