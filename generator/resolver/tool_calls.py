"""MCP's tools and prompts, whatever the transport. edge/tool-calls.js is the twin."""

from collections.abc import Callable, Mapping
from typing import Any

import orjson

from generator.protocol.tool_schema import JsonSchema, Tool
from generator.protocol.tool_table import TABLE

Json = dict[str, Any]
Arguments = dict[str, str | int]

MAX_SAFE_INTEGER = 2**53 - 1


class RpcError(Exception):
    """A message that cannot be answered. `case` is a key of the table's rpcErrors, and `values` fill in its words."""

    def __init__(self, case: str, data: Json | None = None, **values: str | int) -> None:
        known = TABLE["rpcErrors"][case]
        self.code, self.status, self.data = known["code"], known["status"], data
        self.message = known["message"].format(**values)


class ToolError(Exception):
    """A call that failed in a way that the model should read, so that it can try again."""


def list_tools() -> Json:
    return {"tools": [_without(tool, "path", "call") for tool in TABLE["tools"]]}


def list_prompts() -> Json:
    return {"prompts": [_without(prompt, "text") for prompt in TABLE["prompts"]]}


def get_prompt(name: object, given: Json) -> Json:
    prompt = next((each for each in TABLE["prompts"] if each["name"] == name), None)
    if not prompt:
        raise RpcError("no_prompt", names=", ".join(each["name"] for each in TABLE["prompts"]))
    for argument in prompt["arguments"]:
        if not isinstance(value := given.get(argument["name"]), str) or not value:
            raise RpcError("params", name=argument["name"])
    message = {"role": "user", "content": {"type": "text", "text": prompt["text"].format_map(given)}}
    return {"description": prompt["description"], "messages": [message]}


def call_tool(name: object, given: Json, fetch: Callable[[Tool, Arguments], Json]) -> Json:
    """`fetch` gives the document at the tool's address with the keys about verification, or raises ToolError."""
    tool = next((each for each in TABLE["tools"] if each["name"] == name), None)
    if not tool:
        raise RpcError("no_tool", names=", ".join(each["name"] for each in TABLE["tools"]))
    try:
        kept = _trimmed(fetch(tool, _checked(tool, given)), tool["outputSchema"])
        if len(text := orjson.dumps(kept)) > TABLE["maxResult"]:
            raise _error("too_large", size=len(text), max=TABLE["maxResult"])
    except ToolError as error:
        return {"content": [{"type": "text", "text": str(error)}], "isError": True}
    return {"content": [{"type": "text", "text": text.decode()}], "structuredContent": kept, "isError": False}


def address(tool: Tool, arguments: Arguments) -> tuple[str, dict[str, str]]:
    """The path, not percent-encoded, and the query."""
    query = {name: str(value) for name, value in arguments.items() if f"{{{name}}}" not in tool["path"]}
    return tool["path"].format_map(arguments), query


def refusal(problem: Mapping[str, Any]) -> ToolError:
    """A problem document as a tool's error. Where it names an address, a model needs the tool for that address."""
    words, detail = TABLE["toolErrors"], problem["detail"]
    for tool in TABLE["tools"]:
        detail = detail.replace("/" + tool["path"].partition("{")[0], tool["name"])
    hint = words["suggestion"].format_map(problem) if "suggestion" in problem else ""
    return ToolError(words["problem"].format(code=problem["title"], detail=detail) + hint)


def whole_number(value: object) -> int | None:
    """JSON has one kind of number, so 2.0 is whole."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    return int(value) if abs(value) <= MAX_SAFE_INTEGER and value == int(value) else None


def _without(row: Mapping[str, object], *keys: str) -> Json:
    return {key: value for key, value in row.items() if key not in keys}


def _checked(tool: Tool, given: Json) -> Arguments:
    """An unknown argument is refused: to ignore translation="NIV" would be to substitute another text."""
    fields, arguments = tool["inputSchema"]["properties"], {}
    if unknown := sorted(given.keys() - fields.keys()):
        raise _error("unknown", tool=tool["name"], name=unknown[0][:40], names=", ".join(fields) or "none")
    for name, schema in fields.items():
        # Models often send null or "" for an argument that they do not mean to give.
        value = schema.get("default") if given.get(name) in (None, "") else given[name]
        if value is not None:
            arguments[name] = _valid(name, value, schema)
        elif name in tool["inputSchema"]["required"]:
            raise _error("missing", tool=tool["name"], name=name)
    return arguments


def _valid(name: str, value: object, schema: JsonSchema) -> str | int:
    if schema["type"] == "integer":
        if (number := whole_number(value)) is None or not schema["minimum"] <= number <= schema["maximum"]:
            raise _error("integer", name=name, min=schema["minimum"], max=schema["maximum"])
        return number
    if "enum" in schema:
        if value not in schema["enum"]:
            raise _error("enum", name=name, names=", ".join(schema["enum"]))
    elif not isinstance(value, str) or len(value) > schema["maxLength"]:
        raise _error("string", name=name, max=schema["maxLength"])
    return str(value)


def _trimmed(value: Any, schema: JsonSchema) -> Any:
    """Only the keys that the schema names, in its order."""
    if isinstance(value, list) and "items" in schema:
        return [_trimmed(item, schema["items"]) for item in value]
    if isinstance(value, dict) and "properties" in schema:
        return {key: _trimmed(value[key], inner) for key, inner in schema["properties"].items() if key in value}
    return value


def _error(case: str, **values: str | int) -> ToolError:
    return ToolError(TABLE["toolErrors"][case].format(**values))
