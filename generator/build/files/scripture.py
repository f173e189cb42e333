"""The documents that hold scripture: verses, chapters, books and proofs."""

from collections.abc import Sequence
from functools import cached_property

import orjson

from generator.build.model import Site, Source
from generator.model import aliases, merkle
from generator.model.canon import Book
from generator.model.edition import Chapter, Edition
from generator.output.files import Files
from generator.protocol import addresses, documents
from generator.protocol.documents import Json


class Scripture:
    """One source's text as documents."""

    def __init__(self, site: Site, source: Source, edition: Edition) -> None:
        self.site, self.source, self.edition = site, source, edition

    def api_files(self, books: Sequence[Book]) -> Files:
        """Verses, chapters and books, by reference and by quartet."""
        for book in books:
            yield from self._book_files(book)

    def book_list_files(self) -> Files:
        yield (self.source.prefix + addresses.BOOKS_FILE,), orjson.dumps(self._book_list())

    def proof_files(self) -> Files:
        for book in self.edition.books:
            yield from self._proofs(book)

    def _book_files(self, book: Book) -> Files:
        at, full = self.source.prefix, not self.source.compact
        by_ref, by_quartet = at + addresses.VERSES, at + addresses.RESOLVE
        for chapter in self.edition.books[book]:
            document = self._chapter(chapter)
            verses = document["verses"]
            contents = [*map(orjson.dumps, verses)]
            document["verses"] = [*map(orjson.Fragment, contents)]
            copies = (by_quartet + document["quartet"],) if full else ()
            yield (at + addresses.chapter(chapter.ref), *copies), orjson.dumps(document)
            if full:
                yield (by_ref + chapter.ref,), orjson.dumps(documents.passage(document))
                paths = [(by_ref + verse["ref"], by_quartet + verse["quartet"]) for verse in verses]
                yield from zip(paths, contents, strict=True)
        copies = (by_quartet + addresses.quartet(book.ordinal),) if full else ()
        yield (at + addresses.book(book.id), *copies), orjson.dumps(self._book(book))

    def verses(self, chapter: Chapter) -> list[Json]:
        home, book = self.site.url(self.source, ""), self._book_head(chapter.book)
        rows = zip(chapter.verses, chapter.verses.values(), chapter.leaves, strict=True)
        return documents.verses(self.source.id, home, book, chapter.n, rows)

    def display(self, chapter: Chapter) -> str:
        return f"{self.name(chapter.book)} {chapter.n}"

    def name(self, book: Book) -> str:
        return self.source.metadata.book_name(book)

    def neighbours(self, chapter: Chapter) -> tuple[Chapter | None, Chapter | None]:
        return self._neighbours[chapter.ref]

    def first_index(self, chapter: Chapter) -> int:
        """The position of its first verse among all leaves."""
        return self._first_indexes[chapter.ref]

    def _book_list(self) -> Json:
        books = [
            {
                "id": book.id,
                "n": book.ordinal,
                "name": self.name(book),
                "testament": book.testament,
                "chapters": chapters[-1].n,
                "verses": sum(len(chapter.verses) for chapter in chapters),
                "sha256": self.edition.book_root(book),
                "quartet": addresses.quartet(book.ordinal),
            }
            for book, chapters in self.edition.books.items()
        ]
        return {"source": self.source.id, "count": len(books), "books": books}

    @cached_property
    def _first_indexes(self) -> dict[str, int]:
        indexes, index = {}, 0
        for chapter in self.edition.chapters:
            indexes[chapter.ref] = index
            index += len(chapter.verses)
        return indexes

    @cached_property
    def _neighbours(self) -> dict[str, tuple[Chapter | None, Chapter | None]]:
        chapters = [chapter for book in self.edition.reading_order for chapter in self.edition.books[book]]
        padded = [None, *chapters, None]
        return {chapter.ref: (padded[n], padded[n + 2]) for n, chapter in enumerate(chapters)}

    def _book_head(self, book: Book) -> Json:
        return {"id": book.id, "name": self.name(book), "ordinal": book.ordinal, "testament": book.testament}

    def _chapter(self, chapter: Chapter) -> Json:
        before, after = self.neighbours(chapter)
        document: Json = {
            "ref": chapter.ref,
            "display": self.display(chapter),
            "book": {**self._book_head(chapter.book), "chapters": self.edition.books[chapter.book][-1].n},
            "chapter": chapter.n,
            **apparatus(chapter),
            "source": self.source.id,
            "quartet": addresses.quartet(chapter.book.ordinal, chapter.n),
            "prev": before.ref if before else None,
            "next": after.ref if after else None,
            "missing": chapter.missing,
            "verses": self.verses(chapter),
        }
        if not document["missing"]:
            del document["missing"]
        return document

    def _book(self, book: Book) -> Json:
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
            "quartet": addresses.quartet(book.ordinal),
            "chapters": [
                {"n": n, "ref": f"{book.id}.{n}", "verses": count, "quartet": addresses.quartet(book.ordinal, n)}
                for n, count in counts.items()
            ],
        }

    def _proofs(self, book: Book) -> Files:
        source, chapters = self.source, self.edition.books[book]
        refs = [ref for chapter in chapters for ref in chapter.verse_refs]
        tree, first = self.edition.tree, self.first_index(chapters[0])
        indexes, paths = range(first, first + len(refs)), merkle.sibling_paths(tree, first, len(refs))
        rows = zip(refs, tree[0][first : indexes.stop], indexes, paths, strict=True)
        proofs, folder = documents.proofs(source.id, source.count, source.root, rows), source.prefix + addresses.PROOFS
        return zip([(folder + ref,) for ref in refs], map(orjson.dumps, proofs), strict=True)


def apparatus(chapter: Chapter) -> Json:
    parts: Json = {}
    if chapter.title:
        parts["title"] = chapter.title
    if chapter.headings:
        parts["headings"] = [{"before": before, "text": text} for before, text in chapter.headings]
    if chapter.bridges:
        parts["bridges"] = [{"first": first, "last": last} for first, last in chapter.bridges.items()]
    return parts
