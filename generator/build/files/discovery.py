"""A source's exports, and the small documents that say what a site serves."""

import zlib
from hashlib import sha256
from posixpath import basename
from typing import Any

import orjson

from generator import __version__
from generator.build.files.scripture import Scripture, apparatus
from generator.build.model import Site, Source
from generator.model import beside_the_text
from generator.model.edition import FACTS
from generator.model.merkle import LEAF_RULE
from generator.output.files import Files
from generator.protocol import addresses, tool_table

# Level 6 makes the export 10% smaller, and takes over twice as long.
GZIP_LEVEL = 2
# An export whose content has not changed keeps its bytes, and so its hash. A new key comes after these.
_KEY_ORDER = (
    *(*FACTS, "bookNames", "apparatus", "aliases", "numbering", "supersedes"),
    *("readingOrder", "layers", "siteLayers", "notes", "pages"),
)


def export_files(scripture: Scripture, extra: dict[str, Any]) -> Files:
    """The exports, then the discovery document that holds their hashes. `extra` ends the JSONL's first line."""
    site, source = scripture.site, scripture.source
    listed: dict[str, Any] = {}
    for suffix, content in (("jsonl.gz", _jsonl(scripture, extra)), ("txt", _text(scripture))):
        paths, facts = source.exports(suffix), {"bytes": len(content), "sha256": sha256(content).hexdigest()}
        listed |= {basename(path): {"url": site.url(source, path), **facts} for path in paths}
        yield tuple(copy for path in paths for copy in site.export_paths(source, path)), content
    # A reader may look for each listed export under the source's prefix, and these are only at the site's root.
    for name, layer in site.layers.items() if source.default else ():
        path = addresses.site_layer_export(name)
        listed[basename(path)] = {"url": site.url(source, path), "bytes": layer.size, "sha256": layer.digest}
    discovery = {
        "name": site.settings.title,
        "version": __version__,
        "corpus": corpus_document(source),
        "exports": listed,
        "openapi": site.url(source, addresses.OPENAPI),
        "llms": site.url(source, addresses.LLMS),
        "llmsFull": site.url(source, addresses.LLMS_FULL),
        "docs": site.url(source, addresses.PROTOCOL),
        "fabric": {
            "scheme": addresses.QUARTET_SCHEME,
            "port": addresses.PORT,
            "resolve": site.url(source, addresses.RESOLVE),
        },
        "auth": "none",
    }
    discovery["tools"] = site.url(source, addresses.TOOLS)
    if site.capabilities.resolver:
        discovery["mcp"] = site.url(source, addresses.MCP)
    if records := source.records:
        discovery["records"] = {"dna": records.dna, "publisher": records.publisher, "root": records.root}
        discovery["notes"] = {"dna": records.notes_dna}
    yield (source.prefix + addresses.DISCOVERY,), orjson.dumps(discovery)


def index_files(source: Source) -> Files:
    index = {
        "service": "harness",
        "address": addresses.CORPUS_QUARTET,
        "port": addresses.PORT,
        "scheme": addresses.QUARTET_SCHEME,
        "source": source.id,
        "merkleRoot": source.root,
        "verses": source.count,
    }
    documents = {
        addresses.INDEX: index,
        addresses.CORPUS: corpus_document(source),
        addresses.TOOLS: tool_table.table(),
        addresses.HEALTH: {"status": "ok", "version": __version__},
    }
    for path, document in documents.items():
        yield (source.prefix + path,), orjson.dumps(document)


def source_lists(site: Site) -> Files:
    """/api/v1/sources under each prefix, which is all that a source says of the others."""
    listed = orjson.Fragment(orjson.dumps(sources(site)))
    for source in site.sources if site.has_copies_for_each_source else [site.default]:
        document = {"default": site.default.id, "corpus": corpus_document(source), "sources": listed}
        yield (source.prefix + addresses.SOURCES,), orjson.dumps(document)


def corpus_document(source: Source) -> dict[str, Any]:
    return {
        "source": source.id,
        "books": len(source.chapters),
        "chapters": sum(map(len, source.chapters.values())),
        "verses": source.count,
        "merkleRoot": source.root,
        "leaf": LEAF_RULE,
        "status": source.status,
        "layout": source.layout,
    }


def sources(site: Site) -> list[dict[str, Any]]:
    correcting = {successor.id for source in site.sources for successor in source.superseded_by}
    with_text = [
        {
            "id": source.id,
            "name": source.metadata.name,
            "language": source.metadata.language,
            "license": source.metadata.license,
            "status": source.status,
            "merkleRoot": source.root,
            **({"supersedes": source.supersedes} if source.id in correcting else {}),
            **({"supersededBy": [each.id for each in source.superseded_by]} if source.superseded_by else {}),
        }
        for source in site.sources
    ]
    return with_text + [
        {"id": e.id, "name": e.name or e.id, "language": e.language, "license": e.license, "status": e.status}
        for e in site.registered
    ]


def _jsonl(scripture: Scripture, extra: dict[str, Any]) -> bytes:
    source, edition = scripture.source, scripture.edition
    identity = {
        "kind": "corpus",
        "source": source.id,
        "verses": source.count,
        "leaf": LEAF_RULE,
        "merkleRoot": source.root,
        "pin": source.digest,
    }
    others = {
        "apparatus": {chapter.ref: parts for chapter in edition.chapters if (parts := apparatus(chapter))},
        "readingOrder": edition.own_order or None,
        "siteLayers": edition.site_layers or None,
        "status": None if source.pinned else source.status,
    }
    values = identity | dict.fromkeys(_KEY_ORDER) | beside_the_text.of(edition) | others
    header = {key: value for key, value in values.items() if value is not None}
    packer = zlib.compressobj(GZIP_LEVEL, wbits=31)
    pieces = [packer.compress(orjson.dumps(header | extra) + b"\n")]
    for chapter in scripture.edition.chapters:
        pieces.append(packer.compress(b"\n".join(map(orjson.dumps, scripture.verses(chapter))) + b"\n"))
    packed = b"".join(pieces) + packer.flush()
    # Byte 9 of a gzip header names the operating system; 255 is "unknown".
    return packed[:9] + b"\xff" + packed[10:]


def _text(scripture: Scripture) -> bytes:
    chapters = []
    for chapter in scripture.edition.chapters:
        ref, display = chapter.ref, scripture.display(chapter)
        chapters.append("".join([f"{ref}.{n}\t{display}:{n}\t{text}\n" for n, text in chapter.verses.items()]).encode())
    return b"".join(chapters)
