"""Listens on loopback, and nowhere else."""

import asyncio
import errno
import os
import socket
import sys
from contextlib import suppress

import uvicorn
from starlette.types import ASGIApp

from generator.errors import HarnessError

GRACE_SECONDS = 1
"""How long requests in progress may take to finish once the server is told to stop."""


class Server(uvicorn.Server):
    """Uvicorn waits for every request to end, and a client that has stalled never ends its own."""

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().call_later(GRACE_SECONDS, self._drop_connections)
        await super().shutdown(sockets)

    def _drop_connections(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()


def listen(port: int) -> socket.socket:
    """All of 127.0.0.0/8 where the socket can be tied to the loopback device, as on Linux; else 127.0.0.1."""
    listener, address = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP), "127.0.0.1"
    if os.name == "posix":
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    if sys.platform == "linux":
        with suppress(OSError):
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, b"lo")
            address = "0.0.0.0"
    try:
        listener.bind((address, port))
        listener.listen(1024)
    except OSError as error:
        listener.close()
        why = "it is in use, perhaps by another harnessd" if error.errno == errno.EADDRINUSE else error.strerror
        raise HarnessError(f"Cannot listen on port {port}: {why}. Choose another with --port.") from None
    return listener


def configure(app: ASGIApp) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        lifespan="off",
        ws="none",
        log_level="warning",
        access_log=False,
        proxy_headers=False,
        server_header=False,
    )


def run(config: uvicorn.Config, listener: socket.socket) -> None:
    with suppress(KeyboardInterrupt):
        Server(config).run([listener])
