"""Calls the functions of edge/embedded/server.js, and reads the files that they ask for."""

import mimetypes
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any
from urllib.parse import parse_qsl, unquote

import orjson

from generator import bundled
from generator.javascript import bundling
from generator.javascript.engine import Engine, Services, Value
from generator.records.hashes import Hash
from generator.resolver.folder import SiteFolder
from generator.resolver.messages import Answer, Request, status_and_etag


@dataclass(frozen=True)
class Match:
    path: str
    """Decoded, and without the base URL's path or a source's prefix."""
    dna: str | None
    """As it was given, if the route has one."""


@dataclass(frozen=True)
class RecordQuery:
    """A well-formed read of /dht/. edge/linker/record-queries.js says which route has which values."""

    route: str
    dna: Hash
    values: dict[str, Any]

    def hash(self, name: str) -> Hash:
        return Hash(self.values[name]["bytes"])


class Resolver:
    """Threads may share one. It raises EngineError only for a fault of ours, or for tables that are damaged."""

    def __init__(self, folder: SiteFolder) -> None:
        self.folder, self._engine = folder, Engine(_script())

    def respond(self, request: Request) -> Answer:
        """The caller drops the body for HEAD."""
        opened: dict[str, bytes] = {}
        answer = self._call("respond", request, opened)
        body = answer.get("body") or ""
        content = body.encode() if isinstance(body, str) else opened[body["path"]][body["start"] : body["end"]]
        return Answer(answer["status"], answer["headers"], content)

    def match(self, path: str) -> Match:
        if not (found := self._call("match", Request("GET", path), {})):
            raise OSError("the site's table cannot be read")
        return Match(**found)

    def record_query(self, request: Request) -> RecordQuery | None:
        """None for any other request, which `respond` answers or refuses."""
        found = self._call("recordQuery", request, {})
        return RecordQuery(found["route"], Hash(found["dna"]["bytes"]), found) if found else None

    def _call(self, name: str, request: Request, opened: dict[str, bytes]) -> Any:
        sent = {
            "generation": self.folder.generation,
            "method": request.method,
            "path": unquote(request.path),
            "query": parse_qsl(request.query) if request.query else [],
            "headers": request.headers,
            "body": _text_or_nothing(request.body),
            "bodyBytes": len(request.body),
        }
        services: Services = {"read": self._read, "open": lambda path, known: self._open(path, known, opened)}
        return self._engine.call(name, [sent], services)

    def _read(self, path: str) -> Value:
        try:
            content = self.folder.read(path)
        except OSError:
            return False
        return None if content is None else content.decode(errors="replace")

    def _open(self, path: str, if_none_match: str, opened: dict[str, bytes]) -> Value:
        try:
            content = self.folder.read(path)
        except OSError:
            return False
        if content is None:
            return "null"
        opened[path], (status, etag) = content, status_and_etag(content, if_none_match)
        file = {"status": status, "etag": etag, "type": mimetypes.guess_type(path)[0], "size": len(content)}
        return orjson.dumps(file).decode()


@cache
def _script() -> str:
    return bundling.script(bundled.EDGE / "embedded/server.js")


def _text_or_nothing(body: bytes) -> str:
    with suppress(UnicodeDecodeError):
        return body.decode()
    return ""
