"""Compares each of a source's documents and pages with the text of its export."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from generator.errors import SiteError
from generator.fetch import shapes
from generator.fetch.mounts import DISCOVERY, GUIDES, Mount, Mounts
from generator.fetch.reader import Reader, read_json
from generator.model import aliases
from generator.model.merkle import LEAF_RULE
from generator.protocol.feature import features, further_exports
from generator.protocol.tables import SourceTable
from generator.verify import hashes, library, names, site_layers
from generator.verify.chapters import check_chapters, check_page, leaf_of
from generator.verify.compare import ABSENT, ANY_TEXT
from generator.verify.expected import Document, Expected, page_of
from generator.verify.exports import check_exports
from generator.verify.inspection import Inspection
from generator.verify.pages import shown as pages

PAGES = ("", "foundation/", "search/", "storage/", "agents/protocol/", "passage/", "lexicon/", "topics/", "marks/")


def check_source(
    inspection: Inspection, mount: Mount, discovery: Document | None, mounts: Mounts
) -> tuple[str, str, Expected | None]:
    """The published root, that of the verses as they are served, and the text if the export holds together."""
    if not discovery:
        return "none", _root_of_chapters(inspection), None
    corpus = discovery["corpus"]
    published, full, pinned = corpus["merkleRoot"], corpus["layout"] == "full", corpus["status"] != "draft"
    _check_home(inspection, discovery)
    expected = check_exports(inspection, discovery, mount.source)
    if expected is None:
        return published, _root_of_chapters(inspection), None

    expected.is_full = full
    leaves = dict(zip(expected.verses, expected.tree[0], strict=True))
    leaves |= check_chapters(inspection, expected, mounts, has_proofs=pinned)
    if not full and pinned:
        _tiles(inspection, expected)
    for book in inspection.sample(list(expected.books)):
        _book(inspection, expected, book, mounts, full=full)
    for each in features():
        if each.audit:
            each.audit(inspection, expected)
    _indexes(inspection, expected, mount, mounts, full=full, pinned=pinned)
    _outline(inspection, expected)
    if not inspection.prefix:
        site_layers.check(inspection, expected.site_layers)
    for path in PAGES:
        check_page(inspection, path, partial(_other_page_faults, expected=expected, mounts=mounts))
    for guide in GUIDES:
        inspection.text(guide, partial(_guide_faults, expected=expected, mounts=mounts))
    _unexpected_files(inspection, expected, mounts)
    served = list(leaves.values())
    return published, expected.root if served == expected.tree[0] else hashes.root(served), expected


def _check_home(inspection: Inspection, discovery: Document) -> None:
    """Each verse's url is worked out from `openapi`, so damage there would otherwise be blamed on the export."""
    home = str(discovery.get("llms")).removesuffix("llms.txt")
    added = {"llmsFull": "llms-full.txt", "tools": "agents/tools.json", "mcp": "mcp"}
    later = {key: home + path for key, path in added.items() if key in discovery}
    inspection.compare(DISCOVERY, {"openapi": f"{home}openapi.json", **later}, discovery)


def _book(inspection: Inspection, expected: Expected, book: str, mounts: Mounts, *, full: bool) -> None:
    path = f"api/v1/books/{book}"
    if (found := inspection.json(path)) is not None:
        listed = found.get("aliases") if isinstance(found, dict) else None
        claimed = listed if isinstance(listed, list) else []
        true_aliases = [name for name in claimed if aliases.all_table().get(aliases.key(str(name))) == book]
        document = expected.book(book) | {"aliases": list(map(str, true_aliases))}
        inspection.compare(path, document, found, exact=True)
        if full:
            inspection.json(f"api/v1/resolve/{document['quartet']}", document, exact=True)
    check_page(inspection, f"{page_of(book)}/", partial(_other_page_faults, expected=expected, mounts=mounts))


def _tiles(inspection: Inspection, expected: Expected) -> None:
    for tile in inspection.sample(list(range((len(expected.verses) + 255) // 256))):
        inspection.json(f"tables/tree/{tile}.json", expected.tile(tile), exact=True)


def _other_page_faults(html: str, expected: Expected, mounts: Mounts) -> Iterator[str]:
    yield from pages.quotation_faults(html, expected)
    yield from pages.root_faults(html, expected, mounts)


def _guide_faults(text: str, expected: Expected, mounts: Mounts) -> Iterator[str]:
    yield from pages.hash_example_faults(text, expected)
    yield from pages.root_faults(text, expected, mounts)


def _unexpected_files(inspection: Inspection, expected: Expected, mounts: Mounts) -> None:
    api = ["api", "api/v1", *(f"api/v1/{name}" for name in ("verses", "chapters", "books", "resolve", "proofs"))]
    api += [folder for each in features() for folder in each.json_folders]
    reading = ["foundation", *map(page_of, (*expected.books, *expected.chapters))]
    known = {*api, *reading, "api/v1/books.json", *(f"{folder}/index.html" for folder in reading)}
    known |= {f"{folder}.html" for folder in reading}
    if not inspection.prefix:
        known |= {f"exports/{mount.source}.{suffix}" for mount in mounts for suffix in ("txt", "jsonl.gz")}
    # The rebuild says which of these the site should have.
    owners = [expected.source] if inspection.prefix else [mount.source for mount in mounts]
    known |= {f"exports/{source}{suffix}" for source in owners for suffix in further_exports()}
    known |= {path for each in features() if each.api_entries for path in each.api_entries(owners)}
    for folder in (*api, "exports", *reading):
        inspection.reject_unexpected_files(folder, known)


def _indexes(
    inspection: Inspection, expected: Expected, mount: Mount, mounts: Mounts, *, full: bool, pinned: bool
) -> None:
    status, layout = "pinned" if pinned else "draft", "full" if full else "compact"
    corpus = expected.corpus() | {"leaf": LEAF_RULE, "status": status, "layout": layout}
    index = {"service": "harness", "address": "127.0.0.1", "port": 1611, "scheme": "127.BOOK.CHAPTER.VERSE"}
    index |= {key: corpus[key] for key in ("source", "verses", "merkleRoot")}
    inspection.json(DISCOVERY, {"corpus": corpus})
    inspection.json("api/v1/corpus", corpus, exact=True)
    inspection.json("api/v1/books", expected.book_list(), exact=True)
    inspection.json("api/v1/resolve/127.0.0.1", index, exact=True)
    old, predecessor = expected.supersedes, None
    if pinned and old and old.source != mount.source and (listed := mounts.by_id.get(old.source)):
        predecessor = old.source if listed.root == old.root else None
    if mount.supersedes != predecessor:
        inspection.at_root().fault("api/v1/sources", f"wrong supersedes for {mount.source}")
    if not inspection.prefix or library.has_copies_for_each_source(inspection.reader):
        inspection.json("api/v1/sources", _source_list(inspection.reader, mounts) | {"corpus": corpus}, exact=True)
    inspection.json("openapi.json", {"openapi": "3.1.0"})
    inspection.json("health", {"status": "ok"})
    if mount.root != expected.root:
        inspection.at_root().fault("api/v1/sources", f"wrong root for {mount.source}")


def _source_list(reader: Reader, mounts: Mounts) -> Document:
    """Every source repeats the list at the site's root, which names each source once."""
    listed = read_json(reader, "api/v1/sources")
    described = dict.fromkeys(("name", "language", "license", "status"), ANY_TEXT)
    roots = {str(entry["id"]): entry.get("merkleRoot", ABSENT) for entry in listed["sources"]}
    # Each source's own check holds its claim to its export.
    claims = {mount.source: mount.supersedes for mount in mounts if mount.supersedes}
    sources = [
        {"id": source, **described, "merkleRoot": root, "supersedes": claims.get(source, ABSENT)}
        | {"supersededBy": [newer for newer, older in claims.items() if older == source] or ABSENT}
        for source, root in roots.items()
    ]
    return {"default": listed["default"], "sources": sources}


def _outline(inspection: Inspection, expected: Expected) -> None:
    if table := inspection.json(names.SOURCE_TABLE, shape=SourceTable):
        outline = expected.outline()
        inspection.compare(names.SOURCE_TABLE, outline, {key: table.get(key) for key in outline}, exact=True)
        # A resolver finds a search hit's chapter by its place in this table.
        if list(table["chapters"]) != list(expected.chapters):
            inspection.fault(names.SOURCE_TABLE, "its chapters are not those of the source, in their order")
        names.check_own_names(inspection, table, expected)


def served_verses(reader: Reader, prefix: str) -> list[Document]:
    """The verses in a source's chapter documents."""
    verses = []
    for ref in read_json(reader, f"{prefix}tables/source.json", shapes.ChapterList)["chapters"]:
        verses += read_json(reader, f"{prefix}api/v1/chapters/{ref}", shapes.ChapterText)["verses"]
    return verses


def _root_of_chapters(inspection: Inspection) -> str:
    """For when the export cannot say which verses there are."""
    with suppress(SiteError):
        if inspection.reader.whole:
            return hashes.root([leaf_of(verse) for verse in served_verses(inspection.reader, inspection.prefix)])
    return "none"
