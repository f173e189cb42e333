"""What is signed: the DNA, the entries and the links of an edition.

These bytes are for ever. A key that signed other bytes under the same DNA would have forked its chain, so any change
needs a new SCHEMA, beside this one. They hold nothing that a pin leaves open to editing, such as a book's name.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import msgpack

from generator.errors import InputError
from generator.model.edition import Chapter, Edition
from generator.records import hashes
from generator.records.hashes import Hash

SCHEMA = 1
MAX_BYTES = 4_000_000
ENTRY_INDEX = {"chapter": 0, "book": 1, "corpus": 2}
LINK_TYPE = {"book": 0, "chapter": 1}
"""By the kind of the link's target."""


@dataclass(frozen=True)
class AppEntry:
    kind: str
    payload: bytes
    tag: str = ""
    """That of the link from its parent."""
    children: tuple["AppEntry", ...] = ()

    @property
    def content(self) -> dict[str, Any]:
        return {"entry_type": "App", "entry": self.payload}

    @cached_property
    def hash(self) -> Hash:
        return hashes.of(hashes.ENTRY, msgpack.packb(self.content))


def dna(source: str, pin: str, seed: str = "harness") -> Hash:
    """There is no wasm, so this is only a namespace: no conductor runs it."""
    properties = msgpack.packb({"schema": SCHEMA, "source": source, "pin": pin})
    definition = {"modifiers": {"network_seed": seed, "properties": properties}, "integrity_zomes": []}
    return hashes.of(hashes.DNA, msgpack.packb(definition))


def corpus(source: str, edition: Edition) -> AppEntry:
    """The corpus entry, with the books and their chapters below it."""
    books = []
    for book, book_chapters in edition.books.items():
        chapters = tuple(map(_chapter, book_chapters))
        listed = [{"ref": chapter.tag, "entry": chapter.hash} for chapter in chapters]
        facts = {"id": book.id, "ordinal": book.ordinal, "sha256": edition.book_root(book), "chapters": listed}
        books.append(_entry("book", facts, book.id, chapters))
    facts = {
        "schema": SCHEMA,
        "source": source,
        "merkleRoot": edition.root,
        "pin": edition.pin.digest,
        "verses": edition.count,
        "books": [{"id": book.tag, "entry": book.hash} for book in books],
    }
    return _entry("corpus", facts, "", tuple(books))


def _chapter(chapter: Chapter) -> AppEntry:
    facts = {
        "ref": chapter.ref,
        "title": chapter.title or None,
        "headings": [{"before": before, "text": text} for before, text in chapter.headings],
        "bridges": [{"first": first, "last": last} for first, last in chapter.bridges.items()],
        "verses": [{"verse": n, "text": text} for n, text in chapter.verses.items()],
    }
    return _entry("chapter", facts, chapter.ref, ())


def _entry(kind: str, facts: dict[str, Any], tag: str, children: tuple[AppEntry, ...]) -> AppEntry:
    payload = msgpack.packb({"kind": kind, **facts})
    if len(payload) > MAX_BYTES:
        raise InputError(f"{tag} cannot be signed: it has {len(payload):,} bytes, and an entry at most {MAX_BYTES:,}.")
    return AppEntry(kind, payload, tag, children)
