"""Finds a passage's verses in one book of an edition, and names them. edge/numbering/counterparts.js is the twin."""

from collections.abc import Iterable

from generator.model.schemes import Place
from generator.protocol.edition_tables import BookNumbering


def last_verse(numbering: BookNumbering, chapter: int) -> int:
    """0 for a chapter that the edition lacks."""
    return numbering["lastVerses"][chapter - 1] if chapter <= len(numbering["lastVerses"]) else 0


def held(places: Iterable[Place], numbering: BookNumbering) -> list[Place]:
    """The verses in which the edition has the text of these numbers, in order."""
    holders = {Place(book, chapter, _holder(numbering, chapter, verse)) for book, chapter, verse in places}
    return sorted(place for place in holders if place.verse)


def name(places: list[Place], numbering: BookNumbering) -> tuple[str, str]:
    """The canonical passage and its display, for verses that the edition holds."""
    runs: list[list[Place]] = []
    for place in places:
        if runs and _follows(runs[-1][-1], place, numbering):
            runs[-1].append(place)
        else:
            runs.append([place])
    spans = [_span(run[0], run[-1], numbering) for run in runs]
    ref = ",".join(f"{places[0].book}.{span}" for span in spans)
    return ref, "; ".join(f"{numbering['name']} {span.replace('.', ':')}" for span in spans)


def _holder(numbering: BookNumbering, chapter: int, verse: int) -> int:
    """The verse that has this number's text, or 0."""
    return numbering["gaps"].get(f"{chapter}.{verse}", verse) if verse <= last_verse(numbering, chapter) else 0


def _is_empty(numbering: BookNumbering, chapter: int, first: int, last: int) -> bool:
    return all(f"{chapter}.{n}" in numbering["gaps"] for n in range(first, last + 1))


def _opens_chapter(place: Place, numbering: BookNumbering) -> bool:
    return _is_empty(numbering, place.chapter, 1, place.verse - 1)


def _closes_chapter(place: Place, numbering: BookNumbering) -> bool:
    return _is_empty(numbering, place.chapter, place.verse + 1, last_verse(numbering, place.chapter))


def _follows(before: Place, place: Place, numbering: BookNumbering) -> bool:
    if before.chapter == place.chapter:
        return _is_empty(numbering, place.chapter, before.verse + 1, place.verse - 1)
    is_next = place.chapter == before.chapter + 1
    return is_next and _closes_chapter(before, numbering) and _opens_chapter(place, numbering)


def _span(start: Place, end: Place, numbering: BookNumbering) -> str:
    if _opens_chapter(start, numbering) and _closes_chapter(end, numbering):
        return f"{start.chapter}" if start.chapter == end.chapter else f"{start.chapter}-{end.chapter}"
    opening = f"{start.chapter}.{start.verse}"
    if start.chapter != end.chapter:
        return f"{opening}-{end.chapter}.{end.verse}"
    return opening if start.verse == end.verse else f"{opening}-{end.verse}"
