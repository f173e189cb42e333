"""Bundles the client with what it knows without asking a site, which templates/client/knowledge.js describes."""

from functools import cache

import orjson

from generator import bundled
from generator.javascript import bundling
from generator.protocol import grammar, headers, layer_documents, problems, quoting, source_names
from generator.search import likeness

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
