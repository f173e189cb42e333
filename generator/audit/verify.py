"""harness verify: is the content what the root says?"""

import random
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from typing import TypeVar

from generator.audit import hashes
from generator.audit.expected import Document, Expected, position
from generator.audit.exports import check_exports
from generator.audit.inspection import MALFORMED, Inspection
from generator.audit.page import Page
from generator.audit.reader import Reader, read_json
from generator.errors import SiteError

T = TypeVar("T")

SAMPLE = 4
DISCOVERY = ".well-known/harness.json"
PAGES = ("", "foundation/", "search/", "storage/", "agents/protocol/")


@dataclass(frozen=True)
class Verdict:
    source: str
    published: str
    computed: str
    files: int
    faults: list[str]


@dataclass(frozen=True)
class Mount:
    source: str
    prefix: str
    root: str | None = None


def mounts(reader: Reader) -> list[Mount]:
    """Each source that has text, the default first."""
    if reader.read(DISCOVERY) is None and reader.read("api/v1/sources") is None:
        raise SiteError(f"{reader.name(DISCOVERY)} is missing: no site is there. `harness build` makes one.")
    document = read_json(reader, "api/v1/sources")
    try:
        roots = {entry["id"]: entry["merkleRoot"] for entry in document["sources"] if "merkleRoot" in entry}
        if not all(re.fullmatch("[a-z0-9][a-z0-9._-]*", source) for source in roots):
            raise ValueError
        default = Mount(document["default"], "", roots.pop(document["default"]))
    except MALFORMED:
        raise SiteError(f"{reader.name('api/v1/sources')}: not a list of sources") from None
    return [default, *(Mount(source, f"sources/{source}/", root) for source, root in roots.items())]


def verify(reader: Reader) -> Iterator[Verdict]:
    found = mounts(reader)
    for mount in found:
        look = Inspection(reader, mount.prefix)
        published, computed = _source(look, mount)
        if not mount.prefix:
            _site(look, found)
        yield Verdict(mount.source, published, computed, len(look.seen), list(dict.fromkeys(look.faults)))


def _source(look: Inspection, mount: Mount) -> tuple[str, str]:
    discovery = look.json(DISCOVERY)
    try:
        corpus = discovery["corpus"]
        published, full, pinned = str(corpus["merkleRoot"]), corpus["layout"] == "full", corpus["status"] != "draft"
    except MALFORMED:
        look.fault(DISCOVERY, "does not describe a corpus")
        return "none", _root_of_chapters(look)
    expected = check_exports(look, discovery, mount.source)
    if expected is None:
        return published, _root_of_chapters(look)

    whole, leaves = look.reader.whole, dict(zip(expected.verses, expected.tree[0], strict=True))
    indexes = {ref: index for index, ref in enumerate(leaves)} if pinned else {}
    for ref in _sample(list(expected.chapters), whole):
        leaves |= _chapter(look, expected, ref, indexes, full=full)
    if not full and pinned:
        _tiles(look, expected)
    for book in _sample(list(expected.books), whole):
        document = expected.book(book)
        look.json(f"api/v1/books/{book}", document)
        look.read(f"foundation/{book}/")
        if full:
            look.json(f"api/v1/resolve/{document['quartet']}", document)
    _search(look, list(expected.texts.values()))
    _indexes(look, expected, corpus, mount)
    for folder in ("verses", "chapters", "books", "resolve", "proofs"):
        look.strangers(f"api/v1/{folder}")
    return published, hashes.root(list(leaves.values()))


def _sample(items: list[T], whole: bool) -> list[T]:
    """The first, the last, and a few that a dishonest host cannot foresee."""
    return items if whole or len(items) <= SAMPLE + 2 else [items[0], *random.sample(items[1:-1], SAMPLE), items[-1]]


def _chapter(look: Inspection, expected: Expected, ref: str, indexes: dict[str, int], *, full: bool) -> dict[str, str]:
    """Check the copies of a chapter's verses. Returns their leaves, hashed from the text that is served."""
    document, verses = expected.chapter(ref), expected.chapters[ref]
    chapter = look.json(f"api/v1/chapters/{ref}", document)
    _page(look, expected, ref)
    if not full:
        served = chapter.get("verses") if isinstance(chapter, dict) else None
        padded = (served if isinstance(served, list) else []) + [None] * len(verses)
        return {verse["ref"]: _leaf(copy) for verse, copy in zip(verses, padded, strict=False)}
    look.json(f"api/v1/resolve/{document['quartet']}", document)
    look.json(f"api/v1/verses/{ref}", expected.passage(ref))
    leaves = {}
    for verse in _sample(verses, look.reader.whole):
        leaves[verse["ref"]] = _leaf(look.json(f"api/v1/verses/{verse['ref']}", verse))
        look.json(f"api/v1/resolve/{verse['quartet']}", verse)
        if indexes:
            look.json(f"api/v1/proofs/{verse['ref']}", expected.proof(verse["ref"], indexes[verse["ref"]]))
    return leaves


def _tiles(look: Inspection, expected: Expected) -> None:
    for tile in _sample(list(range((len(expected.verses) + 255) // 256)), look.reader.whole):
        look.json(f"tables/tree/{tile}.json", expected.tile(tile))


def _search(look: Inspection, texts: list[str]) -> None:
    """The packs hold a copy of every verse. The rest of the index can misrank a verse but not misquote it."""
    index = look.json("tables/search/index.json")
    try:
        size, counts = index["packSize"], {"words": index["lexicons"], "places": index["shards"]}
        packs = {f"text-{n}": texts[start : start + size] for n, start in enumerate(range(0, len(texts), size))}
        others = [f"{kind}-{n}" for kind, count in counts.items() for n in range(min(count, 1000))]
    except MALFORMED:
        look.fault("tables/search/index.json", "not a search index")
        return
    for name in _sample([*packs, *others], look.reader.whole):
        look.json(f"tables/search/{name}.json", packs.get(name))


def _leaf(verse: object) -> str:
    return hashes.leaf(verse.get("ref", ""), verse.get("text", "")) if isinstance(verse, dict) else "00" * 32


def _page(look: Inspection, expected: Expected, ref: str) -> None:
    path = f"foundation/{ref.replace('.', '/')}/"
    if (html := look.read(path)) is None:
        return
    page, rows = Page(html), expected.rows(ref)
    if page.rows != rows:
        label = next((row[0] for row in rows + page.rows if row not in rows or row not in page.rows), "the order")
        look.fault(path, f"{label} is not as in the source")
    elif lost := [verse["ref"] for verse in expected.chapters[ref] if f"v{verse['verse']}" not in page.anchors]:
        look.fault(path, f"{lost[0]} has no anchor")


def _indexes(look: Inspection, expected: Expected, described: Document, mount: Mount) -> None:
    corpus = expected.corpus()
    look.json(DISCOVERY, {"corpus": corpus})
    look.json("api/v1/corpus", described | corpus)
    look.json("api/v1/books", expected.book_list())
    look.json("api/v1/resolve/127.0.0.1", {key: corpus[key] for key in ("source", "verses", "merkleRoot")})
    look.json("api/v1/sources", {"corpus": corpus})
    look.json("openapi.json", {"openapi": "3.1.0"})
    look.json("health", {"status": "ok"})
    look.json("tables/source.json", expected.outline())
    look.read("llms.txt")
    if mount.root != expected.root:
        Inspection(look.reader, "", look.faults).fault("api/v1/sources", f"wrong root for {mount.source}")
    for path in PAGES:
        if any(expected.texts.get(ref) != text for ref, text in Page(look.read(path) or b"").rows):
            look.fault(path, "a verse is not as in the source")


def _site(look: Inspection, found: list[Mount]) -> None:
    """The files that a site has once."""
    look.json("tables/site.json", {"default": found[0].source, "sources": {m.source: {"root": m.root} for m in found}})
    _assets(look)
    if not look.reader.whole:
        return
    for path in ("_headers", "_redirects", "404.html", "sitemap.xml", "robots.txt"):
        look.read(path)
    look.json("problems/not_found.json", {"title": "not_found", "status": 404})
    for entry in read_json(look.reader, "api/v1/sources")["sources"]:
        if "merkleRoot" not in entry and re.fullmatch("[a-z0-9._-]+", str(entry.get("id"))):
            look.json(f"problems/source_not_ingested.{entry['id']}.json", {"status": 501})
    look.seen.update(mount.prefix.rstrip("/") for mount in found[1:])
    look.strangers("sources")


def _assets(look: Inspection) -> None:
    """This finds damage. No root covers the scripts, so it cannot show that they are honest."""
    listed = look.json("tables/assets.json")
    for path in _sample(list(listed) if isinstance(listed, dict) else [], look.reader.whole):
        if not re.fullmatch(r"assets(/[a-z0-9_-][a-z0-9._-]*)+", path):
            look.fault("tables/assets.json", "lists something that is no asset")
        elif (content := look.read(path)) is not None and sha256(content).hexdigest() != listed[path]:
            look.fault(path, "wrong sha256")


def served_verses(reader: Reader, prefix: str) -> list[Document]:
    """The verses in a source's chapter documents."""
    verses = []
    for ref in read_json(reader, f"{prefix}tables/source.json")["chapters"]:
        position(f"{ref}.1")
        verses += read_json(reader, f"{prefix}api/v1/chapters/{ref}")["verses"]
    return verses


def _root_of_chapters(look: Inspection) -> str:
    """For when the export cannot say which verses there are."""
    with suppress(SiteError, *MALFORMED):
        if look.reader.whole:
            return hashes.root([_leaf(verse) for verse in served_verses(look.reader, look.prefix)])
    return "none"
