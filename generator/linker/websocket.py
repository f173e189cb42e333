"""The life of a connection to /ws. Uvicorn sends the heartbeat and limits a message's size."""

import asyncio
from contextlib import suppress

from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.websockets import WebSocket, WebSocketDisconnect

from generator.linker import limits, messages
from generator.linker.connection import Connection
from generator.linker.sessions import Sessions

CLOSE_SECONDS = 1
"""How long to try to tell a client why it is dropped."""


async def serve(socket: WebSocket, sessions: Sessions, idle_timeout: float) -> None:
    if len(sessions.connections) >= limits.MAX_CONNECTIONS:
        raise limits.too_many(f"The server has its limit of {limits.MAX_CONNECTIONS} connections. Try later.")
    if len(sessions.connections_of(None)) >= limits.MAX_CONNECTIONS_NOT_SIGNED_IN:
        raise limits.too_many("Too many connections have yet to sign in. Try later.")
    connection = Connection()
    sessions.connections.add(connection)
    try:
        await socket.accept()
        async with asyncio.TaskGroup() as group:
            tasks = [
                group.create_task(_read(socket, sessions, connection, idle_timeout)),
                group.create_task(_write(socket, connection)),
                group.create_task(_expect_sign_in(connection)),
            ]
            await connection.closing.wait()
            for task in tasks:
                task.cancel()
    finally:
        sessions.disconnect(connection)
    if connection.close_reason:
        # RuntimeError is how a socket says that it has closed meanwhile.
        with suppress(TimeoutError, WebSocketDisconnect, RuntimeError):
            await asyncio.wait_for(socket.close(WS_1008_POLICY_VIOLATION, connection.close_reason), CLOSE_SECONDS)


async def _read(socket: WebSocket, sessions: Sessions, connection: Connection, idle_timeout: float) -> None:
    while True:
        try:
            async with asyncio.timeout(idle_timeout):
                event = await socket.receive()
        except TimeoutError:
            return connection.close(f"Idle for {idle_timeout:g} seconds.")
        if event["type"] == "websocket.disconnect":
            return connection.close()
        if not connection.closing.is_set():
            messages.answer(sessions, connection, event.get("text") or event.get("bytes") or "")
        # Messages that have already come are received without a pause, in which nobody else would be served.
        await asyncio.sleep(0)


async def _write(socket: WebSocket, connection: Connection) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):
        while True:
            await socket.send_text(await connection.next_unsent())
    connection.close()


async def _expect_sign_in(connection: Connection) -> None:
    await asyncio.sleep(limits.SIGN_IN_SECONDS)
    if not connection.agent:
        connection.close(f"Not signed in after {limits.SIGN_IN_SECONDS:g} seconds.")
