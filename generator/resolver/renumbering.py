"""Suggests what a reference that is out of range would mean in another numbering. edge/renumbering.js is the twin."""

from generator.protocol.numbering import translate
from generator.protocol.problems import Problem
from generator.protocol.references import Reference
from generator.resolver.scripture import PublishedSource
from generator.scripture.schemes import Place

OUT_OF_RANGE = ("chapter_range", "verse_range")

_CITED_SCHEMES = ("eng", "org")
"""In the others nearly every Psalm has another number, so a mere slip would lead to the wrong one."""


def check(source: PublishedSource, reference: Reference) -> None:
    """As `source.check`, with a suggestion for what is out of range."""
    try:
        source.check(reference)
    except Problem as problem:
        if problem.case in OUT_OF_RANGE:
            problem.values["suggestion"] = suggestion(source, reference)
        raise


def suggestion(source: PublishedSource, reference: Reference) -> str | None:
    book, chapter, first, last = reference
    own = source.outline.get("numbering", {}).get(book or "")
    if not (own and book and chapter) or first == 0:
        return None
    schemes = source.store.numbering_table()["schemes"]

    def held(verse: int, cited: str) -> list[Place]:
        places = translate([Place(book, chapter, verse)], schemes[cited], schemes[own])
        return [place for place in places if place.book == book and _has(source, place)]

    for cited in _CITED_SCHEMES:
        starts, ends = held(first or 1, cited), held(last or first or 1, cited)
        if not (starts and ends):
            continue
        start, end = starts[0], ends[-1]
        is_range = end.chapter == start.chapter and end.verse > start.verse
        if first is None:
            return str(Reference(book, start.chapter, start.verse if start.verse > 1 else None))
        return str(Reference(book, start.chapter, start.verse, end.verse if is_range else None))
    return None


def _has(source: PublishedSource, place: Place) -> bool:
    outline = source.outline["chapters"].get(f"{place.book}.{place.chapter}")
    return outline is not None and 1 <= place.verse <= outline["last"] and place.verse not in outline.get("missing", ())
