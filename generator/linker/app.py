"""The write side's routes. server/store_app.py decides which requests come here."""

import logging
from collections.abc import Mapping
from functools import partial

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket

from generator.linker import allowed_agents, fields, guards, limits, network, websocket
from generator.linker.admin import Admin
from generator.linker.allowed_agents import DHT_READ, DHT_WRITE
from generator.linker.bodies import Bodies
from generator.linker.conductor import route as zome_route
from generator.linker.conductor.calling import Conductor
from generator.linker.connection import Cell
from generator.linker.sessions import Sessions
from generator.linker.settings import Settings
from generator.linker.store.database import Database, StoreError
from generator.linker.store.writer import Batch, Writer

NOT_CACHED = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}


class Linker:
    def __init__(self, database: Database, settings: Settings) -> None:
        self.settings = settings
        self.sessions = Sessions(settings.secret, allowed_agents.load(database))
        self.bodies = Bodies(settings.payload_limit)
        self.writer = Writer(database.path)
        # The admin has room of its own, so that an agent whose bodies fill ours can still be removed.
        admin = Admin(database, self.sessions, Bodies(settings.payload_limit))
        self.routes = [
            WebSocketRoute("/ws", self._socket),
            Route("/ws", self._not_upgraded),
            Route("/dht/{dna_hash}/publish", self._publish, methods=["POST"]),
            Route("/k2/status", self._status),
            Route("/k2/space/{space}/{report}", self._space),
            Route("/admin/agents", admin.agents, methods=["GET", "POST", "DELETE"]),
            Route("/test/signal", self._test_signal, methods=["POST"]),
        ]
        if settings.conductor:
            conductor = Conductor(settings.conductor, settings.zome_call_timeout)
            self.routes.append(Route(zome_route.PATH, partial(self._call_zome, conductor)))
        # Only callers that guards.py has let through get this far, so CORS has nobody left to refuse.
        cors = Middleware(
            CORSMiddleware, allow_origins=["*"], allow_methods=["GET", "HEAD", "POST", "DELETE"], allow_headers=["*"]
        )
        self._app: ASGIApp = Starlette(
            routes=self.routes,
            middleware=[cors],
            exception_handlers={HTTPException: _refused, StoreError: _store_failed, Exception: _failed},
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """The scope's `path` is already normalised, and its `editions` has the DNAs of the site's signed editions."""
        await self._app(scope, receive, send)

    async def _socket(self, socket: WebSocket) -> None:
        await websocket.serve(socket, self.sessions, self.settings.idle_timeout)

    async def _not_upgraded(self, request: Request) -> Response:
        raise HTTPException(400, "/ws is a WebSocket, and this request did not ask to upgrade.")

    async def _publish(self, request: Request) -> Response:
        dna = fields.dna(request.path_params)
        caller = self.sessions.authorize(request.headers, DHT_WRITE, dna)
        async with self.bodies.read(request) as body:
            caller.allowance.charge(len(body))
            # The session may have been revoked while the body was arriving.
            self.sessions.authorize(request.headers, DHT_WRITE, dna)
            document = await self.writer.publish(Batch(dna, body, caller.agent, request.scope["editions"]))
        return Response(document, headers=NOT_CACHED, media_type="application/json")

    async def _call_zome(self, conductor: Conductor, request: Request) -> Response:
        """A zome may read and write whatever its cell can, so the caller must be allowed both."""
        guards.check_sent_by_a_script(request.headers)
        dna = fields.dna(request.path_params)
        self.sessions.authorize(request.headers, DHT_READ, dna)
        if not self.sessions.authorize(request.headers, DHT_WRITE, dna).allowance.take():
            raise limits.too_many(limits.TOO_FAST)
        self.bodies.check_size(len(request.scope["query_string"]))
        return Response(await zome_route.answer(conductor, request), headers=NOT_CACHED, media_type="application/json")

    async def _status(self, request: Request) -> Response:
        return JSONResponse(network.status(self.sessions.cells()), headers=NOT_CACHED)

    async def _space(self, request: Request) -> Response:
        space, report = request.path_params["space"], request.path_params["report"]
        return JSONResponse(network.space(self.sessions.cells(), space, report), headers=NOT_CACHED)

    async def _test_signal(self, request: Request) -> Response:
        if not self.settings.test_signal:
            raise HTTPException(404, "/test/signal is off. `harness serve --test-signal` turns it on.")
        if guards.is_proxied(request.headers):
            raise HTTPException(403, "/test/signal has no sign-in, so it is not served through a proxy.")
        async with self.bodies.read(request) as content:
            body = fields.parse(content)
        target = Cell(fields.dna(body), fields.agent(body))
        sent = self.sessions.signal(target, "test", fields.text(body, "zome_name"), fields.text(body, "signal"))
        message = "The signal was sent." if sent else "No connection of that agent and DNA could take the signal."
        return JSONResponse({"success": sent, "message": message})


def error_response(status: int, message: str, headers: Mapping[str, str] | None = None) -> Response:
    return JSONResponse({"error": message, "code": status}, status, {**NOT_CACHED, **(headers or {})})


async def _refused(request: HTTPConnection, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    return error_response(error.status_code, error.detail, error.headers)


async def _store_failed(request: HTTPConnection, error: Exception) -> Response:
    logging.getLogger("uvicorn.error").error("%s", error)
    return error_response(500, "The store could not be written. The server's log says why.")


async def _failed(request: HTTPConnection, error: Exception) -> Response:
    return error_response(500, "The server failed. Its log says why.")
