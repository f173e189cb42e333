"""Makes what the resolver knows of numbering: the schemes' shifts, and how each book of an edition is numbered."""

import re
from collections.abc import Iterable, Mapping
from functools import cache

from generator.model import stated_numbers
from generator.model.edition import Chapter, Edition
from generator.model.recognition import Fit, recognise
from generator.model.schemes import EITHER_ORDER, schemes
from generator.protocol.edition_tables import BookNumbering, NumberingTable, Scheme, Shift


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
        name: {book: [as_shift(text) for text in facts.shifts] for book, facts in scheme.items() if facts.shifts}
        for name, scheme in schemes().items()
    }


def fits(edition: Edition) -> dict[str, Fit]:
    stated = stated_numbers.moves(edition.layers.get(stated_numbers.NUMBERING.name))
    return recognise(edition.last_verses, edition.metadata.numbering, stated)


def of_edition(edition: Edition) -> dict[str, BookNumbering]:
    """By book."""
    found = fits(edition)
    return {
        book.id: _of_book(edition.metadata.book_name(book), chapters, found[book.id])
        for book, chapters in edition.books.items()
    }


def _of_book(name: str, chapters: list[Chapter], fit: Fit) -> BookNumbering:
    lasts = dict.fromkeys(range(1, chapters[-1].n + 1), 0) | {chapter.n: chapter.last for chapter in chapters}
    numbering: BookNumbering = {
        "name": name,
        "scheme": fit.scheme,
        "lastVerses": list(lasts.values()),
        "approximate": list(fit.approximate),
        "gaps": {
            f"{chapter.n}.{n}": next((first for first, last in chapter.bridges.items() if first < n <= last), 0)
            for chapter in chapters
            if len(chapter.verses) < lasts[chapter.n]
            for n in chapter.missing
        },
    }
    if fit.shifts is not None:
        numbering["shifts"] = [as_shift(text) for text in fit.shifts]
    return numbering


def own_shifts(numbering: Mapping[str, BookNumbering]) -> Scheme:
    """Of the books that depart from their scheme."""
    return {book: facts["shifts"] for book, facts in numbering.items() if "shifts" in facts}


def scheme_of(book: str, numbering: BookNumbering) -> Scheme:
    scheme = shifts()[numbering["scheme"]]
    return scheme | {book: numbering["shifts"]} if "shifts" in numbering else scheme


def as_shift(text: str) -> Shift:
    chapter, first, last, book, to_chapter, to_first = re.split("[-.=]", text)
    return {
        "chapter": int(chapter),
        "first": int(first),
        "last": int(last),
        "toBook": book,
        "toChapter": int(to_chapter),
        "toFirst": int(to_first),
    }
