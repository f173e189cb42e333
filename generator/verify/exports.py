"""Reads a source's export, which is the text that every other file is compared with."""

import zlib
from hashlib import sha256
from itertools import pairwise
from typing import Any

import orjson

from generator.fetch.reader import MAX_BYTES, doubled_key
from generator.model import edition_pages, schemes
from generator.model.canon import BY_ID, MAX_NUMBER
from generator.model.edition import FACTS, Predecessor, aliases_from_json
from generator.model.layer_types import LAYER_TYPES
from generator.model.layers import ATTRIBUTION
from generator.model.merkle import LEAF_RULE
from generator.protocol.feature import site_layer_types
from generator.verify.compare import ABSENT, ANY_TEXT, difference, unknown_key
from generator.verify.expected import Document, Expected, position
from generator.verify.inspection import MALFORMED, Inspection
from generator.verify.library import has_copies_for_each_source
from generator.verify.signatures.notes import checked_notes


def check_exports(inspection: Inspection, discovery: Document, source: str) -> Expected | None:
    """The source's text, if its export holds together."""
    path = f"exports/{source}.jsonl.gz"
    if (packed := inspection.read(path)) is None:
        return None
    try:
        expected = _unpack(packed, source, discovery["openapi"].removesuffix("openapi.json"))
    except (*MALFORMED, zlib.error) as error:
        inspection.fault(path, f"damaged ({error})")
        return None
    names = [source, "kjv"] if source.startswith("kjv") and not inspection.prefix else [source]
    has_copy = inspection.prefix and has_copies_for_each_source(inspection.reader)
    places = [inspection, *([Inspection(inspection.reader, "", inspection.faults)] if has_copy else [])]
    for suffix, content in (("jsonl.gz", packed), ("txt", expected.text_export())):
        facts = {"bytes": len(content), "sha256": sha256(content).hexdigest()}
        for path in (f"exports/{name}.{suffix}" for name in names):
            if difference({"exports": {path.removeprefix("exports/"): facts}}, discovery):
                inspection.fault(path, "its size or hash is not the one in .well-known/harness.json")
            for place in places:
                if place.read(path) not in (content, None):
                    place.fault(path, "differs from the verses")
    return expected


def _unpack(packed: bytes, source: str, home: str) -> Expected:
    unpacker = zlib.decompressobj(wbits=31)
    lines = unpacker.decompress(packed, MAX_BYTES).splitlines()
    if not unpacker.eof or unpacker.unused_data:
        raise ValueError("the gzip stream is cut short, runs on or is too large")
    header, *verses = map(_parse_line, lines)
    if not all(a < b for a, b in pairwise(position(verse["ref"]) for verse in verses)):
        raise ValueError("its verses are not in canon order")
    texts, metadata = {verse["ref"]: verse["text"] for verse in verses}, {key: header[key] for key in FACTS}
    if header.get("numbering") in schemes.NAMES:
        metadata["numbering"] = header["numbering"]
    expected = Expected(source, home, texts, header["bookNames"], header["apparatus"], header.get("signed"), metadata)
    expected.header = header
    expected.aliases = aliases_from_json(header.get("aliases", {}))
    expected.supersedes = Predecessor.from_json(header.get("supersedes"))
    expected.layers = _checked_layers(expected, header.get("layers", {}))
    expected.site_layers = {name: str(digest) for name, digest in header.get("siteLayers", {}).items()}
    if unknown := expected.site_layers.keys() - site_layer_types().keys():
        raise ValueError(f"this release has no layer called {min(unknown)[:40]!r}")
    expected.notes = checked_notes(expected, header.get("notes", []))
    expected.order = list(header.get("readingOrder", []))
    if expected.order and sorted(expected.order) != sorted(expected.books):
        raise ValueError("its reading order does not list each of its books once")
    for verse in verses:
        _require(verse["ref"], expected.verses[verse["ref"]], verse)
    _require("its first line", _header(expected), header)
    return expected


def _checked_layers(expected: Expected, exported: Document) -> Document:
    """Raises one of MALFORMED for a row that has the wrong shape, or lies outside its verse."""
    for name, chapters in exported.items():
        kind = LAYER_TYPES[name]
        if not isinstance(chapters.get(ATTRIBUTION, ""), str):
            raise ValueError(f"the attribution of its {name} is not text")
        for ref, rows in chapters.items():
            for row in map(kind.from_json, () if ref == ATTRIBUTION else rows):
                text = expected.texts[f"{ref}.{row.verse}"] if row.verse else expected.apparatus[ref]["title"]
                if fault := kind.fault(row, text):
                    raise ValueError(f"the {name} of {ref}.{row.verse}: {fault}")
    return exported


def _parse_line(line: bytes) -> Any:
    document = orjson.loads(line)
    if key := doubled_key(line, document):
        raise ValueError(f"a line has the key {key} twice")
    return document


def _require(place: str, expected: Document, found: Document) -> None:
    if expected == found:
        return
    if key := difference(expected, found):
        raise ValueError(f"{place} has the wrong {key}")
    if key := unknown_key(expected, found):
        raise ValueError(f"{place} has the unknown key {key}")


def _header(expected: Expected) -> Document:
    signed = expected.signed and {
        "schema": 1,
        "source": expected.source,
        "publisher": ANY_TEXT,
        "signatures": [ANY_TEXT] * len(expected.signed["signatures"]),
        "seal": _seal(expected.signed["seal"]) if "seal" in expected.signed else ABSENT,
    }
    return {
        "kind": "corpus",
        "source": expected.source,
        "verses": len(expected.texts),
        "leaf": LEAF_RULE,
        "merkleRoot": expected.root,
        "pin": expected.pin,
        **dict.fromkeys(FACTS, ANY_TEXT),
        "numbering": expected.metadata.get("numbering", ABSENT),
        "bookNames": {book: ANY_TEXT for book in expected.names if book in BY_ID},
        "aliases": {book: list(names) for book, names in expected.aliases.items()} or ABSENT,
        "status": "draft" if "status" in expected.header else ABSENT,
        "spelling": ANY_TEXT if "spelling" in expected.header else ABSENT,
        "apparatus": {ref: _apparatus(expected, ref) for ref in expected.apparatus if ref in expected.chapters},
        "supersedes": expected.supersedes.to_json() if expected.supersedes else ABSENT,
        "readingOrder": expected.order or ABSENT,
        "layers": expected.layers or ABSENT,
        "siteLayers": expected.site_layers or ABSENT,
        "notes": expected.notes or ABSENT,
        "pages": edition_pages.from_json(expected.header.get("pages", {})) or ABSENT,
        "signed": signed or ABSENT,
    }


def _seal(claimed: Document) -> Document:
    return {"parts": dict.fromkeys(claimed["parts"].keys(), ANY_TEXT), "signature": ANY_TEXT}


def _apparatus(expected: Expected, ref: str) -> Document:
    """As much of a chapter's title, headings and bridges as the pin covers: that which belongs to a verse."""
    parts, numbers = expected.apparatus[ref], {verse["verse"] for verse in expected.chapters[ref]}
    headings = [
        {"before": heading["before"], "text": ANY_TEXT}
        for heading in parts.get("headings", [])
        if heading["before"] in numbers
    ]
    last_of = {bridge["first"]: min(int(bridge["last"]), MAX_NUMBER) for bridge in parts.get("bridges", [])}
    bridges = [{"first": first, "last": last} for first, last in last_of.items() if first in numbers]
    title = ANY_TEXT if "title" in parts else ABSENT
    return {"title": title, "headings": headings or ABSENT, "bridges": bridges or ABSENT}
