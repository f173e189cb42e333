"""The tables of a library: a site with so many editions that no table which a request reads may list them all."""

from collections import defaultdict

import orjson

from generator.build.files import editions
from generator.build.model import Site, Source
from generator.model import language_names
from generator.output.files import Files
from generator.protocol import addresses
from generator.protocol.edition_tables import EditionTable
from generator.protocol.tables import AllSources, SiteTable

MAX_OF_A_LANGUAGE = 6


def short_table(site: Site, table: SiteTable) -> SiteTable:
    """The site table with the shared sources alone. Each other's facts are in its own table."""
    shared = {source.id: table["sources"][source.id] for source in site.shared}
    linker = table["linker"].copy()
    linker["chains"] = {dna: source for dna, source in linker["chains"].items() if source in shared}
    linker["notes"] = {dna: source for dna, source in linker["notes"].items() if source in shared}
    return {
        **table,
        "library": len(site.sources),
        "sources": shared,
        "rules": [rule for rule in table["rules"] if rule["source"] in shared],
        "linker": linker,
        # The best is an original, if the site has one.
        "concordances": {letter: ids[:1] for letter, ids in table["concordances"].items()},
    }


def site_files(site: Site, table: SiteTable) -> Files:
    whole = AllSources(sources=table["sources"], rules=table["rules"], linker=table["linker"])
    yield (addresses.SOURCES_TABLE,), orjson.dumps(whole)
    by_language = defaultdict(list)
    for source in sorted(site.sources, key=lambda each: (bool(each.superseded_by), not each.pinned, -each.count)):
        by_language[language_names.of(source.metadata.language).tag].append(source.id)
    for language, ids in by_language.items():
        yield (addresses.language_table(language),), orjson.dumps(ids[:MAX_OF_A_LANGUAGE])


def source_files(source: Source) -> Files:
    table = EditionTable(
        edition=editions.listed(source),
        language=language_names.of(source.metadata.language).tag,
        books={book: editions.in_book(source, book) for book in source.chapters},
    )
    yield (source.prefix + addresses.EDITION_TABLE,), orjson.dumps(table)
