"""An edition's own section headings, as the names of the passages under them."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from generator.features.search.language import languages
from generator.features.search.passages import keys, names
from generator.model.edition import Chapter, Edition

_MAX_VERSES = 200
"""Where the next heading is further off, the edition has few, and a section ends with its chapter."""


def contents(edition: Edition) -> list[bytes] | None:
    entries = [entry for chapters in edition.books.values() for entry in _of_book(chapters)]
    if not entries:
        return None
    letters = "".join(entry.names[0] for entry in entries)
    return names.contents(entries, keys.rules(languages.code(edition.metadata), letters), "")


def _of_book(chapters: Sequence[Chapter]) -> Iterator[names.Entry]:
    if not any(chapter.headings for chapter in chapters):
        return
    verses = [(chapter.ref, n) for chapter in chapters for n in chapter.verses]
    positions = {verse: n for n, verse in enumerate(verses)}
    headings = [
        (positions[chapter.ref, n], text)
        for chapter in chapters
        for n, text in chapter.headings
        if (chapter.ref, n) in positions
    ]
    for start, text in headings:
        stop = next((later for later, _ in headings if later > start), len(verses))
        runs = [(ref, [n for _, n in run]) for ref, run in groupby(verses[start:stop], lambda verse: verse[0])]
        kept = runs if stop - start <= _MAX_VERSES else runs[:1]
        yield names.Entry("section", [text], [",".join(f"{ref}.{run[0]}-{run[-1]}" for ref, run in kept)])
