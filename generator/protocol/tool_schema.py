"""The schema of /agents/tools.json, which holds all that an MCP server of ours knows."""

from typing import NotRequired, TypedDict


class JsonSchema(TypedDict):
    """The part of JSON Schema that tools use."""

    type: NotRequired[str | list[str]]
    description: NotRequired[str]
    properties: NotRequired[dict[str, "JsonSchema"]]
    required: NotRequired[list[str]]
    additionalProperties: NotRequired[bool]
    items: NotRequired["JsonSchema"]
    enum: NotRequired[list[str]]
    maxLength: NotRequired[int]
    minimum: NotRequired[int]
    maximum: NotRequired[int]
    default: NotRequired[int]


class Tool(TypedDict):
    """MCP's description of a tool, with the `path` that answers it and the `call` of harness.Client that proves it.

    An argument that `path` does not name in braces goes in the query. `outputSchema` says which keys are kept.
    """

    name: str
    title: str
    description: str
    inputSchema: JsonSchema
    outputSchema: JsonSchema
    annotations: dict[str, bool]
    path: str
    call: str


class PromptArgument(TypedDict):
    name: str
    description: str
    required: bool


class Prompt(TypedDict):
    """MCP's description of a prompt, and its `text`, which names each argument in braces."""

    name: str
    title: str
    description: str
    arguments: list[PromptArgument]
    text: str


class RpcErrorCase(TypedDict):
    code: int
    status: int
    message: str


class ToolTable(TypedDict):
    """Both lists of protocol versions have the newest first. `maxResult` is in bytes."""

    serverInfo: dict[str, str]
    instructions: str
    tools: list[Tool]
    prompts: list[Prompt]
    translations: dict[str, str]
    beforeTranslation: str
    """These two are as in the grammar of passages."""
    statelessVersions: list[str]
    handshakeVersions: list[str]
    batchVersion: str
    maxBatch: int
    proxyHost: str
    """The name under which nginx or Caddy passes a request on."""
    maxResult: int
    unverified: str
    toolErrors: dict[str, str]
    rpcErrors: dict[str, RpcErrorCase]
