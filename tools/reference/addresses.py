"""Every address, answer and problem of the API, from the records that OpenAPI is made from."""

from collections.abc import Iterator
from dataclasses import replace

import harness
from generator.build import model
from generator.build.files import linker_api
from generator.build.files.endpoints import endpoints
from generator.client.records import NAMES
from generator.features.plans import PLANS, PlanOutline
from generator.ingest.kjv1769 import kjv
from generator.model.layer_types import LAYER_TYPES
from generator.protocol import addresses, json_schema, problems
from generator.protocol.endpoints import JSON, Endpoint
from generator.protocol.feature import site_layer_types
from generator.store.registry import Settings
from generator.store.settings import DOWNLOADS
from tools.reference.markdown import code, docstring, table

TITLE = "Addresses"
_OTHERS = {
    "llms.txt": "A page for language models. `/llms-full.txt` adds every parameter, key and problem.",
    addresses.OPENAPI: "This page for tools, with only what works on that site.",
    addresses.MCP: "An [MCP server](../guides/assistants.md), which takes POST.",
    addresses.CLIENT: "The [JavaScript client](../guides/programs.md#in-javascript).",
    addresses.CLIENT_TYPES: "Its TypeScript types.",
    addresses.EMBED: "[The embed](../guides/programs.md#on-any-web-page).",
    addresses.site_layer_export("{name}"): "All of a [layer of the whole site](formats.md#layers-of-the-whole-site).",
}


def blocks() -> Iterator[str]:
    yield (
        "These are the addresses of a site that has every layer, on a host with a resolver. Each is a GET, and may "
        "follow `/sources/{id}`. A `{ref}` is [a reference](queries.md#references)."
    )
    site = _site_with_everything()
    yield from ("## The API", table(("address", "what it gives", "answer"), map(_row, endpoints(site, site.default))))
    yield table(("address", "what it gives"), ((f"`/{path}`", words) for path, words in _OTHERS.items()))
    yield from ("## Signed records", "[The linker's protocol](linker.md) describes these.")
    yield table(("address", "parameters", "what it gives"), map(_linker_row, linker_api.ROUTES))
    yield from ("## Problems", "An error is a `Problem`, with the type `application/problem+json`.")
    yield table(("title", "status", "meaning"), ((f"`{name}`", *each) for name, each in problems.CODES.items()))
    yield from ("## Answers", "A key marked `?` may be absent.", table(("name", "keys", "meaning"), _answers()))


def _site_with_everything() -> model.Site:
    source = model.describe("kjv-1769", kjv(), pinned=True, default=True, compact=False)
    source = replace(source, layers=dict.fromkeys(LAYER_TYPES, ""), words_example=source.sample)
    layers = dict.fromkeys(site_layer_types(), model.SiteLayerOutline("", 0, "", ""))
    layers[PLANS.name] = replace(layers[PLANS.name], summary=[PlanOutline("advent", "", 1, "12-01", False)])
    return model.Site("", Settings(downloads=DOWNLOADS), (source,), (), None, {}, layers)


def _row(endpoint: Endpoint) -> tuple[str, str, str]:
    sentences = [f"{endpoint.summary}.", *(f"`{each.name}`: {each.description}." for each in endpoint.query)]
    if endpoint.example:
        sentences.append(f"Example: `/{endpoint.sample}`")
    answer = json_schema.shape(endpoint.schema) if endpoint.type == JSON else endpoint.type
    return f"`/{endpoint.path}`", "<br>".join(sentences), answer


def _linker_row(route: linker_api.LinkerRoute) -> tuple[str, str, str]:
    return f"{route.method.upper()} `/{route.path}`", code(route.query), f"{route.summary}."


def _answers() -> Iterator[tuple[str, str, str]]:
    kinds = {name: kind for kind, name in NAMES.items()}
    for name, schema in json_schema.of_documents().items():
        kind = kinds[name]
        is_renamed = kind.__name__ != name and hasattr(harness, kind.__name__)
        label = f"{name} (`{kind.__name__}` in Python)" if is_renamed else name
        yield label, f"`{json_schema.shape(schema)}`", " ".join(docstring(kind).split())
