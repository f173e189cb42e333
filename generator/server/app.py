"""The ASGI application."""

import asyncio
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http import HTTPStatus
from urllib.parse import unquote

from starlette.types import Receive, Scope, Send

from generator.protocol import addresses
from generator.protocol.feature import features
from generator.resolver.binding import Resolver
from generator.resolver.messages import Answer, Request
from generator.server import messages, static

_SLOW_ADDRESSES = [addresses.MCP, *(address for each in features() for address in each.slow_addresses)]
_MAY_BE_SLOW = re.compile(f"/(?:{'|'.join(_SLOW_ADDRESSES)})")
"""These run in a thread, as do reads of the linker's store. To read one small file is quicker than to hand it over."""
_THREADS = ThreadPoolExecutor(4)
"""They are few, as each has its own engine and its own copy of the site's tables."""


class App:
    def __init__(self, resolver: Resolver, read_records: Callable[[Resolver, Request], Answer] | None = None) -> None:
        """`read_records` is asked in place of the resolver for whatever may be a read of /dht/, and may block."""
        self._resolver, self._folder, self._read_records = resolver, resolver.folder, read_records

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        body = await messages.receive_body(receive) if scope["method"] == "POST" else b""
        if body is None:
            return
        request = messages.read_request(scope, body)
        self._folder.refresh()
        answer = await self._answer(request)
        if answer.status == HTTPStatus.SERVICE_UNAVAILABLE:
            # A build in progress may have removed a file that the cached tables name. It wrote new tables first.
            self._folder.forget()
            answer = await self._answer(request)
        if scope["raw_path"] == b"/":
            answer = Answer(answer.status, answer.headers | {"Vary": "Accept"}, answer.body)
        await messages.send_answer(answer, send)

    async def _answer(self, request: Request) -> Answer:
        with suppress(OSError):
            if file := static.answer(self._folder, request):
                return file
        path = unquote(request.path)
        if self._read_records and "/dht/" in path:
            return await asyncio.wrap_future(_THREADS.submit(self._read_records, self._resolver, request))
        if _MAY_BE_SLOW.search(path):
            return await asyncio.wrap_future(_THREADS.submit(self._resolver.respond, request))
        return self._resolver.respond(request)
