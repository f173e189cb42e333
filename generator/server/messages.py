"""Turns ASGI's messages into the resolver's requests, and its answers back.

Starlette's Headers and Response would do this too, but they took a third of our time for a verse.
"""

import re
from functools import lru_cache
from http import HTTPStatus

from starlette.types import Receive, Scope, Send

from generator.resolver.messages import MAX_BODY, Answer, Request

_QUARTET = re.compile(r"127(\.[0-9]+){3}")
_WITHOUT_A_LENGTH = (HTTPStatus.NO_CONTENT, HTTPStatus.NOT_MODIFIED)


async def receive_body(receive: Receive) -> bytes | None:
    """None if the connection closed before the body ended."""
    body, more = b"", True
    while more and len(body) <= MAX_BODY:
        message = await receive()
        if message["type"] == "http.disconnect":
            return None
        body, more = body + message.get("body", b""), message.get("more_body", False)
    return body


def read_request(scope: Scope, body: bytes) -> Request:
    headers, asked = _request_headers(scope), scope["raw_path"].decode(errors="replace")
    path = _by_address(headers) if asked == "/" else _by_quartet(asked)
    return Request(scope["method"], path, scope["query_string"].decode(errors="replace"), headers, body)


async def send_answer(answer: Answer, send: Send) -> None:
    headers = list(map(_encoded, answer.headers.items()))
    if answer.status not in _WITHOUT_A_LENGTH:
        headers.append((b"content-length", b"%d" % len(answer.body)))
    await send({"type": "http.response.start", "status": answer.status, "headers": headers})
    await send({"type": "http.response.body", "body": answer.body})


def _request_headers(scope: Scope) -> dict[str, str]:
    """A header that is repeated is one list, as it is on a CDN."""
    headers: dict[str, str] = {}
    for raw_name, raw_value in scope["headers"]:
        name, value = raw_name.decode("latin-1"), raw_value.decode("latin-1")
        headers[name] = f"{headers[name]}, {value}" if name in headers else value
    return headers


@lru_cache(maxsize=256)
def _encoded(header: tuple[str, str]) -> tuple[bytes, bytes]:
    name, value = header
    return name.lower().encode("latin-1"), value.encode("latin-1")


def _by_address(headers: dict[str, str]) -> str:
    """The address that was dialled is the quartet. A browser at 127.0.0.1 gets the home page."""
    host = headers.get("host", "").partition(":")[0].replace("localhost", "127.0.0.1")
    if not _QUARTET.fullmatch(host) or (host == "127.0.0.1" and "text/html" in headers.get("accept", "")):
        return "/"
    return f"/api/v1/resolve/{host}"


def _by_quartet(path: str) -> str:
    return f"/api/v1/resolve{path}" if _QUARTET.fullmatch(path, 1) else path
