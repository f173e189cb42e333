"""Makes what the resolver knows of numbering: the schemes' shifts, and how each book of an edition is numbered."""

import re
from collections.abc import Iterable
from functools import cache

from generator.model.edition import Chapter, Edition
from generator.model.schemes import EITHER_ORDER, Fit, recognise, schemes
from generator.protocol.edition_tables import BookNumbering, NumberingTable, Shift


def table(books: Iterable[str]) -> NumberingTable:
    return {
        "books": sorted(books),
        "eitherOrder": [{"book": book, "chapter": chapter, "first": first} for book, chapter, first in EITHER_ORDER],
        "schemes": shifts(),
    }


@cache
def shifts() -> dict[str, dict[str, list[Shift]]]:
    """By scheme, and then by book."""
    return {
        name: {book: [_shift(text) for text in facts.shifts] for book, facts in scheme.items() if facts.shifts}
        for name, scheme in schemes().items()
    }


def fits(edition: Edition) -> dict[str, Fit]:
    lasts = {book.id: {chapter.n: chapter.last for chapter in chapters} for book, chapters in edition.books.items()}
    return recognise(lasts, edition.metadata.numbering)


def of_edition(edition: Edition) -> dict[str, BookNumbering]:
    """By book."""
    found = fits(edition)
    return {
        book.id: _of_book(edition.metadata.book_name(book), chapters, found[book.id])
        for book, chapters in edition.books.items()
    }


def _of_book(name: str, chapters: list[Chapter], fit: Fit) -> BookNumbering:
    usual = schemes()[fit.scheme].get(chapters[0].book.id)
    unsure = {*fit.misfits, *(usual.doubtful if usual else ())}
    lasts = dict.fromkeys(range(1, chapters[-1].n + 1), 0) | {chapter.n: chapter.last for chapter in chapters}
    return {
        "name": name,
        "scheme": fit.scheme,
        "lastVerses": list(lasts.values()),
        "approximate": [chapter.n for chapter in chapters if chapter.n in unsure],
        "gaps": {
            f"{chapter.n}.{n}": next((first for first, last in chapter.bridges.items() if first < n <= last), 0)
            for chapter in chapters
            if len(chapter.verses) < lasts[chapter.n]
            for n in chapter.missing
        },
    }


def _shift(text: str) -> Shift:
    chapter, first, last, book, to_chapter, to_first = re.split("[-.=]", text)
    return {
        "chapter": int(chapter),
        "first": int(first),
        "last": int(last),
        "toBook": book,
        "toChapter": int(to_chapter),
        "toFirst": int(to_first),
    }
