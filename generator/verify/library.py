"""Checks the tables in which a library keeps what a smaller site's lists say of each source."""

from contextlib import suppress

from generator.errors import SiteError
from generator.fetch.mounts import Mount
from generator.fetch.reader import Reader, read_json
from generator.protocol import capabilities
from generator.verify.compare import ABSENT
from generator.verify.expected import Document
from generator.verify.inspection import Inspection
from generator.verify.names import SITE_TABLE, SOURCE_TABLE

SOURCES_TABLE, _EDITION_TABLE, _BUILD_TABLE = "tables/sources.json", "tables/edition.json", "tables/build.json"


def is_library(reader: Reader) -> bool:
    """By its own word. The rebuild finds a site that says so falsely."""
    with suppress(SiteError):
        return "library" in read_json(reader, SITE_TABLE, dict)
    return False


def has_copies_for_each_source(reader: Reader) -> bool:
    """Of the list of sources, and of its exports at the site's root. In a library, a resolver stands in for them."""
    with suppress(SiteError, TypeError):
        if is_library(reader):
            return not capabilities.of_host(read_json(reader, _BUILD_TABLE, dict).get("host")).resolver
    return True


def check_source(
    inspection: Inspection, mount: Mount, corpus: Document, numbering: dict[str, Document], words: dict[str, Document]
) -> None:
    """`numbering` and `words` are by book, as numbering.py and originals.py work them out."""
    facts = {"prefix": mount.prefix, "root": mount.root}
    facts |= {"pinned": corpus["status"] != "draft", "compact": corpus["layout"] != "full"}
    inspection.json(SOURCE_TABLE, {"facts": facts})
    books = {
        book: {
            "chapters": [n for n, last in enumerate(own["lastVerses"], 1) if last],
            "numbering": own,
            "words": {"attribution": words[book]["attribution"], "original": 0} if book in words else ABSENT,
        }
        for book, own in numbering.items()
    }
    if table := inspection.json(_EDITION_TABLE, {"edition": {"id": mount.source}}, shape=dict):
        inspection.compare(_EDITION_TABLE, books, table.get("books"), exact=True)
