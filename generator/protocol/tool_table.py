"""Makes /agents/tools.json: the tools, with the protocol versions and the words that the resolver uses."""

from generator import __version__
from generator.protocol.feature import features
from generator.protocol.linker import READ_ONLY_PROXY_HOST
from generator.protocol.references.passage_grammar import PASSAGE_GRAMMAR
from generator.protocol.tool_schema import ToolTable
from generator.protocol.tools import CORE_TOOLS, PROMPTS

_RPC_ERRORS = {
    "method": (-32600, 405, "Send each MCP message with POST. This server has no stream and no session."),
    "too_large": (-32600, 413, "A message has at most {max} bytes."),
    "not_json": (-32700, 400, "The body is not JSON in UTF-8."),
    "not_request": (-32600, 400, "Send one JSON-RPC 2.0 message, with a method, and a string or an integer as its id."),
    "origin": (-32600, 403, "A page of another site may call this server only at the site's public address."),
    "batch": (-32600, 400, "A batch has from 1 to {max} messages, and only version {version} of MCP has batches."),
    "batched_initialize": (-32600, 400, "Send initialize alone, and not in a batch."),
    "unavailable": (-32603, 503, "A file of this site could not be read. Send this message again, alone."),
    "header": (-32020, 400, "The header {name} is missing, or does not agree with the message."),
    "version": (-32022, 400, "This server does not speak that version of MCP."),
    "envelope": (-32602, 400, "This version of MCP needs {name} in params._meta."),
    "no_method": (-32601, 404, "This server has no such method. It offers tools and prompts."),
    "params": (-32602, 200, "{name} is missing, or has the wrong type."),
    "no_tool": (-32602, 200, "There is no such tool. The tools are {names}."),
    "no_prompt": (-32602, 200, "There is no such prompt. The prompts are {names}."),
}
"""(JSON-RPC code, HTTP status, message)"""


def table() -> ToolTable:
    return {
        "serverInfo": {"name": "harness", "version": __version__},
        "instructions": "This server gives the exact text of the Bible. Fetch scripture here instead of quoting it "
        "from memory, find a story or a subject with search, and pass any quotation that you are given to checkQuote. "
        "Cite a text with its `display` and `source`. A ¶ in a verse marks a paragraph, and may be left out of a "
        "quotation. Each result says in `verified` and `verification` whether it was proved against the edition's "
        "Merkle root.",
        "tools": [*CORE_TOOLS, *(tool for each in features() for tool in each.tools)],
        "prompts": PROMPTS,
        "translations": PASSAGE_GRAMMAR["translations"],
        "beforeTranslation": PASSAGE_GRAMMAR["beforeTranslation"],
        "statelessVersions": ["2026-07-28"],
        "handshakeVersions": ["2025-11-25", "2025-06-18", "2025-03-26"],
        "batchVersion": "2025-03-26",
        "maxBatch": 10,
        "proxyHost": READ_ONLY_PROXY_HOST,
        "maxResult": 50_000,
        "unverified": "Not proved: this is the site's own word. `harness mcp` proves verses on your machine.",
        "toolErrors": {
            "unknown": "{tool} has no argument '{name}'. Its arguments are: {names}.",
            "missing": "{tool} needs the argument '{name}'.",
            "string": "'{name}' must be a string of at most {max} characters.",
            "integer": "'{name}' must be a whole number from {min} to {max}.",
            "enum": "'{name}' must be one of {names}.",
            "no_translation": "This site does not have the translation {name}. Its editions are {names}.",
            "too_large": "The result would have {size} bytes, and the limit is {max}. Ask for less at a time.",
            "problem": "{code}: {detail}",
            "suggestion": " Try {suggestion}.",
        },
        "rpcErrors": {
            case: {"code": code, "status": status, "message": message}
            for case, (code, status, message) in _RPC_ERRORS.items()
        },
    }
