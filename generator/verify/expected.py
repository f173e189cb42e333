"""What a source's documents must say, worked out from its verses' text alone."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from typing import Any

from generator.model.canon import BY_ID
from generator.model.edition import Predecessor
from generator.verify import hashes
from generator.verify.compare import ABSENT

Document = dict[str, Any]

_REF = re.compile(r"([1-4]?[a-z]+)\.([1-9][0-9]{0,2})\.([1-9][0-9]{0,2})")


def position(ref: str) -> tuple[int, int, int]:
    """(book, chapter, verse) as numbers. Raises ValueError for anything but a canonical verse reference."""
    found = _REF.fullmatch(ref)
    if not found or found[1] not in BY_ID:
        raise ValueError(f"{ref[:40]!r} is not a verse's reference")
    return BY_ID[found[1]].ordinal, int(found[2]), int(found[3])


def page_of(ref: str) -> str:
    """The address of a book's or a chapter's page."""
    return f"foundation/{ref.replace('.', '/')}"


@dataclass
class Expected:
    source: str
    home: str
    """The address of the source's own root, with its closing slash."""
    texts: dict[str, str]
    names: dict[str, str] = field(default_factory=dict)
    apparatus: dict[str, Document] = field(default_factory=dict)
    signed: Any = None
    """The signatures that the export carries."""
    metadata: dict[str, str] = field(default_factory=dict)
    """The edition's name, language and the like, which the root does not cover."""
    is_full: bool = False
    """Whether the site says that the source has the full layout."""
    header: Document = field(default_factory=dict)
    """The export's first line, which a seal covers."""
    aliases: dict[str, tuple[str, ...]] = field(default_factory=dict)
    supersedes: Predecessor | None = None
    layers: dict[str, dict[str, list[Document]]] = field(default_factory=dict)
    """The rows of each layer, by chapter. They are outside the root."""
    site_layers: dict[str, str] = field(default_factory=dict)
    """The hash of the export of each layer that the site has once. Only the default source names them."""
    notes: list[Document] = field(default_factory=list)
    """Readers' accepted notes, whose signatures hold."""
    order: list[str] = field(default_factory=list)
    """The edition's reading order, if that is not the canon's."""

    @cached_property
    def notes_by_chapter(self) -> dict[str, list[Document]]:
        chapters: dict[str, list[Document]] = {}
        for note in self.notes:
            chapters.setdefault(note["ref"].rpartition(".")[0], []).append(note)
        return chapters

    @cached_property
    def reading(self) -> list[str]:
        """The chapters in reading order."""
        return [ref for book in self.order or self.books for ref in self.books[book]]

    @cached_property
    def _neighbours(self) -> dict[str, tuple[str | None, str | None]]:
        order = [None, *self.reading, None]
        return {ref: (order[at], order[at + 2]) for at, ref in enumerate(self.reading)}

    @cached_property
    def verses(self) -> dict[str, Document]:
        return {ref: self._verse(ref, text) for ref, text in self.texts.items()}

    @cached_property
    def chapters(self) -> dict[str, list[Document]]:
        chapters: dict[str, list[Document]] = {}
        for ref, verse in self.verses.items():
            chapters.setdefault(ref.rpartition(".")[0], []).append(verse)
        return chapters

    @cached_property
    def books(self) -> dict[str, list[str]]:
        books: dict[str, list[str]] = {}
        for ref in self.chapters:
            books.setdefault(ref.partition(".")[0], []).append(ref)
        return books

    @cached_property
    def tree(self) -> list[list[str]]:
        return hashes.tree([verse["sha256"] for verse in self.verses.values()])

    @property
    def root(self) -> str:
        return self.tree[-1][0]

    @cached_property
    def pin(self) -> str:
        """The hash that also covers titles, headings, bridges and the reading order."""
        lines = [self.root]
        for ref in self.chapters:
            rows = "".join(f"{label}\t{text}\n" for label, text in self.rows(ref, bridged=True))
            lines.append(f"{ref}\t{sha256(rows.encode()).hexdigest()}")
        if self.order:
            lines.append(f"order\t{' '.join(self.order)}")
        return sha256("".join(f"{line}\n" for line in lines).encode()).hexdigest()

    def rows(self, ref: str, *, bridged: bool = False) -> list[tuple[str, str]]:
        parts = self.apparatus.get(ref, {})
        ends = {bridge["first"]: f"-{bridge['last']}" for bridge in parts.get("bridges", []) if bridged}
        rows = [(f"{ref}.title", parts["title"])] if "title" in parts else []
        for verse in self.chapters[ref]:
            above = [heading for heading in parts.get("headings", []) if heading["before"] == verse["verse"]]
            rows += [(f"{verse['ref']}.heading", heading["text"]) for heading in above]
            rows.append((verse["ref"] + ends.get(verse["verse"], ""), verse["text"]))
        return rows

    def passage(self, ref: str) -> Document:
        verses = self.chapters[ref]
        ends = [bridge["last"] for bridge in self.apparatus.get(ref, {}).get("bridges", [])]
        missing = set(range(1, max([verses[-1]["verse"], *ends]) + 1)) - {verse["verse"] for verse in verses}
        return {
            "ref": ref,
            "display": verses[0]["display"].rpartition(":")[0],
            "quartet": verses[0]["quartet"].rpartition(".")[0] + ".0",
            "source": self.source,
            "count": len(verses),
            "verses": verses,
            "missing": sorted(missing) or ABSENT,
        }

    def chapter(self, ref: str) -> Document:
        first, (before, after) = self.chapters[ref][0], self._neighbours[ref]
        last = self.chapters[self.books[first["book"]["id"]][-1]][0]["chapter"]
        return {
            **{key: value for key, value in self.passage(ref).items() if key != "count"},
            **{key: self.apparatus.get(ref, {}).get(key, ABSENT) for key in ("title", "headings", "bridges")},
            "book": first["book"] | {"chapters": last},
            "chapter": first["chapter"],
            "prev": before,
            "next": after,
        }

    def book(self, book: str) -> Document:
        held = {self.chapters[ref][0]["chapter"]: self.chapters[ref] for ref in self.books[book]}
        head = next(iter(held.values()))[0]["book"]
        return {
            **head,
            "n": head["ordinal"],
            "source": self.source,
            "verses": sum(map(len, held.values())),
            "verseCounts": [len(held.get(n, ())) for n in range(1, max(held) + 1)],
            "sha256": hashes.root([verse["sha256"] for verses in held.values() for verse in verses]),
            "quartet": f"127.{head['ordinal']}.0.0",
            "chapters": [
                {"n": n, "ref": f"{book}.{n}", "verses": len(verses), "quartet": f"127.{head['ordinal']}.{n}.0"}
                for n, verses in held.items()
            ],
        }

    def book_list(self) -> Document:
        keys = ("id", "n", "name", "testament", "verses", "sha256", "quartet")
        books = [{k: b[k] for k in keys} | {"chapters": len(b["verseCounts"])} for b in map(self.book, self.books)]
        return {"source": self.source, "count": len(books), "books": books}

    def corpus(self) -> Document:
        counts = {"books": len(self.books), "chapters": len(self.chapters), "verses": len(self.verses)}
        return {"source": self.source, **counts, "merkleRoot": self.root}

    def proof(self, ref: str, index: int) -> Document:
        return {
            "ref": ref,
            "source": self.source,
            "sha256": self.verses[ref]["sha256"],
            "index": index,
            "count": len(self.verses),
            "path": hashes.siblings(self.tree, index),
            "merkleRoot": self.root,
        }

    def tile(self, tile: int) -> Document:
        """The part of the tree over 256 leaves, from which a compact site's proofs are cut."""
        padded = [level + level[-1:] * (len(level) % 2) for level in self.tree[:-1]]
        levels = [level[(tile * 256) >> k : (tile * 256 + 256) >> k] for k, level in enumerate(padded[:8])]
        return {
            "height": len(levels),
            "levels": levels or self.tree,
            "above": hashes.siblings(self.tree, tile * 256)[8:],
        }

    def outline(self) -> Document:
        """What a resolver is told about the source's shape."""
        chapters, index = {}, 0
        for ref, verses in self.chapters.items():
            missing = self.passage(ref)["missing"]
            last = len(verses) + (0 if missing is ABSENT else len(missing))
            bridges = self.apparatus.get(ref, {}).get("bridges", ABSENT)
            chapters[ref] = {"last": last, "index": index, "missing": missing, "bridges": bridges}
            index += len(verses)
        books = {}
        for book, refs in self.books.items():
            verse = self.chapters[refs[-1]][0]
            books[book] = {"name": verse["book"]["name"], "lastChapter": verse["chapter"]}
        return {
            "count": index,
            "books": books,
            "readingOrder": self.order or list(books),
            "layers": list(self.layers),
            "notes": list(self.notes_by_chapter),
            "chapters": chapters,
        }

    def text_export(self) -> bytes:
        return "".join(f"{ref}\t{v['display']}\t{v['text']}\n" for ref, v in self.verses.items()).encode()

    def _verse(self, ref: str, text: str) -> Document:
        ordinal, chapter, verse = position(ref)
        book = BY_ID[ref.partition(".")[0]]
        name = self.names.get(book.id, book.name)
        return {
            "ref": ref,
            "display": f"{name} {chapter}:{verse}",
            "book": {"id": book.id, "name": name, "ordinal": ordinal, "testament": book.testament},
            "chapter": chapter,
            "verse": verse,
            "text": text,
            "source": self.source,
            "sha256": hashes.leaf(ref, text),
            "quartet": f"127.{ordinal}.{chapter}.{verse}",
            "url": f"{self.home}foundation/{book.id}/{chapter}#v{verse}",
        }
