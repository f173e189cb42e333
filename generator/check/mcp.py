"""The rules for /mcp and its list of tools."""

from typing import Any

import orjson

from generator.check.probe import Probe, Skipped, header, need
from generator.fetch.mounts import DISCOVERY

TOOLS = "agents/tools.json"


def tools(probe: Probe) -> None:
    """The MCP tools are listed as JSON"""
    _need_advertised(probe, "tools")
    probe.short_lived_json(TOOLS)
    need(probe.json(TOOLS)["tools"], f"/{TOOLS} lists no tool")


def calls(probe: Probe) -> None:
    """/mcp takes a POST, lists those tools, gives a verse and is never cached"""
    _need_advertised(probe, "mcp")
    listed = [tool["name"] for tool in _result(probe, "tools/list")["tools"]]
    need(listed == [tool["name"] for tool in probe.json(TOOLS)["tools"]], f"/mcp and /{TOOLS} have other tools")
    verse = _result(probe, "tools/call", name="getVerse", arguments={"ref": probe.verse["ref"]})
    need(verse["structuredContent"]["text"] == probe.verse["text"], f"getVerse misquotes {probe.verse['ref']}")


def other_methods(probe: Probe) -> None:
    """/mcp refuses GET with 405, and its preflight allows MCP's headers"""
    _need_advertised(probe, "mcp")
    probe.get("mcp", 405)
    allowed = probe.remote.request("mcp", "OPTIONS").headers.get("Access-Control-Allow-Headers", "")
    need("mcp-protocol-version" in allowed.lower(), "the preflight does not allow MCP-Protocol-Version")


def _need_advertised(probe: Probe, key: str) -> None:
    if key not in probe.json(DISCOVERY):
        raise Skipped(f"the site's discovery document has no {key}")


def _result(probe: Probe, method: str, **params: object) -> Any:
    message = orjson.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
    sent = {"Content-Type": "application/json", "Accept": "application/json, text/event-stream"}
    response = probe.remote.request("mcp", "POST", sent, message)
    need(response.status_code == 200, f"POST /mcp answered {response.status_code}, not 200")
    header(response, "Content-Type", "application/json")
    header(response, "Cache-Control", "no-store")
    header(response, "Access-Control-Allow-Origin", "*")
    return response.json()["result"]


STATIC_RULES = (tools,)
RESOLVER_RULES = (calls, other_methods)
