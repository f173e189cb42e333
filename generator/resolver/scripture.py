"""One source's documents by reference. What a compact site has no file for is cut from its chapters and tiles."""

from bisect import bisect_right
from functools import cached_property

import orjson

from generator.protocol import addresses, book_names, documents, upgrade
from generator.protocol.documents import ChapterDocument, ChapterPlace
from generator.protocol.edition_tables import BookNumbering
from generator.protocol.problems import Problem
from generator.protocol.references import Reference
from generator.protocol.search_tables import SearchIndex
from generator.protocol.tables import Tile
from generator.resolver.store import Store


class PublishedSource:
    def __init__(self, store: Store, source: str) -> None:
        self.store, self.id, self.site = store, source, store.site()
        self.facts = self.site["sources"][source]
        self.prefix = self.facts["prefix"]
        self.outline = store.table(self.prefix + addresses.SOURCE_TABLE, upgrade.source_table)

    def check(self, reference: Reference) -> None:
        """Raise the problem that says why the source has no text there, if it has none."""
        book, chapter, first, last = reference
        if book is None:
            return
        if not (held := self.outline["books"].get(book_names.known(book, self.site, self.outline))):
            raise Problem("lacks_book", source=self.id, name=self.site["books"][book]["name"])
        if chapter is None:
            return
        if not 1 <= chapter <= held["lastChapter"]:
            raise Problem("chapter_range", name=held["name"], max=held["lastChapter"])
        ref = f"{book}.{chapter}"
        if not (outline := self.outline["chapters"].get(ref)):
            raise Problem("skipped", source=self.id, ref=ref)
        if first is None:
            return
        last = last or first
        if first < 1 or last > outline["last"]:
            raise Problem("verse_range", name=f"{held['name']} {chapter}", max=outline["last"])
        if self._count_missing(ref, first, last) <= last - first:
            return
        if start := self.bridge_start(ref, first):
            raise Problem("bridged", source=self.id, ref=str(reference), suggestion=f"{ref}.{start}")
        raise Problem("skipped", source=self.id, ref=str(reference))

    def addressed(self, reference: Reference) -> bytes:
        """The corpus index, a book, a chapter or a verse."""
        if reference.book is None:
            return self.file(addresses.INDEX)
        if reference.chapter is None:
            return self.file(addresses.book(reference.book))
        return self.file(addresses.chapter(str(reference))) if reference.first is None else self.verses(reference)

    def verses(self, reference: Reference) -> bytes:
        book, chapter, first, last = reference
        if chapter is None:
            return self.addressed(reference)
        if last is None and not self.facts["compact"]:
            return self.file(addresses.verses(str(reference)))
        passage = documents.passage(self.chapter(f"{book}.{chapter}"), first, last or first)
        return orjson.dumps(passage["verses"][0] if first and not last else passage)

    def proof(self, reference: Reference) -> bytes:
        book, chapter, verse, last = reference
        if verse is None or last not in (None, verse):
            raise Problem("not_one_verse", input=str(reference))
        if not self.facts["pinned"]:
            raise Problem("draft", source=self.id)
        if not self.facts["compact"]:
            return self.file(addresses.proof(str(reference)))
        ref = f"{book}.{chapter}"
        index = self.position(ref, verse)
        number, within = divmod(index, 2 ** self.site["limits"]["tileHeight"])
        tile: Tile = self.store.table(self.prefix + addresses.tile(number))
        path = [tile["levels"][k][(within >> k) ^ 1] for k in range(tile["height"])] + tile["above"]
        leaf, count, root = tile["levels"][0][within], self.outline["count"], self.facts["root"]
        return orjson.dumps(documents.proof(str(reference), leaf, index, path, source=self.id, count=count, root=root))

    def chapter(self, ref: str) -> ChapterDocument:
        document: ChapterDocument = self.store.json(self.prefix + addresses.chapter(ref))
        return document

    def search_index(self) -> SearchIndex:
        return self.store.table(self.prefix + addresses.search_file("index"), upgrade.search_index)

    def place(self, ref: str) -> ChapterPlace:
        book, chapter = ref.split(".")
        name, canon = self.outline["books"][book]["name"], self.site["books"][book]
        return ChapterPlace(
            self.id,
            f"{self.site['base']}/{self.prefix}",
            {"id": book, "name": name, "ordinal": canon["ordinal"], "testament": canon["testament"]},
            int(chapter),
        )

    def position(self, chapter_ref: str, verse: int) -> int:
        """A verse's place among the leaves."""
        return self.outline["chapters"][chapter_ref]["index"] + verse - 1 - self._count_missing(chapter_ref, 1, verse)

    def bridge_start(self, chapter_ref: str, verse: int) -> int:
        """The earlier verse that has this one's words, where the edition joins them. Otherwise 0."""
        outline = self.outline["chapters"].get(chapter_ref)
        bridges = outline.get("bridges", ()) if outline and verse in outline.get("missing", ()) else ()
        return next((each["first"] for each in bridges if each["first"] < verse <= each["last"]), 0)

    def chapter_at(self, position: int) -> tuple[str, int]:
        """The reverse of `position`: a leaf's chapter, and how many of that chapter's verses come before it."""
        refs, starts = self._chapter_starts
        at = bisect_right(starts, position) - 1
        return refs[at], position - starts[at]

    def numbering(self, book: str) -> BookNumbering:
        """As the list of editions has it, though with no `approximate`. That list would cost a read for each book."""
        held, lasts, gaps = self.outline["books"][book], [], {}
        for chapter in range(1, held["lastChapter"] + 1):
            outline = self.outline["chapters"].get(f"{book}.{chapter}", {"last": 0, "index": 0})
            lasts.append(outline["last"])
            for n in outline.get("missing", ()):
                gaps[f"{chapter}.{n}"] = self.bridge_start(f"{book}.{chapter}", n)
        scheme = self.outline["numbering"][book]
        return {"name": held["name"], "scheme": scheme, "lastVerses": lasts, "approximate": [], "gaps": gaps}

    def file(self, path: str) -> bytes:
        return self.store.need(self.prefix + path)

    @cached_property
    def _chapter_starts(self) -> tuple[list[str], list[int]]:
        chapters = self.outline["chapters"]
        return list(chapters), [chapter["index"] for chapter in chapters.values()]

    def _count_missing(self, ref: str, first: int, last: int) -> int:
        return len([n for n in self.outline["chapters"][ref].get("missing", ()) if first <= n <= last])
