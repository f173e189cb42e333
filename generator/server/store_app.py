"""harnessd with --store: the gate in front of the linker's write side. Other requests go straight to the site."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import uvicorn
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.routing import Match
from starlette.types import ASGIApp, Receive, Scope, Send

from generator.errors import InputError
from generator.linker import guards, limits, reading
from generator.linker.allowed_agents import DHT_READ, DHT_WRITE, K2
from generator.linker.app import Linker, error_response
from generator.linker.settings import Settings
from generator.linker.store.database import Database
from generator.protocol.linker import READ_ONLY_PROXY_HOST, SITE_ONLY_HEADER
from generator.records import hashes
from generator.resolver.binding import Resolver
from generator.resolver.folder import SiteFolder
from generator.server import server
from generator.server.app import App
from generator.store import key_safety

# Only a sieve, which spares other requests a second match. It must catch every way to spell one of our paths.
_MAY_BE_OURS = re.compile(rb"%|dht|k2|ws|admin|test|uhc", re.IGNORECASE)


@contextmanager
def configure(folder: Path, store: Path, settings: Settings, dialect: str | None) -> Iterator[uvicorn.Config]:
    """The store is open until the block ends."""
    if store.resolve().is_relative_to(folder.resolve()):
        raise InputError(f"The store {store} is inside {folder}, where it would be published. Keep it outside.")
    with Database(store) as database:
        for ending in ("", "-wal", "-shm"):
            key_safety.hide_from_git(store.with_name(store.name + ending))
        linker = Linker(database, settings)
        with closing(linker.writer):
            config = server.configure(StoreApp(Resolver(SiteFolder(folder)), linker, database, dialect))
            config.ws, config.ws_max_size = "websockets-sansio", limits.MAX_MESSAGE_BYTES
            config.ws_per_message_deflate = False
            config.ws_ping_interval = config.ws_ping_timeout = settings.heartbeat_timeout / 2
            yield config


class StoreApp:
    def __init__(self, resolver: Resolver, linker: Linker, database: Database, dialect: str | None) -> None:
        self._resolver, self._linker = resolver, linker
        self._site = App(resolver, partial(reading.respond, database=None, dialect=dialect) if dialect else None)
        self._site_and_store = App(resolver, partial(reading.respond, database=database, dialect=dialect))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app: ASGIApp = self._site
        if scope["type"] != "http" or _MAY_BE_OURS.search(scope["raw_path"]):
            try:
                app, scope = self._choose(scope)
            except HTTPException as refusal:
                # A page may read why it was refused, which tells it nothing of what is stored.
                headers = {"Access-Control-Allow-Origin": "*", **(refusal.headers or {})}
                app = error_response(refusal.status_code, refusal.detail, headers)
        await app(scope, receive, send)

    def _choose(self, scope: Scope) -> tuple[ASGIApp, Scope]:
        """The path is read by the resolver's own router, so the two cannot disagree on what it names."""
        try:
            self._resolver.folder.refresh()
            editions = frozenset(self._resolver.folder.site()["linker"]["chains"])
            call = self._resolver.match(scope["raw_path"].decode(errors="replace"))
        except OSError:
            raise HTTPException(503, "The site's tables could not be read.") from None
        routed = {**scope, "path": "/" + call.path, "editions": editions}
        is_routed = any(route.matches(routed)[0] != Match.NONE for route in self._linker.routes)
        # A file system that ignores case would find dht/ under DHT/.
        top = call.path.partition("/")[0].lower()
        # Our own API has paths of a zome call's shape, and only a zome call's has a DNA.
        is_routed = is_routed and (top != "api" or call.dna is not None)
        if scope["type"] != "http" and call.path != "ws":
            raise HTTPException(404, "The only WebSocket is /ws.")
        if not is_routed and top not in ("dht", "k2"):
            return self._site, scope

        headers = Headers(scope=scope)
        is_read = top == "k2" or not is_routed
        is_by_read_only_proxy = headers.get("host") == READ_ONLY_PROXY_HOST
        if ((is_read or top == "api") and SITE_ONLY_HEADER in headers) or (top == "api" and is_by_read_only_proxy):
            return self._site, scope
        is_public = is_read and (is_by_read_only_proxy or call.dna in editions)
        if not is_public:
            guards.check_caller(headers, self._linker.settings)
        if top in ("dht", "k2") and scope["method"] != "OPTIONS":
            self._admit(headers, call.dna, K2 if top == "k2" else DHT_READ if is_read else DHT_WRITE)
        if scope["type"] == "http":
            self._linker.bodies.check_size(int(headers.get("content-length", 0)))
        if is_public:
            return self._site, scope
        return (self._linker, routed) if is_routed else (self._site_and_store, scope)

    def _admit(self, headers: Headers, given_dna: str | None, capability: str) -> None:
        # A malformed DNA gets its 400 from the route.
        dna = hashes.parse(given_dna, hashes.DNA)
        if not self._linker.sessions.authorize(headers, capability, dna).allowance.take():
            raise limits.too_many(limits.TOO_FAST)
