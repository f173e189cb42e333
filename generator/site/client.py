"""/client.js and its types. docs/javascript.md describes them."""

import orjson

from generator import __version__, bundled
from generator.output.files import Files
from generator.protocol import addresses, grammar, headers, layer_documents, problems, quoting, source_names
from generator.search import likeness
from generator.site import bundling
from generator.site.model import Site

_HOME = bundled.TEMPLATES / "client"


def files(site: Site) -> Files:
    """They are the same in every site, so a copy can be compared with any other of its version."""
    contents = {addresses.CLIENT: script(), addresses.CLIENT_TYPES: bundling.declarations(_HOME / "api.d.ts")}
    for path, content in contents.items():
        yield tuple(source.prefix + path for source in site.sources), content.encode()


def script() -> str:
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
    code = bundling.script(_HOME / "client.js").replace('KNOWLEDGE = JSON.parse("{}")', f"KNOWLEDGE = {knowledge}")
    return f"// The client of harness {__version__}. Its types are in client.d.ts.\n{code}"
