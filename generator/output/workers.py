"""Runs calls on every core.

ProcessPoolExecutor would pickle each call even for a forked worker, and cannot stop one that is running. Under Wine its
manager thread also hangs now and then, waiting for an empty message.
"""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import connection
from types import ModuleType
from typing import Any, Generic, TypeVar, cast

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


def are_forked() -> bool:
    """Whether a worker starts with all that this process holds. If not, each call is pickled for it."""
    chosen = multiprocessing.get_start_method(allow_none=True)
    return chosen == "fork" if chosen else sys.platform == "linux"


def run(calls: Sequence[Callable[[], T]], workers: int) -> Iterator[T]:
    """Start the calls in order, and give each result when it is ready."""
    if workers == 1:
        yield from (call() for call in calls)
        return
    with ExitStack() as stack:
        started = [stack.enter_context(_Worker(calls)) for _ in calls[:workers]]
        for n, worker in enumerate(started):
            worker.begin(n)
        busy, waiting = {worker.pipe: worker for worker in started}, iter(range(len(started), len(calls)))
        while busy:
            for pipe in connection.wait(list(busy)):
                result = busy[pipe].result()
                if (following := next(waiting, None)) is None:
                    del busy[pipe]
                else:
                    busy[pipe].begin(following)
                yield result


@contextmanager
def beside(call: Callable[[], T]) -> Iterator[Callable[[], T]]:
    """Make a call in another process while this one goes on. What is yielded waits for its result."""
    with _Worker([call]) as worker:
        worker.begin(0)
        yield worker.result


class _Worker(Generic[T]):
    """A process that makes any of these calls that it is asked for. Leaving it kills it, whatever it is doing."""

    def __init__(self, calls: Sequence[Callable[[], T]]) -> None:
        self._calls, self._is_forked = calls, are_forked()
        context: Any = multiprocessing.get_context("fork" if self._is_forked else "spawn")
        self.pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, calls if self._is_forked else ()))
        with theirs, _without_main_module():
            self._process.start()

    def __enter__(self) -> "_Worker[T]":
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()

    def begin(self, n: int) -> None:
        with _unless_killed():
            self.pipe.send(n if self._is_forked else self._calls[n])

    def result(self) -> T:
        with _unless_killed():
            value, error = self.pipe.recv()
        if error:
            raise error
        return cast(T, value)


@contextmanager
def _unless_killed() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        raise OutputError("A worker was killed, perhaps for lack of memory. The site is as it was.") from None


@contextmanager
def _without_main_module() -> Iterator[None]:
    """A worker that is not forked, as on Windows and macOS, would first run the script that called the build."""
    main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main


def _serve(pipe: Any, inherited: Sequence[Callable[[], object]]) -> None:
    """A worker leaves Ctrl-C to the parent."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    gc.freeze()  # Collecting would copy each page of the inherited memory.
    with suppress(EOFError, ConnectionError):
        while True:
            asked = pipe.recv()
            pipe.send(_outcome(inherited[asked] if isinstance(asked, int) else asked))


def _outcome(call: Callable[[], object]) -> tuple[object, Exception | None]:
    try:
        return call(), None
    except Exception as error:
        error.add_note(traceback.format_exc())
        return None, error


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
