"""Answers MCP's tools through the client, which proves each verse."""

from typing import Any

import orjson

from generator import bundled
from generator.client.client import Client
from generator.client.errors import Error
from generator.client.records import Result
from generator.errors import SiteError
from generator.fetch.opening import open_site
from generator.javascript import bundling
from generator.javascript.engine import Engine
from generator.protocol import addresses
from generator.protocol.tool_schema import Tool
from generator.protocol.tool_table import table

Json = dict[str, Any]
Arguments = dict[str, str | int]

_NOT_PROVED = "Not proved: this is the site's own word. A proof covers only verse text, of a pinned edition."
_PARTLY_PROVED = "Not proved as a whole: all but the `text` of each verse is the site's word. That was proved against"


class ProvingTools:
    def __init__(self, client: Client, site: str, root: str | None, publisher: str | None) -> None:
        """`client` has the features' calls, and was made with the other arguments.

        Raises an Error at once if the site cannot be read, or lacks the trusted root or signature.
        """
        self._client, self._reader, self.table = client, open_site(site), table()
        self._client.resolve(addresses.CORPUS_QUARTET)
        self._engine = Engine(bundling.script(bundled.EDGE / "embedded/tools.js"))
        if root:
            self._basis = "the root that the user trusts."
        elif publisher:
            self._basis = "a root signed by the publisher that the user trusts."
        else:
            self._basis = "the site's own root. That finds damage, but not a forged site."

    def answer(self, method: str, name: str = "", arguments: Json | None = None) -> Json:
        """The `result` or the `error` of a JSON-RPC method, as edge/embedded/tools.js gives it."""
        answer: Json = self._engine.call(
            "answer", [self.table, method, name, arguments or {}], {"fetch": self._fetched}
        )
        return answer

    def _fetched(self, tool: Tool, arguments: Arguments) -> str:
        try:
            return orjson.dumps({"document": self.fetch(tool, arguments)}).decode()
        except Error as error:
            return orjson.dumps({"problem": error.problem}).decode()

    def fetch(self, tool: Tool, arguments: Arguments) -> Json:
        document, root, verified = self._call(tool, arguments)
        if root:
            verification = f"{'All of this was proved against' if verified else _PARTLY_PROVED} {self._basis}"
            return {**document, "verified": verified, "merkleRoot": root, "verification": verification}
        document.pop("merkleRoot", None)
        return {**document, "verified": False, "verification": _NOT_PROVED}

    def _call(self, tool: Tool, arguments: Arguments) -> tuple[Json, str | None, bool]:
        """The document, with its result's `root` and `verified`. Required arguments go by position."""
        if tool["call"] == "sources":
            return self._sources(), None, False
        # Client.verse refuses the range that /api/v1/verses allows.
        is_verse, required = tool["call"] == "verse", tool["inputSchema"]["required"]
        method = getattr(self._client, "passage" if is_verse else tool["call"])
        optional = {name: value for name, value in arguments.items() if name not in required}
        result: Result = method(*(arguments[name] for name in required), **optional)
        return _as_verses(result.json()) if is_verse else result.json(), result.root, result.verified

    def _sources(self) -> Json:
        try:
            return dict(orjson.loads(self._reader.read(addresses.SOURCES) or b""))
        except (SiteError, OSError, ValueError, TypeError) as error:
            raise Error("site_damaged", f"The site's list of editions cannot be read: {error}") from None


def _as_verses(passages: Json) -> Json:
    """One verse, or a range, in the shape that /api/v1/verses gives."""
    verses = [verse for passage in passages["passages"] for verse in passage["verses"]]
    missing = [each for passage in passages["passages"] for each in passage.get("missing", ())]
    if passages["ref"] == verses[0]["ref"]:
        return dict(verses[0])
    return {**passages, "verses": verses, **({"missing": missing} if missing else {})}
