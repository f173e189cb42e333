"""The ASGI application."""

from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.types import Receive, Scope, Send

from generator.daemon import messages
from generator.daemon.files import SiteFolder
from generator.resolver.answers import Answer
from generator.resolver.request import Call, Request
from generator.resolver.router import dispatch, match, respond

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
        body = await messages.receive_body(receive) if scope["method"] == "POST" else b""
        if body is None:
            return
        answer = await self._answer(messages.read_request(scope, body))
        if scope["raw_path"] == b"/":
            answer = Answer(answer.status, answer.headers | {"Vary": "Accept"}, answer.body)
        await messages.send_answer(answer, send)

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
