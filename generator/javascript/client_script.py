"""Bundles the client with what it knows without asking a site, which templates/client/knowledge.js describes."""

from functools import cache

import orjson

from generator import bundled
from generator.javascript import bundling
from generator.protocol import site_table
from generator.protocol.feature import features
from generator.protocol.references import source_names

HOME = bundled.TEMPLATES / "client"


@cache
def script(entry: str) -> str:
    """`entry` is client.js for the web, or embedded.js for Python."""
    known: dict[str, object] = {"site": site_table.knowledge(), "foreignNames": source_names.FOREIGN_NAMES}
    for each in features():
        known |= each.client_knowledge() if each.client_knowledge else {}
    knowledge = orjson.dumps(known).decode()
    return bundling.script(HOME / entry).replace('KNOWLEDGE = JSON.parse("{}")', f"KNOWLEDGE = {knowledge}")
