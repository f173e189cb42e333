"""Reads the verses that a quotation is compared with, in any edition. edge/quote-editions.js is the twin."""

from collections.abc import Iterator, Sequence

from generator.protocol import addresses
from generator.protocol.documents import ChapterDocument, Verse
from generator.protocol.edition_tables import ListedEdition
from generator.protocol.numbering import translate
from generator.resolver.scripture import PublishedSource
from generator.scripture.schemes import Place


class Chapters:
    """The chapters that one request has read. It may read only so many."""

    def __init__(self, source: PublishedSource) -> None:
        self._source, self._limits = source, source.site["quoting"]["limits"]
        self._read: dict[str, list[Verse]] = {}

    def own_verses(self, ranges: Sequence[range], max_chapters: int) -> list[Verse]:
        """The asked edition's verses by their leaves, or none if that would bring the chapters read over the most."""
        leaves = dict.fromkeys(leaf for each in ranges for leaf in each)
        places = [self._source.chapter_at(leaf) for leaf in leaves]
        chapters = self._chapters(self._source.id, [ref for ref, _ in places], max_chapters)
        return [chapters[ref][offset] for ref, offset in places] if chapters else []

    def in_other_editions(
        self, places: list[Place], language: str, *, foreign: bool
    ) -> Iterator[tuple[str, list[Verse]]]:
        """The language and the verses of a few other editions. Those in `language` come first, or last if `foreign`."""
        source, store = self._source, self._source.store
        if not places or len(source.site["sources"]) == 1 or "numbering" not in source.outline:
            return
        table = store.numbering_table()
        if (book := places[0].book) not in table["books"]:
            return
        others = [each for each in store.editions(book) if each["id"] != source.id and "numbering" in each]
        others.sort(key=lambda each: ((_language(each) == language) == foreign, bool(each["supersededBy"])))
        for edition in others[: self._limits["editions"]]:
            scheme = edition["numbering"]["scheme"]
            own_scheme = source.outline["numbering"].get(book, scheme)
            theirs = translate(places, table["schemes"][own_scheme], table["schemes"][scheme])
            held = [place for place in theirs if place.book == book and place.chapter in edition["chapters"]]
            wanted = {f"{book}.{place.chapter}.{place.verse}" for place in held}
            refs = [f"{book}.{place.chapter}" for place in held]
            chapters = self._chapters(edition["id"], refs, self._limits["chapters"])
            yield _language(edition), [verse for each in chapters.values() for verse in each if verse["ref"] in wanted]

    def _chapters(self, source: str, refs: list[str], max_chapters: int) -> dict[str, list[Verse]]:
        paths = {ref: self._source.site["sources"][source]["prefix"] + addresses.chapter(ref) for ref in refs}
        unread = [path for path in paths.values() if path not in self._read]
        if unread and len(self._read) + len(unread) > max_chapters:
            return {}
        for path in unread:
            document: ChapterDocument = self._source.store.json(path)
            self._read[path] = document["verses"]
        return {ref: self._read[path] for ref, path in paths.items()}


def _language(edition: ListedEdition) -> str:
    code = edition["language"].lower().partition("-")[0]
    return "en" if code in ("eng", "enm") else code
