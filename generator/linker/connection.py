"""One WebSocket: who is on it, and what waits to be sent to it."""

import asyncio
from dataclasses import dataclass

import orjson

from generator.linker import limits
from generator.records.hashes import Hash


@dataclass(frozen=True)
class Cell:
    """An agent in a DNA."""

    dna: Hash
    agent: Hash


@dataclass(frozen=True)
class Challenge:
    agent: Hash
    nonce: bytes


class Connection:
    """Nothing here waits, so a client that does not read holds up nobody else."""

    def __init__(self) -> None:
        self.agent: Hash | None = None
        self.challenge: Challenge | None = None
        self.cells: set[Cell] = set()
        self.allowance = limits.Allowance()
        self.closing = asyncio.Event()
        self.close_reason = ""
        self._unsent: asyncio.Queue[bytes] = asyncio.Queue()
        self._unsent_bytes = 0

    def offer(self, kind: str, **fields: object) -> bool:
        """Queue a signal, unless the client is far behind. Half of the room is kept for its own replies."""
        return self._queue(orjson.dumps({"type": kind, **fields}), limits.MAX_UNSENT_BYTES // 2)

    def reply(self, kind: str, **fields: object) -> None:
        if not self._queue(orjson.dumps({"type": kind, **fields}), limits.MAX_UNSENT_BYTES):
            self.close("Too many replies were left unread.")

    def close(self, reason: str = "") -> None:
        """With no reason, the client has already gone."""
        self.close_reason = reason
        self.closing.set()

    async def next_unsent(self) -> str:
        message = await self._unsent.get()
        self._unsent_bytes -= len(message)
        return message.decode()

    def _queue(self, message: bytes, room: int) -> bool:
        if self._unsent_bytes + len(message) > room:
            return False
        self._unsent_bytes += len(message)
        # orjson's result keeps the whole buffer that it was written in, so a small message is copied out of it.
        self._unsent.put_nowait(bytes(memoryview(message)))
        return True
