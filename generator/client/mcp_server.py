"""`harness mcp`: the table of tools on the official SDK's server, over standard input and output."""

import asyncio
from contextlib import suppress
from typing import Any, TypeVar

from mcp import MCPError, types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from generator.client.tools import ProvingTools

R = TypeVar("R", bound=types.Result)


def serve(tools: ProvingTools) -> None:
    """Until the input ends. The descriptions are our own, as a site's could give the model any instruction."""
    server = Server(
        tools.table["serverInfo"]["name"],
        version=tools.table["serverInfo"]["version"],
        instructions=tools.table["instructions"],
        on_list_tools=lambda context, params: _result(types.ListToolsResult, tools, "tools/list"),
        on_call_tool=lambda context, params: _result(
            types.CallToolResult, tools, "tools/call", params.name, params.arguments
        ),
        on_list_prompts=lambda context, params: _result(types.ListPromptsResult, tools, "prompts/list"),
        on_get_prompt=lambda context, params: _result(
            types.GetPromptResult, tools, "prompts/get", params.name, params.arguments
        ),
    )

    async def run() -> None:
        async with stdio_server() as (reading, writing):
            await server.run(reading, writing, server.create_initialization_options())

    with suppress(KeyboardInterrupt):
        asyncio.run(run())


async def _result(kind: type[R], tools: ProvingTools, *asked: Any) -> R:
    """In a thread, so that a slow site does not hold up a ping or a cancellation."""
    answer = await asyncio.to_thread(tools.answer, *asked)
    if error := answer.get("error"):
        raise MCPError(error["code"], error["message"])
    return kind.model_validate(answer["result"])
