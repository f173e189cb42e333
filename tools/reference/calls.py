"""What `import harness` and the JavaScript client offer, and the MCP tools."""

import inspect
from collections.abc import Callable, Iterator
from typing import Any, get_args, get_type_hints

import harness
from generator.protocol import tool_table
from tools.reference.markdown import code, docstring, table

TITLE = "Calls and tools"


def blocks() -> Iterator[str]:
    yield "## The client"
    yield f"```\n{_signature('harness.Client', harness.Client)}\n```"
    yield docstring(harness.Client)
    yield (
        "In JavaScript, what Python takes after a `*` goes in a last object, and so does all that the client takes "
        "after its address. [Answers](addresses.md#answers) lists each result's keys. A result also has `verified` "
        "and, in Python, the `root` that it was proved against. `Passages` has all its `verses` and their `text` too."
    )
    for name, method in inspect.getmembers(harness.Client, inspect.isfunction):
        if name[0] != "_" and name != "close":
            result = get_type_hints(method)["return"]
            gives = " | ".join(kind.__name__ for kind in get_args(result) or [result])
            yield from (f"### {name}", f"```\n{_signature(name, method)} -> {gives}\n```", docstring(method))
    yield from ("### harness.Error", docstring(harness.Error))
    yield from ("## Building from Python", f"```\n{_signature('harness.build', harness.build)} -> Built\n```")
    yield from (docstring(harness.build), docstring(harness.Built))
    yield from ("## MCP tools", "An argument marked `?` is optional. A site has the schemas at `/agents/tools.json`.")
    yield table(("tool", "arguments", "description"), _tools())


def _signature(name: str, function: Callable[..., Any]) -> str:
    parameters = inspect.signature(function).parameters.values()
    bare = [each.replace(annotation=each.empty) for each in parameters if each.name != "self"]
    return f"{name}{inspect.Signature(bare)}"


def _tools() -> Iterator[tuple[str, str, str]]:
    for tool in tool_table.table()["tools"]:
        schema = tool["inputSchema"]
        arguments = (name if name in schema["required"] else f"{name}?" for name in schema["properties"])
        yield f"`{tool['name']}`", code(arguments), tool["description"]
