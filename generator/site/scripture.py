"""The documents that hold scripture: verses, chapters, books and proofs."""

from functools import cached_property
from typing import Any

import orjson

from generator.scripture import aliases, merkle
from generator.scripture.canon import Book
from generator.scripture.edition import Chapter, Edition
from generator.site import urls
from generator.site.model import Files, Site, Source


class Scripture:
    """One source's text as documents."""

    def __init__(self, site: Site, source: Source, edition: Edition) -> None:
        self.site, self.source, self.edition = site, source, edition

    def book_files(self, book: Book) -> Files:
        at, full = self.source.prefix, not self.source.compact
        verses, resolve = at + urls.VERSES, at + urls.RESOLVE
        for chapter in self.edition.books[book]:
            objects = self.verse_objects(chapter)
            ref, quartet = chapter.ref, urls.quartet(book.ordinal, chapter.n)
            joined = orjson.Fragment(b"[" + b",".join(objects) + b"]")
            copies = (resolve + quartet,) if full else ()
            yield (at + urls.CHAPTERS + ref, *copies), orjson.dumps(self._chapter(chapter) | {"verses": joined})
            if not full:
                continue
            yield (verses + ref,), orjson.dumps(self._passage(chapter, joined))
            for n, verse in zip(chapter.verses, objects, strict=True):
                yield (f"{verses}{ref}.{n}", resolve + urls.quartet(book.ordinal, chapter.n, n)), verse
            if self.source.pinned:
                yield from self._proofs(chapter)
        copies = (resolve + urls.quartet(book.ordinal),) if full else ()
        yield (at + urls.book(book.id), *copies), orjson.dumps(self._book(book))

    def verse_objects(self, chapter: Chapter) -> list[bytes]:
        book, number, ref, source = chapter.book, chapter.n, chapter.ref, self.source.id
        display = self.display(chapter)
        head = orjson.Fragment(orjson.dumps(self._book_head(book)))
        page = self.site.url(self.source, urls.chapter_page(book.id, number))
        return [
            orjson.dumps(
                {
                    "ref": f"{ref}.{n}",
                    "display": f"{display}:{n}",
                    "book": head,
                    "chapter": number,
                    "verse": n,
                    "text": text,
                    "source": source,
                    "sha256": leaf.hex(),
                    "quartet": urls.quartet(book.ordinal, number, n),
                    "url": page + urls.anchor(n),
                }
            )
            for (n, text), leaf in zip(chapter.verses.items(), chapter.leaves, strict=True)
        ]

    def display(self, chapter: Chapter) -> str:
        return f"{self.name(chapter.book)} {chapter.n}"

    def name(self, book: Book) -> str:
        return self.source.metadata.book_name(book)

    def neighbours(self, chapter: Chapter) -> tuple[Chapter | None, Chapter | None]:
        chapters, (position, _) = self.edition.chapters, self._positions[chapter.ref]
        return chapters[position - 1] if position else None, next(iter(chapters[position + 1 : position + 2]), None)

    def first_index(self, chapter: Chapter) -> int:
        """The position of its first verse among all leaves."""
        return self._positions[chapter.ref][1]

    def books_document(self) -> dict[str, Any]:
        books = [
            {
                "id": book.id,
                "n": book.ordinal,
                "name": self.name(book),
                "testament": book.testament,
                "chapters": chapters[-1].n,
                "verses": sum(len(chapter.verses) for chapter in chapters),
                "sha256": self.edition.book_root(book),
                "quartet": urls.quartet(book.ordinal),
            }
            for book, chapters in self.edition.books.items()
        ]
        return {"source": self.source.id, "count": len(books), "books": books}

    @cached_property
    def siblings(self) -> list[list[str]]:
        return merkle.hex_levels(self.edition.tree)

    @cached_property
    def _positions(self) -> dict[str, tuple[int, int]]:
        positions, index = {}, 0
        for position, chapter in enumerate(self.edition.chapters):
            positions[chapter.ref] = position, index
            index += len(chapter.verses)
        return positions

    def _book_head(self, book: Book) -> dict[str, Any]:
        return {"id": book.id, "name": self.name(book), "ordinal": book.ordinal, "testament": book.testament}

    def _passage(self, chapter: Chapter, verses: orjson.Fragment) -> dict[str, Any]:
        return {
            "ref": chapter.ref,
            "display": self.display(chapter),
            "quartet": urls.quartet(chapter.book.ordinal, chapter.n),
            "source": self.source.id,
            "count": len(chapter.verses),
            "verses": verses,
            **({"missing": chapter.missing} if chapter.missing else {}),
        }

    def _chapter(self, chapter: Chapter) -> dict[str, Any]:
        before, after = self.neighbours(chapter)
        return {
            "ref": chapter.ref,
            "display": self.display(chapter),
            "book": self._book_head(chapter.book) | {"chapters": self.edition.books[chapter.book][-1].n},
            "chapter": chapter.n,
            **apparatus(chapter),
            "source": self.source.id,
            "quartet": urls.quartet(chapter.book.ordinal, chapter.n),
            "prev": before.ref if before else None,
            "next": after.ref if after else None,
            **({"missing": chapter.missing} if chapter.missing else {}),
        }

    def _book(self, book: Book) -> dict[str, Any]:
        chapters = self.edition.books[book]
        counts = {chapter.n: len(chapter.verses) for chapter in chapters}
        return {
            "id": book.id,
            "n": book.ordinal,
            "ordinal": book.ordinal,
            "name": self.name(book),
            "testament": book.testament,
            "source": self.source.id,
            "verses": sum(counts.values()),
            "verseCounts": [counts.get(n, 0) for n in range(1, chapters[-1].n + 1)],
            "sha256": self.edition.book_root(book),
            "aliases": aliases.of(book),
            "quartet": urls.quartet(book.ordinal),
            "chapters": [
                {"n": n, "ref": f"{book.id}.{n}", "verses": count, "quartet": urls.quartet(book.ordinal, n)}
                for n, count in counts.items()
            ],
        }

    def _proofs(self, chapter: Chapter) -> Files:
        source, folder = self.source, self.source.prefix + urls.PROOFS
        for index, (n, leaf) in enumerate(zip(chapter.verses, chapter.leaves, strict=True), self.first_index(chapter)):
            ref = f"{chapter.ref}.{n}"
            proof = {
                "ref": ref,
                "source": source.id,
                "sha256": leaf.hex(),
                "index": index,
                "count": source.count,
                "path": merkle.path(self.siblings, index),
                "merkleRoot": source.root,
            }
            yield (folder + ref,), orjson.dumps(proof)


def apparatus(chapter: Chapter) -> dict[str, Any]:
    """What a chapter has beside its verses. A key is there only when there is something to say."""
    parts = {
        "title": chapter.title,
        "headings": [{"before": before, "text": text} for before, text in chapter.headings],
        "bridges": [{"first": first, "last": last} for first, last in chapter.bridges.items()],
    }
    return {key: value for key, value in parts.items() if value}
