"""Checks and stores batches in a process of its own. In a thread, that work would hold the GIL and slow every read."""

import asyncio
import multiprocessing
import os
import signal
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import cache
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path

import orjson

from generator.linker import fields, limits
from generator.linker.fields import BadMessage
from generator.linker.store import publishing
from generator.linker.store.database import Database, StoreError
from generator.records.hashes import Hash


@dataclass(frozen=True)
class Batch:
    dna: Hash
    body: bytearray
    author: Hash | None
    editions: frozenset[str]


@dataclass(frozen=True)
class Outcome:
    document: bytes = b""
    bad_body: str = ""
    store_error: str = ""


class Writer:
    """The process starts with the first batch. It ends when its pipe closes, so it never outlives harnessd."""

    def __init__(self, store: Path) -> None:
        self._store = store
        self._queue = ThreadPoolExecutor(1)
        self._running: tuple[BaseProcess, Connection] | None = None

    async def publish(self, batch: Batch) -> bytes:
        """The response's body, once the batch is on disk."""
        outcome = await asyncio.get_running_loop().run_in_executor(self._queue, self._exchange, batch)
        if outcome.bad_body:
            raise BadMessage(outcome.bad_body)
        if outcome.store_error:
            raise StoreError(outcome.store_error)
        return outcome.document

    def close(self) -> None:
        self._queue.shutdown(cancel_futures=True)
        self._stop()

    def _exchange(self, batch: Batch) -> Outcome:
        try:
            _, pipe = self._running = self._running or self._start()
            pipe.send(batch)
            outcome: Outcome = pipe.recv()
        except (EOFError, OSError):
            self._stop()
            return Outcome(store_error=f"The process that writes {self._store} ended. The next batch starts another.")
        return outcome

    def _start(self) -> tuple[BaseProcess, Connection]:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_work, args=(self._store, theirs), daemon=True)
        with theirs:
            process.start()
        return process, ours

    def _stop(self) -> None:
        if self._running:
            (process, pipe), self._running = self._running, None
            pipe.close()
            process.join()


def _work(store: Path, pipe: Connection) -> None:
    # Ctrl-C reaches this process too, and harnessd closes the pipe once the batch in hand is done.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    with suppress(EOFError, ConnectionError), ExitStack() as stack:
        open_store = cache(lambda: stack.enter_context(Database(store, create=False)))
        while True:
            pipe.send(_publish(open_store, pipe.recv()))


def _publish(open_store: Callable[[], Database], batch: Batch) -> Outcome:
    try:
        ops = fields.parse(batch.body).get("ops")
        if not isinstance(ops, list) or len(ops) > limits.MAX_OPS:
            raise BadMessage(f"ops must be a list of at most {limits.MAX_OPS:,} objects with op_data and signature.")
        result = publishing.publish(open_store(), batch.dna, ops, batch.author, editions=batch.editions)
    except BadMessage as refusal:
        return Outcome(bad_body=refusal.detail)
    except StoreError as error:
        return Outcome(store_error=str(error))
    return Outcome(orjson.dumps(result.document()))
