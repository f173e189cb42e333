"""`harness mcp`: the table of tools on the official SDK's server, over standard input and output."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from mcp import MCPError, types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from generator.client.tools import ProvingTools
from generator.protocol.tool_table import TABLE
from generator.resolver import tool_calls
from generator.resolver.tool_calls import Json, RpcError

R = TypeVar("R", bound=types.Result)


def serve(tools: ProvingTools) -> None:
    """Until the input ends. The descriptions are our own, as a site's could give the model any instruction."""
    server = Server(
        TABLE["serverInfo"]["name"],
        version=TABLE["serverInfo"]["version"],
        instructions=TABLE["instructions"],
        on_list_tools=lambda context, params: _result(types.ListToolsResult, tool_calls.list_tools),
        on_call_tool=lambda context, params: _result(
            types.CallToolResult, partial(tool_calls.call_tool, params.name, params.arguments or {}, tools.fetch)
        ),
        on_list_prompts=lambda context, params: _result(types.ListPromptsResult, tool_calls.list_prompts),
        on_get_prompt=lambda context, params: _result(
            types.GetPromptResult, partial(tool_calls.get_prompt, params.name, params.arguments or {})
        ),
    )

    async def run() -> None:
        async with stdio_server() as (reading, writing):
            await server.run(reading, writing, server.create_initialization_options())

    with suppress(KeyboardInterrupt):
        asyncio.run(run())


async def _result(kind: type[R], answer: Callable[[], Json]) -> R:
    """In a thread, so that a slow site does not hold up a ping or a cancellation."""
    try:
        return kind.model_validate(await asyncio.to_thread(answer))
    except RpcError as error:
        raise MCPError(error.code, error.message) from None
