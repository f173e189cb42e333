"""Reads requests' bodies within the limits on their size, their time, and the memory that they take together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

from generator.linker import limits
from generator.linker.settings import PAYLOAD_VARIABLE


class Bodies:
    def __init__(self, payload_limit: int) -> None:
        self._payload_limit = payload_limit
        self._held = 0

    def check_size(self, size: int) -> None:
        if size > self._payload_limit:
            raise HTTPException(413, f"The body is over {self._payload_limit:,} bytes, which is {PAYLOAD_VARIABLE}.")

    @asynccontextmanager
    async def read(self, request: Request) -> AsyncIterator[bytearray]:
        """The body counts as held until the block ends."""
        body = bytearray()
        try:
            await self._fill(body, request)
            yield body
        finally:
            self._held -= len(body)

    async def _fill(self, body: bytearray, request: Request) -> None:
        try:
            async with asyncio.timeout(limits.BODY_SECONDS):
                async for chunk in request.stream():
                    self.check_size(len(body) + len(chunk))
                    if self._held + len(chunk) > limits.MAX_HELD_BODIES * self._payload_limit:
                        raise limits.too_many("Too much is waiting to be stored. Wait and retry.")
                    body += chunk
                    self._held += len(chunk)
        except TimeoutError:
            raise HTTPException(408, f"The body did not arrive within {limits.BODY_SECONDS:g} seconds.") from None
        except ClientDisconnect:
            raise HTTPException(400, "The connection closed before the body ended.") from None
