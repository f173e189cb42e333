"""The ASGI application."""

import re
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path
from urllib.parse import unquote

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from generator.daemon.files import SiteFolder
from generator.resolver.answers import Answer
from generator.resolver.request import MAX_BODY, Call, Request
from generator.resolver.router import match, respond

_QUARTET = re.compile(r"127(\.[0-9]+){3}")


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
        )
        # Reading one small file is quicker than handing it to a thread. A search is not, nor a read of the store.
        is_slow = "search" in asked or (self._answer_linker and "dht" in unquote(asked))
        answer = await run_in_threadpool(self._answer, request) if is_slow else self._answer(request)
        vary = {"Vary": "Accept"} if asked == "/" else {}
        await Response(answer.body, answer.status, answer.headers | vary)(scope, receive, send)

    def _answer(self, request: Request) -> Answer:
        answer = respond(self._folder.store(), request, self._answer_linker)
        if answer.status == HTTPStatus.SERVICE_UNAVAILABLE:
            # A build in progress may have removed a file that the cached tables name. It wrote new tables first.
            self._folder.forget()
            answer = respond(self._folder.store(), request, self._answer_linker)
        return answer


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
