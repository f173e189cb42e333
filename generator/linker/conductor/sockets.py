"""A conductor's admin and app sockets, which carry MessagePack within MessagePack."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count
from typing import Any

import msgpack
from starlette.exceptions import HTTPException
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.typing import Origin

from generator.linker import limits

ORIGIN = "harnessd"
"""A conductor's socket answers only the origins that it lists."""


class Refusal(HTTPException):
    """An error that the conductor sent, such as a zome's."""

    def __init__(self, kind: str, message: str) -> None:
        super().__init__(502, f"The conductor answered {kind}: {message}"[: limits.MAX_CONDUCTOR_ERROR])
        self.kind, self.message = kind, message


class Socket:
    """It carries one request at a time."""

    def __init__(self, connection: ClientConnection) -> None:
        self._connection, self._ids = connection, count()

    async def authenticate(self, token: object) -> None:
        """The conductor says nothing of a good token, and closes the socket for a bad one."""
        await self._connection.send(msgpack.packb({"type": "authenticate", "data": msgpack.packb({"token": token})}))

    async def ask(self, kind: str, **value: object) -> Any:
        number, request = next(self._ids), {"type": kind, **({"value": value} if value else {})}
        await self._connection.send(msgpack.packb({"type": "request", "id": number, "data": msgpack.packb(request)}))
        # An app's socket also carries its signals, which are for other clients.
        while (message := _unpacked(await self._connection.recv())).get("id") != number:
            continue
        answer = _unpacked(message.get("data"))
        match answer:
            case {"type": "error", "value": {"type": str(error), "value": detail}}:
                raise Refusal(error, str(detail))
        return answer.get("value")


def not_understood() -> HTTPException:
    return HTTPException(502, "The conductor's answer was not understood. harnessd speaks to Holochain 0.6.")


def _unpacked(content: object) -> dict[str, Any]:
    try:
        found = msgpack.unpackb(content, strict_map_key=False)
    except (TypeError, ValueError):
        raise not_understood() from None
    if not isinstance(found, dict):
        raise not_understood()
    return found


@asynccontextmanager
async def opened(url: str) -> AsyncIterator[Socket]:
    """A 503 means that nothing was asked, and a 502 that something may have been done."""
    options: dict[str, Any] = {"proxy": None, "compression": None, "ping_interval": None, "open_timeout": None}
    try:
        connection = await connect(
            url, origin=Origin(ORIGIN), max_size=limits.MAX_CONDUCTOR_MESSAGE_BYTES, close_timeout=0.2, **options
        )
    except (OSError, WebSocketException) as error:
        cause = (
            "is not listening"
            if isinstance(error, OSError)
            else f"refused the socket. It must allow the origin {ORIGIN}"
        )
        raise HTTPException(503, f"The conductor {cause}.") from None
    try:
        async with connection:
            yield Socket(connection)
    except ConnectionClosed:
        raise HTTPException(
            502, "The conductor's socket closed, or its answer was too large. The call may have run."
        ) from None
