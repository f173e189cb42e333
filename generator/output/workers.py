"""Runs calls on every core."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from types import ModuleType
from typing import TypeVar

from generator.errors import OutputError

T = TypeVar("T")

# More workers than this only queue for the same few directories, and each holds an edition in memory.
MAX_WORKERS = 8
# Below this many verses, starting workers costs more than it saves.
FEW_VERSES = 1000


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MAX_WORKERS)


def cores_for(verses: int) -> int:
    return cores() if verses > FEW_VERSES else 1


def run(calls: Sequence[Callable[[], T]], workers: int) -> Iterator[T]:
    """Start the calls in order, and give each result when it is ready."""
    if workers == 1:
        yield from (call() for call in calls)
        return
    pool = ProcessPoolExecutor(workers, initializer=_follow_parent)
    try:
        with _without_main_module():
            futures = [pool.submit(call) for call in calls]
        yield from (future.result() for future in as_completed(futures))
    except BrokenProcessPool:
        raise OutputError("A worker was killed, perhaps for lack of memory. The site is as it was.") from None
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _without_main_module() -> Iterator[None]:
    """A worker that is not forked, as on Windows and macOS, would first run the script that called the build."""
    main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and die when it does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait, daemon=True).start()
