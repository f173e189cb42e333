"""/api/v1/search"""

import re
from collections.abc import Mapping

import orjson

from generator.resolver import ranking, references
from generator.resolver.hits import verse_objects
from generator.resolver.query import Index
from generator.resolver.references import Reference
from generator.resolver.scripture import Source
from generator.resolver.store import Problem, Table

MOST_READS, MOST_TEXT_READS = 48, 30
"""Beside the site's table and the source's."""


def search(source: Source, parameters: Mapping[str, str]) -> Table:
    query = parameters.get("q", "")
    if len(query) > references.MOST_CHARACTERS:
        raise Problem("long_query")
    limit, offset = _whole(parameters.get("limit"), 20, 1, 100), _whole(parameters.get("offset"), 0, 0, 10**9)
    book = references.parse_book(parameters["book"], source.site, source.outline) if "book" in parameters else None
    source.check(Reference(book))
    page = slice(offset, offset + limit)
    found = _by_reference(source, query, book, page) or _by_words(source, query.strip(" "), book, page)
    return {"query": query, "source": source.id, **found, "limit": limit, "offset": offset}


def _whole(given: str | None, default: int, least: int, most: int) -> int:
    number = re.fullmatch(r" *([-+]?[0-9]{1,200})(\.[0-9]*)? *", given or "")
    return max(least, min(int(number[1]), most)) if number else default


def _by_reference(source: Source, query: str, book: str | None, page: slice) -> Table | None:
    """Without a number, "Jude" and "Job" are words."""
    try:
        reference = references.parse(query, source.site, source.outline)
    except Problem:
        return None
    if reference.chapter is None or not re.search(r"[^0-9][0-9]|^[0-9]+(st|nd|rd|th) ps", query.lower()):
        return None
    try:
        source.check(reference)
        document = orjson.loads(source.verses(reference))
        verses = document.get("verses", [document]) if book in (None, reference.book) else []
    except Problem:
        verses = []
    hits = [verse | {"score": 0, "matched": [], "marks": []} for verse in verses[page]]
    return {
        "mode": "reference",
        "ref": str(reference),
        "total": len(verses),
        "hits": hits,
        "words": [],
        "unmatched": [],
    }


def _by_words(source: Source, query: str, book: str | None, page: slice) -> Table:
    index = Index(source)
    terms = index.terms(query)
    found, unmatched = [], []
    for term in terms:
        slots, unknown = index.occurrences(term)
        found.append(ranking.by_verse(slots, len(term.forms), index.table["stride"]))
        unmatched += unknown
    phrase = any(term.quoted for term in terms)
    complete, ranked = ranking.rank(found, index.table, _verses_of(source, book), all_needed=phrase)
    most_reads = min(MOST_TEXT_READS, MOST_READS - len(index.read))
    hits = verse_objects(source, [verse for verse, _ in ranked[page]], index.table["packSize"], most_reads)
    for hit, (verse, score) in zip(hits, ranked[page], strict=True):
        at = {start + n for term in found for start in term.positions.get(verse, ()) for n in range(term.width)}
        marks = list(dict.fromkeys(span[1:] for n, span in enumerate(index.words.spans(hit["text"])) if n in at))
        hit |= {"score": score, "matched": list(dict.fromkeys(hit["text"][a:b] for a, b in marks)), "marks": marks}
    return {
        "mode": "phrase" if phrase else "terms" if complete else "idea",
        "total": len(ranked),
        "hits": hits,
        "words": list(dict.fromkeys(typed for term in terms for typed in term.typed)),
        "unmatched": list(dict.fromkeys(unmatched)),
    }


def _verses_of(source: Source, book: str | None) -> range:
    if book is None:
        return range(source.outline["count"])
    starts = [(ref.partition(".")[0], start) for ref, (_, start) in source.outline["chapters"].items()]
    first = next(start for each, start in starts if each == book)
    return range(first, next((at for each, at in starts if at > first and each != book), source.outline["count"]))
