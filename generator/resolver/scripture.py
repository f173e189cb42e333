"""One source's documents by reference. What a compact site has no file for is cut from its chapters and tiles."""

import orjson

from generator.resolver.references import Reference
from generator.resolver.store import Problem, Store, Table
from generator.scripture.merkle import TILE_HEIGHT


class Source:
    def __init__(self, store: Store, source: str) -> None:
        self.store, self.id, self.site = store, source, store.site()
        self.facts: Table = self.site["sources"][source]
        self.prefix: str = self.facts["prefix"]
        self.outline: Table = store.table(f"{self.prefix}tables/source.json")

    def check(self, reference: Reference) -> None:
        """Raise the problem that says why the source has no text there, if it has none."""
        book, chapter, first, last = reference
        if book is None:
            return
        if book not in self.outline["books"]:
            raise Problem("lacks_book", source=self.id, name=self.site["books"][book])
        name, chapters = self.outline["books"][book]
        if chapter is None:
            return
        if not 1 <= chapter <= chapters:
            raise Problem("chapter_range", name=name, max=chapters)
        ref = f"{book}.{chapter}"
        if ref not in self.outline["chapters"]:
            raise Problem("skipped", source=self.id, ref=ref)
        if first is None:
            return
        verses, last = self.outline["chapters"][ref][0], last or first
        if first < 1 or last > verses:
            raise Problem("verse_range", name=f"{name} {chapter}", max=verses)
        if len(self._missing(ref, first, last)) > last - first:
            for start, end in self.outline["bridges"].get(ref, ()):
                if start < first <= end:
                    raise Problem("bridged", source=self.id, ref=str(reference), suggestion=f"{ref}.{start}")
            raise Problem("skipped", source=self.id, ref=str(reference))

    def addressed(self, reference: Reference) -> bytes:
        """The corpus index, a book, a chapter or a verse."""
        book, chapter, first, _ = reference
        if book is None:
            return self._file("resolve/127.0.0.1")
        if chapter is None:
            return self._file(f"books/{book}")
        return self._file(f"chapters/{book}.{chapter}") if first is None else self.verses(reference)

    def verses(self, reference: Reference) -> bytes:
        book, number, first, last = reference
        if number is None:
            return self.addressed(reference)
        if last is None and not self.facts["compact"]:
            return self._file(f"verses/{reference}")
        chapter = self.store.json(f"{self.prefix}api/v1/chapters/{book}.{number}")
        start, end = first or 1, last or first or 255
        verses = [verse for verse in chapter["verses"] if start <= verse["verse"] <= end]
        if first and not last:
            return orjson.dumps(verses[0])
        missing = self._missing(chapter["ref"], start, end)
        passage = {
            "ref": str(reference),
            "display": chapter["display"] + (f":{str(reference).rpartition('.')[2]}" if first else ""),
            "quartet": verses[0]["quartet"] if first else chapter["quartet"],
            "source": self.id,
            "count": len(verses),
            "verses": verses,
        }
        return orjson.dumps(passage | {"missing": missing} if missing else passage)

    def proof(self, reference: Reference) -> bytes:
        book, chapter, verse, last = reference
        if verse is None or last not in (None, verse):
            raise Problem("not_one_verse", input=str(reference))
        if not self.facts["pinned"]:
            raise Problem("draft", source=self.id)
        if not self.facts["compact"]:
            return self._file(f"proofs/{reference}")
        ref = f"{book}.{chapter}"
        index = self.outline["chapters"][ref][1] + verse - 1 - len(self._missing(ref, 1, verse))
        tile = self.store.table(f"{self.prefix}tables/tree/{index >> TILE_HEIGHT}.json")
        within = index % (1 << TILE_HEIGHT)
        proof = {
            "ref": str(reference),
            "source": self.id,
            "sha256": tile["levels"][0][within],
            "index": index,
            "count": self.outline["count"],
            "path": [tile["levels"][k][(within >> k) ^ 1] for k in range(tile["height"])] + tile["above"],
            "merkleRoot": self.facts["root"],
        }
        return orjson.dumps(proof)

    def _missing(self, ref: str, first: int, last: int) -> list[int]:
        return [n for n in self.outline["missing"].get(ref, ()) if first <= n <= last]

    def _file(self, path: str) -> bytes:
        return self.store.need(f"{self.prefix}api/v1/{path}")
