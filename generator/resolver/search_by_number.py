"""A search whose query is a Strong's number. edge/search-by-number.js is the twin."""

from generator.protocol.documents import Findings, Hit, Verse
from generator.resolver import concordance
from generator.resolver.hits import verse_objects
from generator.resolver.scripture import PublishedSource


def by_number(source: PublishedSource, word_id: str, books: list[str], page: slice) -> Findings | None:
    """None if no source has such numbers. The hits are in the canon's order."""
    if not (usage := concordance.usage(source, word_id)):
        return None
    found = [verse for each in usage.books if each.book in books for verse in each.verses.items()]
    shown = found[page]
    index = source.search_index()
    parts = [ref.rpartition(".") for ref, _ in shown]
    positions = [source.position(chapter, int(verse)) for chapter, _, verse in parts]
    verses = verse_objects(source, positions, index["packSize"], source.site["limits"]["chapterReads"])
    is_tagged = usage.original == source.id
    return {
        "mode": "strongs",
        "total": len(found),
        "hits": [_hit(verse, places if is_tagged else []) for verse, (_, places) in zip(verses, shown, strict=True)],
        "words": [word_id],
        "unmatched": [] if usage.books else [word_id],
        "original": usage.original,
        "attribution": usage.attribution,
    }


def _hit(verse: Verse, places: list[str]) -> Hit:
    marks = [list(map(int, place.partition(":")[2].split("-"))) for place in places if ":" in place]
    matched = list(dict.fromkeys(verse["text"][start:end] for start, end in marks))
    return {**verse, "score": 0, "matched": matched, "marks": marks}
