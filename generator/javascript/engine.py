"""Runs our own bundled JavaScript in QuickJS. A site's code is never run, and its files come in only as text.

A script has no way to the disk or the network. It asks for what it needs, as edge/embedded/bridge.js describes.
"""

import threading
import time
from base64 import b64decode
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from typing import Any

import orjson
import quickjs

from generator.errors import HarnessError

MAX_BYTES = 512 * 2**20
MAX_SECONDS = 20
"""Of one call's own work. The time that it waits for files does not count."""
MAX_AT_ONCE = 8

Value = str | int | bool | None
Services = Mapping[str, Callable[..., Value]]
"""What a script may ask of Python, by name. An exception in one ends the call, and reaches its caller."""


class EngineError(HarnessError):
    """A script threw, or passed the limit of time or memory."""


class Engine:
    """Any thread may call it. Each gets its own copy of the script, as QuickJS must stay on one thread."""

    def __init__(self, script: str) -> None:
        self._script, self._of_thread = script, threading.local()

    def call(self, name: str, given: Sequence[object], services: Services, *, at_once: bool = False) -> Any:
        """The result of a function that the script exposes. `at_once` is for services that wait on a network."""
        try:
            if not (context := getattr(self._of_thread, "context", None)):
                context = self._of_thread.context = _Context(self._script)
            message = context.run(name, given, lambda questions: _answers(questions, services, at_once=at_once))
        except (quickjs.JSException, quickjs.StackOverflow, orjson.JSONDecodeError, TimeoutError) as error:
            self._of_thread.context = None
            raise EngineError(str(error).partition("\n")[0]) from error
        if "failure" in message:
            summary, _, stack = message["failure"].partition("\n")
            failure = EngineError(summary)
            failure.add_note(stack)
            raise failure
        return message["result"]


class _Context:
    def __init__(self, script: str) -> None:
        context = quickjs.Context()
        context.set_memory_limit(MAX_BYTES)
        context.set_time_limit(MAX_SECONDS)
        context.module(script)
        self._run_job = context.execute_pending_job
        self._start, self._take, self._settle = map(context.get, ("start", "take", "settle"))

    def run(self, name: str, given: Sequence[object], answer: Callable[[list[Any]], list[Value]]) -> dict[str, Any]:
        run_job, seconds_left = self._run_job, float(MAX_SECONDS)
        self._start(name, orjson.dumps(given).decode())
        while True:
            # The engine's own limit holds for one job, and a script may have any number.
            deadline = time.monotonic() + seconds_left
            while run_job():
                if time.monotonic() > deadline:
                    raise TimeoutError(f"it took over {MAX_SECONDS} s")
            message: dict[str, Any] = orjson.loads(self._take())
            if "questions" not in message:
                return message
            if not message["questions"]:
                raise TimeoutError("it waits for nothing")
            seconds_left = deadline - time.monotonic()
            self._settle(*answer(message["questions"]))


def _answers(questions: list[Any], services: Services, *, at_once: bool) -> list[Value]:
    def answer(question: list[Any]) -> Value:
        name, *given = question
        return (_CRYPTOGRAPHY.get(name) or services[name])(*given)

    if not at_once or sum(name in services for name, *_ in questions) < 2:
        return list(map(answer, questions))
    with ThreadPoolExecutor(MAX_AT_ONCE) as threads:
        return list(threads.map(answer, questions))


def _is_signed(key: list[int], signature: list[int], message: list[int]) -> bool:
    # Most calls check no signature, and are spared importing libsodium.
    from generator.records import actions, hashes

    return actions.is_signed_by(hashes.wrap(hashes.AGENT, bytes(key)), bytes(message), bytes(signature))


def _sha256_of_hex(digits: str) -> str:
    """A proof's hashes are a site's word. What is not hex gives no hash, and so leads to no root."""
    try:
        return sha256(bytes.fromhex(digits)).hexdigest()
    except (ValueError, TypeError):
        return ""


_CRYPTOGRAPHY: Services = {
    "sha256": lambda text: sha256(text.encode()).hexdigest(),
    "sha256OfBase64": lambda digits: sha256(b64decode(digits)).hexdigest(),
    "sha256OfHex": _sha256_of_hex,
    "isSigned": _is_signed,
}
