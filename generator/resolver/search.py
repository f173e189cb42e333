"""/api/v1/search"""

from collections.abc import Mapping
from dataclasses import replace

import orjson

from generator.protocol import problems, references
from generator.protocol.documents import Findings, Hit, SearchAnswer
from generator.protocol.problems import Problem
from generator.protocol.references import Reference
from generator.resolver import answers, concordance
from generator.resolver.answers import Answer
from generator.resolver.hits import marked, verse_objects
from generator.resolver.matching import Matcher
from generator.resolver.parameters import clamped_integer
from generator.resolver.query import Index
from generator.resolver.request import Call
from generator.resolver.scripture import PublishedSource
from generator.resolver.search_by_number import by_number
from generator.resolver.search_by_reference import by_reference

_TESTAMENTS = {"ot": "OT", "old": "OT", "nt": "NT", "new": "NT", "dc": "DC"}


def respond(call: Call) -> Answer:
    answer = search(PublishedSource(call.store, call.source), call.query)
    return answers.document(replace(call, source=answer["source"]), orjson.dumps(answer))


def search(source: PublishedSource, parameters: Mapping[str, str]) -> SearchAnswer:
    query, limits = parameters.get("q", ""), source.site["limits"]
    if len(query) > limits["characters"]:
        raise Problem("long_query")
    limit = clamped_integer(parameters.get("limit"), limits["defaultHits"], 1, limits["hits"])
    offset = clamped_integer(parameters.get("offset"), 0, 0, 10**9)
    books, page = _books(source, parameters), slice(offset, offset + limit)
    word_id = concordance.read_id(query.strip(' "“”.,;'))
    numbered = by_number(source, word_id, books, page) if word_id else None
    exact = numbered or by_reference(source, query, books, page)
    found, near = (exact, []) if exact else _by_words(source, query.strip(" "), books, page)
    if word_id and not numbered:
        found["lacking"] = problems.detail(source.site, Problem("lacks_concordance", id=word_id))
    elif not exact and (sought := next(filter(None, map(concordance.read_id, found["unmatched"])), None)):
        found["lacking"] = problems.detail(source.site, Problem("number_among_words", id=sought))
    return {"query": query, "source": source.id, **found, "near": near, "limit": limit, "offset": offset}


def _books(source: PublishedSource, parameters: Mapping[str, str]) -> list[str]:
    """The source's books that are to be searched."""
    books = list(source.outline["books"])
    if "book" in parameters:
        books = [references.parse_book(parameters["book"], source.site, source.outline)]
        source.check(Reference(books[0]))
    if (given := parameters.get("testament")) is None:
        return books
    if not (testament := _TESTAMENTS.get(given.strip(" ").lower())):
        raise Problem("testament", input=given[:40])
    return [book for book in books if source.site["books"][book]["testament"] == testament]


def _by_words(source: PublishedSource, query: str, books: list[str], page: slice) -> tuple[Findings, list[Hit]]:
    """The findings, and the near verses."""
    index = Index(source)
    terms = index.terms(query)
    matcher = Matcher(source, index, terms)
    matches = matcher.matches(_verses_of(source, books), page)
    max_reads = min(source.site["limits"]["chapterReads"], matcher.reads_left)
    shown = [each.verse for each in matches.hits + matches.near]
    verses = iter(verse_objects(source, shown, index.table["packSize"], max_reads))
    findings: Findings = {
        "mode": matches.mode,
        "total": matches.total,
        "hits": [marked(next(verses), each, matcher.found, index.words) for each in matches.hits],
        "words": list(dict.fromkeys(typed for term in terms for typed in term.typed)),
        "unmatched": list(dict.fromkeys(matcher.unknown)),
    }
    return findings, [marked(next(verses), each, matcher.words, index.words) for each in matches.near]


def _verses_of(source: PublishedSource, books: list[str]) -> range:
    """A testament's books are side by side among the leaves."""
    chapters, wanted = source.outline["chapters"], set(books)
    starts = [*(chapter["index"] for chapter in chapters.values()), source.outline["count"]]
    inside = [n for n, ref in enumerate(chapters) if ref.partition(".")[0] in wanted]
    return range(starts[inside[0]], starts[inside[-1] + 1]) if inside else range(0)
