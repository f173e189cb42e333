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
from typing import Any, TypeVar

from generator.errors import OutputError

T = TypeVar("T")

# More workers than this only queue for the same few directories, and each holds an edition in memory.
MAX_WORKERS = 8
# Below this many verses, starting workers costs more than it saves.
FEW_VERSES = 1000

_inherited: Sequence[Callable[[], Any]] = ()
"""In a forked worker, the calls that it may be asked to make."""


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MAX_WORKERS)


def cores_for(verses: int) -> int:
    return cores() if verses > FEW_VERSES else 1


def are_forked() -> bool:
    """Whether a worker starts with all that this process holds. If not, each call is pickled for it."""
    chosen = multiprocessing.get_start_method(allow_none=True)
    return chosen == "fork" if chosen else sys.platform == "linux"


def run(calls: Sequence[Callable[[], T]], workers: int) -> Iterator[T]:
    """Start the calls in order, and give each result when it is ready."""
    if workers == 1:
        yield from (call() for call in calls)
        return
    forked = are_forked()
    context = multiprocessing.get_context("fork" if forked else "spawn")
    pool = ProcessPoolExecutor(workers, context, initializer=_start, initargs=(calls if forked else (),))
    try:
        with _without_main_module():
            futures = [pool.submit(_inherited_call, n) if forked else pool.submit(call) for n, call in enumerate(calls)]
        yield from (future.result() for future in as_completed(futures))
    except BrokenProcessPool:
        raise OutputError("A worker was killed, perhaps for lack of memory. The site is as it was.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _inherited_call(n: int) -> Any:
    return _inherited[n]()


@contextmanager
def _without_main_module() -> Iterator[None]:
    """A worker that is not forked, as on Windows and macOS, would first run the script that called the build."""
    main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main


def _start(calls: Sequence[Callable[[], Any]]) -> None:
    """A worker leaves Ctrl-C to the parent, and dies when it does."""
    global _inherited
    _inherited = calls
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait, daemon=True).start()
