"""The lists of editions. They are files of their own, so that no source's pages depend on the other sources."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, overload

import orjson

from generator.build import originals
from generator.build.model import Site, Source
from generator.output.files import Files
from generator.protocol import addresses, numbering_tables
from generator.protocol.edition_tables import EditionBook, ListedEdition


def files(site: Site) -> Files:
    books = dict.fromkeys(book for source in site.sources for book in source.chapters)
    yield (addresses.NUMBERING_TABLE,), orjson.dumps(numbering_tables.table(books))
    for book in (None, *books):
        best_first = [source.id for source in originals.of_book(site.shared, book)] if book else []
        rows = [{**listed(source), **in_book(source, book or "", best_first)} for source in site.shared]
        yield (addresses.editions_table(book),), orjson.dumps(rows)


def listed(source: Source) -> ListedEdition:
    return {
        "id": source.id,
        "name": source.metadata.name,
        "language": source.metadata.language,
        "direction": source.metadata.direction,
        "supersededBy": [each.id for each in source.superseded_by],
        "chapters": [],
    }


def in_book(source: Source, book: str, original_ids: Sequence[str] = ()) -> EditionBook:
    facts = EditionBook(chapters=list(source.chapters.get(book, ())))
    if book in source.numbering:
        facts["numbering"] = source.numbering[book]
    if book in source.tagged_books:
        rank = original_ids.index(source.id) + 1 if source.id in original_ids else 0
        facts["words"] = {"attribution": source.words_attribution, "original": rank}
    return facts


class Link(NamedTuple):
    """To the same page in an edition or, if that lacks the book or chapter, to the nearest that it has."""

    source: Source
    address: str
    same: bool


@dataclass(frozen=True)
class Links(Sequence[Link]):
    """The templates' `editions`. A link is worked out only if a template asks for it."""

    site: Site
    path: str
    book: str | None = None
    chapter: int | None = None

    def __len__(self) -> int:
        return len(self.site.sources)

    @overload
    def __getitem__(self, index: int) -> Link: ...
    @overload
    def __getitem__(self, index: slice) -> list[Link]: ...
    def __getitem__(self, index: int | slice) -> Link | list[Link]:
        if isinstance(index, slice):
            return list(self)[index]
        source = self.site.sources[index]
        page = self._nearest_page(source)
        return Link(source, self.site.path + source.prefix + page, page == self.path)

    def _nearest_page(self, source: Source) -> str:
        if self.book is None:
            return self.path
        if self.book not in source.chapters:
            return addresses.FOUNDATION
        if self.chapter and self.chapter in source.chapters[self.book]:
            return addresses.chapter_page(self.book, self.chapter)
        return addresses.book_page(self.book)
