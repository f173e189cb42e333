"""Reads where a source's own cross references lead. What is not sure gives no target."""

import re
from collections.abc import Callable, Iterable, Iterator

from generator.model import aliases
from generator.model.canon import ALL_BOOKS, MAX_NUMBER, ONE_CHAPTER
from generator.model.edition import Edition
from generator.model.markup import Mark

_MAX_LENGTH = 2000
_BY_CODE = {code.lower(): book.id for book in ALL_BOOKS for code in (book.osis, book.usfm)}
_BETWEEN = re.compile(r"[;؛；()]|,(?=\s*(?:\d\s*)?[^\W\d]{2})")
_LEAD = re.compile(r"^(?:see also|see|cf\.?|compare|and)\s+", re.IGNORECASE)
_CITATION = re.compile(r"(?P<name>\d?[^\d]++)?(?P<numbers>\d[\d\s:.,a-d–—-]*)")
_ITEM = re.compile(r"(?:(\d{1,3})[:.])?(\d{1,3})[a-d]?(?:[-–—](?:(\d{1,3})[:.])?(\d{1,3})[a-d]?)?")


def linked(link: str) -> list[str]:
    """The targets of a link that uses the standard codes: `GEN 1:1-3`, `GEN.1.1` or `Gen.1.1-Gen.1.3 Exod.2`."""
    link = re.sub(r"\b[A-Za-z]+:|!\w+", "", link[:_MAX_LENGTH])
    link = re.sub(r"\b(\w+)\.([\d.]+)-\1\.", r"\1.\2-", link)
    return list(_read(re.sub(r"(?<=\d)\s+(?=\d?[A-Za-z])", ";", link), lambda name: _BY_CODE.get(aliases.key(name))))


class Citations:
    def __init__(self, edition: Edition, other_names: Iterable[tuple[str, str]]) -> None:
        own: dict[str, str | None] = {}
        listed = [(book, name) for book, names in edition.metadata.aliases.items() for name in names]
        for book, name in (*other_names, *listed, *edition.metadata.book_names.items()):
            key = aliases.key(name)
            own[key] = book if own.get(key, book) == book else None
        # An English abbreviation may be another book's in another language: Mc is Micah, and also Marcos.
        english = edition.metadata.is_english
        usual = aliases.typed() if english else {aliases.key(book.name): book.id for book in ALL_BOOKS}
        self._books = {**usual, **own}

    def with_targets(self, mark: Mark) -> Mark:
        if mark.targets or mark.kind not in ("crossref", "parallel") or len(mark.text) > _MAX_LENGTH:
            return mark
        targets = _read(mark.text, lambda name: self._books.get(aliases.key(name)))
        return mark._replace(targets=" ".join(dict.fromkeys(targets)))


def cited_places(text: str) -> Iterator[tuple[str, int, int]]:
    """(name as it is written, chapter, verse) for each citation that has all three."""
    for cited in _BETWEEN.split(re.sub("[\u200e\u200f]", "", text[:_MAX_LENGTH])):
        found = _CITATION.fullmatch(_LEAD.sub("", cited.strip(" .")))
        if found and found["name"] and (place := re.match(r"(\d{1,3})[:.,](\d{1,3})", found["numbers"])):
            yield found["name"].strip(" ."), int(place[1]), int(place[2])


def _read(text: str, book_named: Callable[[str], str | None]) -> Iterator[str]:
    book = None
    for cited in filter(None, (each.strip(" .") for each in _BETWEEN.split(re.sub("[\u200e\u200f]", "", text)))):
        found = _CITATION.fullmatch(_LEAD.sub("", cited)) or _CITATION.fullmatch(f" {cited}")
        if not found:
            book = None
            continue
        name, numbers = found["name"] or "", "".join(found["numbers"].split())
        if any(map(str.isalpha, name)):
            book = book_named(name)
        elif not re.search("[:.]", numbers := "".join(cited.split())):
            continue  # A number alone may be a chapter or a verse.
        if book:
            yield from _passages(book, numbers)


def _passages(book: str, numbers: str) -> Iterator[str]:
    chapter = 1 if book in ONE_CHAPTER else None
    for item in numbers.split(","):
        if not (found := _ITEM.fullmatch(item)):
            return
        given_chapter, first, last_chapter, last = (int(n) if n else None for n in found.groups())
        if any(n and not 1 <= int(n) <= MAX_NUMBER for n in found.groups()):
            return
        chapter = given_chapter or chapter
        if not chapter and ("," in numbers or last_chapter):
            return  # "2,7" is a verse in some languages, and two chapters in others.
        start, end = (chapter or 0, first or 0), (last_chapter or chapter or 0, last or first or 0)
        if end < start:
            return
        ref = f"{book}.{chapter}.{first}" if chapter else f"{book}.{first}"
        yield ref if end == start else f"{ref}-{last}" if end[0] == start[0] else f"{ref}-{last_chapter}.{last}"
        chapter = last_chapter or chapter
