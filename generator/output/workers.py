"""Runs calls on every core."""

import gc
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
from typing import Any, TypeVar, cast

from generator.errors import OutputError

T = TypeVar("T")

# More workers than this only queue for the same few directories, and each holds an edition in memory.
MAX_WORKERS = 8
# Below this many verses, starting workers costs more than it saves.
FEW_VERSES = 1000
_KILLED = "A worker was killed, perhaps for lack of memory. The site is as it was."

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
    pool = ProcessPoolExecutor(workers, _context(), initializer=_start, initargs=(calls if forked else (),))
    try:
        with _without_main_module():
            futures = [pool.submit(_inherited_call, n) if forked else pool.submit(call) for n, call in enumerate(calls)]
        yield from (future.result() for future in as_completed(futures))
    except BrokenProcessPool:
        raise OutputError(_KILLED) from None
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def beside(call: Callable[[], T]) -> Iterator[Callable[[], T]]:
    """Make a call in another process while this one goes on. What is yielded waits for its result."""
    context = _context()
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=_send_result, args=(call, theirs))
    with theirs, _without_main_module():
        process.start()

    def result() -> T:
        try:
            value, error = ours.recv()
        except EOFError:
            raise OutputError(_KILLED) from None
        if error:
            raise error
        return cast(T, value)

    try:
        yield result
    finally:
        process.terminate()
        process.join()
        ours.close()


def _send_result(call: Callable[[], object], pipe: Any) -> None:
    _start(())
    # When it is no longer wanted, it still removes its temporary files.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    try:
        pipe.send((call(), None))
    except Exception as error:
        pipe.send((None, error))


def _context() -> Any:
    return multiprocessing.get_context("fork" if are_forked() else "spawn")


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
    gc.freeze()  # Collecting would copy each page of the inherited memory.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait, daemon=True).start()
