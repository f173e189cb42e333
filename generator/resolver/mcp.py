"""/mcp: the Model Context Protocol over HTTP, with one JSON answer to each POST. edge/mcp.js is the twin.

A client of the 2025 versions starts with `initialize`, which here sets nothing up. One of the stateless versions
names its version in every message.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import orjson

from generator.protocol import headers
from generator.protocol.problems import Problem
from generator.protocol.tool_schema import Tool
from generator.protocol.tool_table import TABLE
from generator.resolver import answers, tool_calls
from generator.resolver.answers import Answer
from generator.resolver.request import Call
from generator.resolver.tool_calls import Arguments, Json, RpcError

_Fetch = Callable[[Tool, Arguments], Json]
Get = Callable[[str, dict[str, str]], Answer]
"""Answers a path and a query, as the resolver would if it were asked for them."""

_META = "io.modelcontextprotocol/"
_CAPABILITIES: Json = {"tools": {}, "prompts": {}}
_CACHED = ("server/discover", "tools/list", "prompts/list")
_CACHE = {"ttlMs": 300_000, "cacheScope": "public"}


@dataclass(frozen=True)
class _Message:
    id: str | int | None
    """None for a notification."""
    method: str
    params: Json


def respond(call: Call, get: Get) -> Answer:
    message, is_stateless = None, False
    try:
        message = _read(call)
        if message.id is None:
            return _answer(call, 202, None)
        is_stateless = _is_stateless(call, message)
        fetch = partial(_fetch, call, get)
        result = _stateless_result(message, fetch) if is_stateless else _handshake_result(message, fetch)
        return _answer(call, 200, {"jsonrpc": "2.0", "id": message.id, "result": result})
    except RpcError as error:
        stated = {"code": error.code, "message": error.message, **({"data": error.data} if error.data else {})}
        # To a client that began with `initialize`, 404 means that its session has ended.
        status = 200 if error.status == 404 and not is_stateless else error.status
        return _answer(call, status, {"jsonrpc": "2.0", "id": message and message.id, "error": stated})


def _answer(call: Call, status: int, document: Json | None) -> Answer:
    sent = call.site["headers"]["every"] | call.site["headers"]["mcp"] | answers.allow(call.route, status)
    if document is None:
        return Answer(status, sent)
    return Answer(status, sent | {"Content-Type": headers.JSON}, orjson.dumps(document))


def _read(call: Call) -> _Message:
    if call.request.method != "POST":
        raise RpcError("method")
    if len(call.request.body) > call.site["limits"]["mcpBody"]:
        raise RpcError("too_large", max=call.site["limits"]["mcpBody"])
    try:
        sent = orjson.loads(call.request.body)
    except ValueError:
        raise RpcError("not_json") from None
    # A batch is refused too, as each call may need all the reads that an edge function is allowed.
    if not isinstance(sent, dict) or sent.get("jsonrpc") != "2.0" or not isinstance(sent.get("method"), str):
        raise RpcError("not_request")
    message_id = sent["id"] if isinstance(sent.get("id"), str) else tool_calls.whole_number(sent.get("id"))
    params = {} if sent.get("params") is None else sent["params"]
    if ("id" in sent and message_id is None) or not isinstance(params, dict):
        raise RpcError("not_request")
    return _Message(message_id, sent["method"], params)


def _is_stateless(call: Call, message: _Message) -> bool:
    """A header is checked only if it is there, as CloudFront passes none of them on."""
    if message.method == "initialize":
        return False
    meta, sent = _object(message.params, "_meta"), call.request.mcp_headers
    if (version := meta.get(f"{_META}protocolVersion")) is None:
        version = sent.get("mcp-protocol-version")
    if version is None or version in TABLE["handshakeVersions"]:
        return False
    stated = {"mcp-protocol-version": version, "mcp-method": message.method, "mcp-name": message.params.get("name")}
    for name, value in stated.items():
        if value is not None and sent.get(name, value) != value:
            raise RpcError("header", name=name)
    if not isinstance(version, str):
        raise RpcError("envelope", name=f"{_META}protocolVersion")
    if version not in TABLE["statelessVersions"]:
        raise RpcError("version", {"supported": _versions(), "requested": version})
    for key in ("protocolVersion", "clientCapabilities"):
        if meta.get(_META + key) is None:
            raise RpcError("envelope", name=_META + key)
    return True


def _versions() -> list[str]:
    return TABLE["statelessVersions"] + TABLE["handshakeVersions"]


def _handshake_result(message: _Message, fetch: _Fetch) -> Json:
    if message.method == "initialize":
        asked, known = message.params.get("protocolVersion"), TABLE["handshakeVersions"]
        return {
            "protocolVersion": asked if asked in known else known[0],
            "capabilities": _CAPABILITIES,
            "serverInfo": TABLE["serverInfo"],
            "instructions": TABLE["instructions"],
        }
    return {} if message.method == "ping" else _result(message, fetch)


def _stateless_result(message: _Message, fetch: _Fetch) -> Json:
    if message.method == "server/discover":
        result = {
            "supportedVersions": _versions(),
            "capabilities": _CAPABILITIES,
            "instructions": TABLE["instructions"],
        }
    else:
        result = _result(message, fetch)
    cache = _CACHE if message.method in _CACHED else {}
    return {**result, **cache, "resultType": "complete", "_meta": {f"{_META}serverInfo": TABLE["serverInfo"]}}


def _result(message: _Message, fetch: _Fetch) -> Json:
    params = message.params
    match message.method:
        case "tools/list":
            return tool_calls.list_tools()
        case "tools/call":
            return tool_calls.call_tool(params.get("name"), _object(params, "arguments"), fetch)
        case "prompts/list":
            return tool_calls.list_prompts()
        case "prompts/get":
            return tool_calls.get_prompt(params.get("name"), _object(params, "arguments"))
    raise RpcError("no_method")


def _object(params: Json, name: str) -> Json:
    value: Any = {} if params.get(name) is None else params[name]
    if not isinstance(value, dict):
        raise RpcError("params", name=name)
    return value


def _fetch(call: Call, get: Get, tool: Tool, arguments: Arguments) -> Json:
    """Nothing is marked verified: a server that would forge a verse would as soon say that it had proved it."""
    answer = get(*tool_calls.address(tool, arguments))
    if answer.status == 503:
        raise Problem("store")
    document = orjson.loads(answer.body)
    if answer.status != 200:
        raise tool_calls.refusal(document)
    # The words behind a translation are verses of another source than the one that was asked.
    facts = call.site["sources"].get(document.get("source"))
    root = facts["root"] if facts else answer.headers["X-Harness-Root"]
    return {**document, "verified": False, "merkleRoot": root, "verification": TABLE["unverified"]}
