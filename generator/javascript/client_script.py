"""Bundles the client with what it knows without asking a site, which templates/client/constants.js describes."""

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
    known: dict[str, object] = {"site": site_table.constants(), "foreignNames": source_names.FOREIGN_NAMES}
    for each in features():
        known |= each.client_constants() if each.client_constants else {}
    constants = orjson.dumps(known).decode()
    return bundling.script(HOME / entry).replace('CONSTANTS = JSON.parse("{}")', f"CONSTANTS = {constants}")
