"""Lines an edition's verses up with those of any other, by giving each a standard number.

The standard numbers count the verses of the original numbering scheme, from 0.
"""

from collections.abc import Iterator, Mapping
from functools import cache

from generator.features.search.tables import VerseRun
from generator.model.edition import Chapter, Edition
from generator.model.schemes import ORIGINAL, Place, schemes
from generator.protocol import numbering_tables
from generator.protocol.edition_tables import BookNumbering, Scheme
from generator.protocol.numbering import to_original


def runs(edition: Edition, numbering: Mapping[str, BookNumbering]) -> list[VerseRun]:
    """A verse that the original lacks is in no run, and one that it divides is in several."""
    by_book, start = {book: numbering_tables.scheme_of(book, facts) for book, facts in numbering.items()}, 0
    found: list[VerseRun] = []
    for chapter in edition.chapters:
        for offset, standard, count in _of_chapter(chapter, by_book[chapter.book.id]):
            last, verse = found[-1] if found else None, start + offset
            if last and verse - last["verse"] == standard - last["standard"] == last["count"]:
                last["count"] += count
            else:
                found.append({"verse": verse, "standard": standard, "count": count})
        start += len(chapter.verses)
    return found


def _of_chapter(chapter: Chapter, scheme: Scheme) -> Iterator[tuple[int, int, int]]:
    """Runs as (position in the chapter, standard number, count)."""
    book, chapters = chapter.book.id, _standard_numbers()
    whole = chapters.get((book, chapter.n), range(0))
    is_shifted = any(shift["chapter"] == chapter.n for shift in scheme.get(book, ()))
    if not is_shifted and len(chapter.verses) == chapter.last == len(whole):
        yield 0, whole.start, len(whole)
        return
    for offset, first in enumerate(chapter.verses):
        for verse in range(first, chapter.bridges.get(first, first) + 1):
            yield from ((offset, number, 1) for number in standard_numbers(Place(book, chapter.n, verse), scheme))


def standard_numbers(verse: Place, scheme: Scheme) -> Iterator[int]:
    for place in to_original(verse, scheme) if verse.book in scheme else (verse,):
        if 0 < place.verse <= len(numbers := _standard_numbers().get((place.book, place.chapter), range(0))):
            yield numbers[place.verse - 1]


@cache
def _standard_numbers() -> dict[tuple[str, int], range]:
    """By book and chapter."""
    numbers, start = {}, 0
    for book, facts in schemes()[ORIGINAL].items():
        for chapter, last in facts.last_verses.items():
            numbers[book, chapter] = range(start, start := start + last)
    return numbers
