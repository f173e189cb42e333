"""All that a resolver knows, as files. Its code holds no such knowledge itself."""

import orjson

from generator.build import originals
from generator.build.files import rules
from generator.build.files.scripture import Scripture, apparatus
from generator.build.model import Site, Source
from generator.build.pages import embed
from generator.model.edition import Chapter
from generator.model.merkle import TILE_HEIGHT
from generator.output.files import Files
from generator.protocol import addresses, headers, linker, numbering_tables, problems
from generator.protocol.feature import features
from generator.protocol.problems import Problem
from generator.protocol.references import source_names
from generator.protocol.site_table import site_table
from generator.protocol.tables import FORMAT, ChapterOutline, LibraryFacts, SiteTable, SourceFacts, SourceTable, Tile


def of_site(site: Site) -> SiteTable:
    chains = {source.records.dna: source.id for source in site.sources if source.records}
    notes = {source.records.notes_dna: source.id for source in site.sources if source.records and source.notes}
    table = site_table(
        {
            "base": site.base,
            "default": site.default.id,
            "sources": {source.id: _facts(source) for source in site.sources},
            "registered": [entry.id for entry in site.registered],
            "rules": rules.table(site),
            "linker": linker.table(site.settings.dialect, chains, notes),
            "siteLayers": {name: layer.attribution for name, layer in site.layers.items()},
            "concordances": originals.concordances(site.sources),
        }
    )
    added = [rule for each in features() if each.source_rules for rule in each.source_rules(site)]
    unused = [each for each in features() if each.is_used and not each.is_used(site)]
    needless = [rule for each in unused for rule in headers.folder_rules(each)]
    kept = [rule for rule in table["sourceRules"] if rule not in needless]
    media = (origin for source in site.sources for origin in source.media)
    return {**table, "sourceRules": kept + added, "headers": headers.sets(media)}


def site_files(table: SiteTable, published: SiteTable) -> Files:
    """The site table as it is `published`, and the refusals that a host with no resolver sends as files."""
    yield (addresses.SITE_TABLE,), orjson.dumps(published)
    yield (addresses.problem_file(),), problems.document(table, Problem("nothing"))
    for source in table["registered"]:
        yield (addresses.problem_file(source),), problems.document(table, Problem("registered", source=source))
    if table["linker"]["chains"]:
        for case in ("nothing", "static"):
            yield (addresses.records_table(case),), linker.error_document(table, Problem(case))


def source_files(scripture: Scripture) -> Files:
    source, table = scripture.source, of_source(scripture)
    yield (source.prefix + addresses.SOURCE_TABLE,), orjson.dumps(table)
    yield from embed.files(scripture.site, source, table)
    if source.compact and source.pinned:
        yield from _tiles(scripture)


def of_source(scripture: Scripture) -> SourceTable:
    source, edition = scripture.source, scripture.edition
    table: SourceTable = {
        "format": FORMAT,
        "count": source.count,
        **source_names.table(source.metadata, source.chapters),
        "books": {
            book.id: {"name": scripture.name(book), "lastChapter": chapters[-1].n}
            for book, chapters in edition.books.items()
        },
        "readingOrder": list(source.chapters),
        "layers": list(edition.layers),
        "notes": list(edition.notes_by_chapter),
        "numbering": {book: numbering["scheme"] for book, numbering in source.numbering.items()},
        "shifts": numbering_tables.own_shifts(source.numbering),
        "chapters": {chapter.ref: _outline(chapter, scripture.first_index(chapter)) for chapter in edition.chapters},
        **_library_facts(scripture),
    }
    if source.records and (seal := source.records.seal) and source.metadata.book_names:
        table["seal"] = {
            "bookNames": dict(sorted(source.metadata.book_names.items())),
            "publisher": source.records.publisher,
            "pin": source.digest,
            "parts": dict(sorted(seal["parts"].items())),
            "signature": seal["signature"],
        }
    return table


def _facts(source: Source) -> SourceFacts:
    return {"prefix": source.prefix, "root": source.root, "pinned": source.pinned, "compact": source.compact}


def _library_facts(scripture: Scripture) -> LibraryFacts:
    source = scripture.source
    return (
        {"facts": _facts(source), "strongsLetters": list(source.strongs_letters)} if scripture.site.is_library else {}
    )


def _outline(chapter: Chapter, index: int) -> ChapterOutline:
    outline: ChapterOutline = {"last": chapter.last, "index": index}
    if missing := chapter.missing:
        outline["missing"] = missing
    if chapter.bridges:
        outline["bridges"] = apparatus(chapter)["bridges"]
    return outline


def _tiles(scripture: Scripture) -> Files:
    tree = scripture.edition.tree
    low, high = tree[:-1][:TILE_HEIGHT], tree[TILE_HEIGHT:-1]
    for tile in range((scripture.source.count - 1 >> TILE_HEIGHT) + 1):
        levels = [level[tile << TILE_HEIGHT - k : tile + 1 << TILE_HEIGHT - k] for k, level in enumerate(low or tree)]
        document: Tile = {
            "height": len(low),
            "levels": [[node.hex() for node in level] for level in levels],
            "above": [level[(tile >> k) ^ 1].hex() for k, level in enumerate(high)],
        }
        yield (scripture.source.prefix + addresses.tile(tile),), orjson.dumps(document)
