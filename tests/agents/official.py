"""Uses a server through the official MCP client, which checks each result against its tool's output schema."""

import asyncio
import json

from generator.protocol import tool_table
from tests.layers.marked import marked
from tests.sites import add_source, harness, several_sources
from tests.study import crossrefs, dictionaries, tagged, topics

CALLS = {
    "getVerse": ({"ref": "John 3:17"}, "For God sent not his Son"),
    "getPassage": ({"ref": "Ps 23:1-2; John 3:17"}, "green pastures"),
    "search": ({"q": "still waters", "limit": 2}, "ps.23.2"),
    "checkQuote": ({"text": "The Lord is my shepherd; I shall want", "ref": "Psalm 23:1"}, '"verdict":"altered"'),
    "resolveQuartet": ({"quartet": "127.19.23.1"}, "my shepherd"),
    "getParallel": ({"ref": "John 3:17"}, '"source":"draft","ref":"jn.3.17"'),
    "getAnnotations": ({"ref": "Psalm 23:2", "source": "marked"}, "pastures of grass"),
    "followLinks": ({"quartet": "127.43.3.17", "limit": 1}, "For God so loved"),
    "getWords": ({"ref": "John 3:16"}, '"l":"ἀγαπάω"'),
    "getLexiconEntry": ({"id": "G26"}, "good will"),
    "getTopic": ({"slug": "being alone"}, "Psalm 23:4"),
    "listSources": ({}, '"id":"muestra"'),
}
"""For each tool, arguments and some of the answer on a site of `corpus`. A new tool needs a row."""


def corpus(folder):
    """`several_sources`, one with footnotes, and the study layers."""
    add_source(several_sources(folder, ["ps.23", "jn.3"]), "marked", marked())
    add_source(folder, "greek", tagged.greek())
    crossrefs.add(folder)
    topics.add(folder)
    harness("layer", "add", "lexicon", *dictionaries.write(folder.parent), "--corpus", folder)
    return folder


def session(server, use, mode="auto"):
    """`server` is a URL or a command's parameters. Gives the result of `await use(client)`."""
    from mcp import Client

    async def run():
        async with Client(server, mode=mode, read_timeout_seconds=60) as client:
            return await use(client)

    return asyncio.run(run())


async def call_every_tool(client):
    """Gives each tool's structured result."""
    listed = (await client.list_tools()).tools
    assert [tool.name for tool in listed] == [tool["name"] for tool in tool_table.table()["tools"]]
    results = {}
    for tool in listed:
        arguments, expected = CALLS[tool.name]
        result = await client.call_tool(tool.name, arguments)
        assert tool.annotations.read_only_hint
        assert not result.is_error and expected in result.content[0].text, result
        assert json.loads(result.content[0].text) == result.structured_content
        results[tool.name] = result.structured_content
    refused = await client.call_tool("getVerse", {"ref": "John 3:99"})
    assert refused.is_error and "from 1 to 36" in refused.content[0].text
    assert [prompt.name for prompt in (await client.list_prompts()).prompts] == ["cite"]
    assert "John 3:16" in (await client.get_prompt("cite", {"ref": "John 3:16"})).messages[0].content.text
    return results


def assert_serves_mcp(site_url):
    """With the stateless protocol, and with the handshake."""
    for mode, version in {"auto": "2026-07-28", "legacy": "2025-11-25"}.items():

        async def use(client, version=version):
            assert client.protocol_version == version
            return await call_every_tool(client)

        assert not any(result["verified"] for result in session(f"{site_url}/mcp", use, mode).values())
