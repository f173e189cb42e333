"""openapi.json, from the list of endpoints and the schemas."""

from dataclasses import asdict
from typing import Any

from generator import __version__
from generator.build.files import linker_api
from generator.build.files.endpoints import endpoints
from generator.build.model import Site, Source
from generator.protocol import addresses
from generator.protocol.capabilities import Capabilities
from generator.protocol.endpoints import JSON, Endpoint
from generator.protocol.json_schema import TEXT, named, of_documents, record
from generator.protocol.limits import LIMITS
from generator.protocol.problems import CODES

_RANGE_RESPONSES = {
    "206": {"description": "The bytes that the Range header asks for"},
    "416": {"description": "The Range starts past the end of the file"},
}

# The resolver does answer these, with a Book or the Index. But there `verses` is a number, so with them among the
# responses no client could type `verses` as a list.
_NO_WIDE_QUARTET = {
    "description": "A reference. For the quartet of a whole book or of the corpus, call resolveQuartet.",
    "not": {"pattern": r"^\s*127\.(0+\.|[0-9]+\.0+\.)"},
}


def _one_or_a_batch(message: dict[str, Any]) -> dict[str, Any]:
    return {JSON: {"schema": {"anyOf": [message, {"type": "array", "items": message, "minItems": 1}]}}}


_RPC_REPLY = record(jsonrpc={"const": "2.0"})
_MCP_OPERATION = {
    "operationId": "sendMcpMessage",
    "summary": f"The Model Context Protocol over stateless HTTP. /{addresses.TOOLS} lists its tools",
    "requestBody": {"required": True, "content": _one_or_a_batch(record(jsonrpc={"const": "2.0"}, method=TEXT))},
    "responses": {
        "200": {"description": "A result or error for each request", "content": _one_or_a_batch(_RPC_REPLY)},
        "202": {"description": "A notification was accepted"},
        "4XX": {
            "description": "A JSON-RPC error for a message that cannot be answered",
            "content": {JSON: {"schema": _RPC_REPLY}},
        },
    },
}


def document(site: Site, source: Source) -> dict[str, Any]:
    host, schemas = site.capabilities, of_documents()
    paths = {"/" + each.path: {"get": _operation(each, host)} for each in endpoints(site, source)}
    if host.resolver:
        paths["/" + addresses.MCP] = {"post": _MCP_OPERATION}
    if source.records:
        paths, schemas = (
            paths | linker_api.paths(site, source.records),
            schemas | linker_api.schemas(site.settings.dialect),
        )
    return {
        "openapi": "3.1.0",
        "info": {
            "title": f"{site.settings.title}: {source.metadata.name}",
            "version": __version__,
            "description": "Scripture by address, each verse with its hash. "
            + ("" if host.headers else "This host may send JSON with another Content-Type. ")
            + f"See {site.url(source, addresses.PROTOCOL)}.",
        },
        "servers": [{"url": site.url(source, "").rstrip("/")}],
        "security": [],
        "paths": paths,
        "components": {"schemas": schemas},
    }


def _operation(endpoint: Endpoint, host: Capabilities) -> dict[str, Any]:
    parameters = [{"in": "query", **asdict(parameter)} for parameter in endpoint.parameters(host)]
    schema = TEXT | {"minLength": 1, "maxLength": LIMITS["characters"]}
    if endpoint.path.startswith((addresses.VERSES, addresses.CHAPTERS)):
        schema |= _NO_WIDE_QUARTET
    parameters[:0] = [
        {"name": name, "in": "path", "required": True, "example": example, "schema": schema}
        for name, example in endpoint.placeholders.items()
    ]
    problems = {
        str(status): {
            "description": ", ".join(name for name, code in CODES.items() if code.status == status),
            "content": {"application/problem+json": {"schema": named("Problem")}},
        }
        for status in sorted({code.status for code in CODES.values()})
    }
    return {
        "operationId": endpoint.name,
        "summary": endpoint.summary,
        "parameters": parameters,
        "responses": {
            "200": {"description": endpoint.summary, "content": {endpoint.type: {"schema": endpoint.schema}}},
            "304": {"description": "The ETag in If-None-Match is current"},
            **(_RANGE_RESPONSES if host.headers and endpoint.path.startswith(addresses.EXPORTS) else {}),
            **(problems if host.resolver else linker_api.NO_FILE),
        },
    }
