"""Bundles the client with what it knows without asking a site, which templates/client/knowledge.js describes."""

from functools import cache

import orjson

from generator import bundled
from generator.features.markup import annotations as layer_documents
from generator.features.quote import rules as quoting
from generator.features.search.language import likeness
from generator.javascript import bundling
from generator.protocol import headers, problems
from generator.protocol.references import grammar, source_names

HOME = bundled.TEMPLATES / "client"


@cache
def script(entry: str) -> str:
    """`entry` is client.js for the web, or embedded.js for Python."""
    site = {
        **grammar.canon_table(),
        "sourceRules": headers.source_rules(),
        "layers": layer_documents.facts(),
        "problems": problems.table(),
        "headers": headers.SETS,
        "quoting": quoting.QUOTING,
    }
    known = {"site": site, "foreignNames": source_names.FOREIGN_NAMES, "spelling": likeness.own_rules()}
    knowledge = orjson.dumps(known).decode()
    return bundling.script(HOME / entry).replace('KNOWLEDGE = JSON.parse("{}")', f"KNOWLEDGE = {knowledge}")
