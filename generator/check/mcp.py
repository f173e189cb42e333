"""The rules for /mcp and its list of tools."""

from typing import Any

import httpx
import orjson

from generator.check.probe import Probe, Skipped, header, need
from generator.fetch.mounts import DISCOVERY

TOOLS = "agents/tools.json"
_META = "io.modelcontextprotocol/"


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


def passes_headers_on(probe: Probe) -> None:
    """/mcp gets the headers that the latest version of MCP needs, and checks Origin"""
    _need_advertised(probe, "mcp")
    version = probe.json(TOOLS)["statelessVersions"][0]
    meta = {f"{_META}protocolVersion": version, f"{_META}clientCapabilities": {}}
    headers = {"MCP-Protocol-Version": version, "Mcp-Method": "tools/call", "Mcp-Name": "listSources"}
    status = _post(probe, "tools/call", {"name": "listSources", "_meta": meta}, headers).status_code
    need(status == 200, f"a call of version {version} answered {status}. Have the host pass on {', '.join(headers)}")
    status = _post(probe, "ping", {}, {"Origin": "null"}).status_code
    need(status == 403, f"a call with the Origin null answered {status}, not 403")


def _need_advertised(probe: Probe, key: str) -> None:
    if key not in probe.json(DISCOVERY):
        raise Skipped(f"the site's discovery document has no {key}")


def _post(probe: Probe, method: str, params: dict[str, object], headers: dict[str, str]) -> httpx.Response:
    message = orjson.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
    sent = {"Content-Type": "application/json", "Accept": "application/json, text/event-stream"}
    return probe.remote.request("mcp", "POST", sent | headers, message)


def _result(probe: Probe, method: str, **params: object) -> Any:
    response = _post(probe, method, params, {})
    need(response.status_code == 200, f"POST /mcp answered {response.status_code}, not 200")
    header(response, "Content-Type", "application/json")
    header(response, "Cache-Control", "no-store")
    header(response, "Access-Control-Allow-Origin", "*")
    return response.json()["result"]


STATIC_RULES = (tools,)
RESOLVER_RULES = (calls, other_methods, passes_headers_on)
