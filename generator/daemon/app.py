"""The ASGI application."""

import re
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from generator.daemon.files import SiteFolder
from generator.resolver.answers import Answer
from generator.resolver.request import MAX_BODY, Call, Request
from generator.resolver.router import dispatch, match, respond

_QUARTET = re.compile(r"127(\.[0-9]+){3}")
_SLOW_ROUTES = ("search", "quote", "mcp")
"""These run in a thread, as do reads of the linker's store. To read one small file is quicker than to hand it over."""


class App:
    def __init__(self, folder: Path, answer_linker: Callable[[Call], Answer] | None = None) -> None:
        """`answer_linker` answers the linker's reads in place of the resolver, and may block."""
        self._folder, self._answer_linker = SiteFolder(folder), answer_linker

    def match(self, scope: Scope) -> Call:
        """The route that a request's path names. Raises OSError if the site's table cannot be read."""
        store = self._folder.store()
        return match(store, store.site(), Request("GET", scope["raw_path"].decode(errors="replace")))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        body = await _body(receive) if scope["method"] == "POST" else b""
        if body is None:
            return
        headers, asked = Headers(scope=scope), scope["raw_path"].decode(errors="replace")
        request = Request(
            scope["method"],
            _by_address(headers) if asked == "/" else _by_quartet(asked),
            scope["query_string"].decode(errors="replace"),
            ", ".join(headers.getlist("if-none-match")),
            body,
            range=", ".join(headers.getlist("range")),
            if_range=headers.get("if-range", ""),
            accept=headers.get("accept", ""),
            mcp_headers={name: value for name, value in headers.items() if name.startswith("mcp-")},
        )
        answer = await self._answer(request)
        vary = {"Vary": "Accept"} if asked == "/" else {}
        await Response(answer.body, answer.status, answer.headers | vary)(scope, receive, send)

    async def _answer(self, request: Request) -> Answer:
        with suppress(OSError):
            store = self._folder.store()
            call = match(store, store.site(), request)
            if call.route["name"] in _SLOW_ROUTES or (self._answer_linker and call.route["api"] == "linker"):
                answer = await run_in_threadpool(dispatch, call, self._answer_linker)
            else:
                answer = dispatch(call, self._answer_linker)
            if answer.status != HTTPStatus.SERVICE_UNAVAILABLE:
                return answer
        # A build in progress may have removed a file that the cached tables name. It wrote new tables first.
        self._folder.forget()
        return await run_in_threadpool(respond, self._folder.store(), request, self._answer_linker)


async def _body(receive: Receive) -> bytes | None:
    """None if the connection closed before the body ended."""
    body, more = b"", True
    while more and len(body) <= MAX_BODY:
        message = await receive()
        if message["type"] == "http.disconnect":
            return None
        body, more = body + message.get("body", b""), message.get("more_body", False)
    return body


def _by_address(headers: Headers) -> str:
    """The address that was dialled is the quartet. A browser at 127.0.0.1 gets the home page."""
    host = headers.get("host", "").partition(":")[0].replace("localhost", "127.0.0.1")
    if not _QUARTET.fullmatch(host) or (host == "127.0.0.1" and "text/html" in headers.get("accept", "")):
        return "/"
    return f"/api/v1/resolve/{host}"


def _by_quartet(path: str) -> str:
    return f"/api/v1/resolve{path}" if _QUARTET.fullmatch(path, 1) else path
