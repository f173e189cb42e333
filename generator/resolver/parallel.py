"""/api/v1/parallel: the same passage in every edition. It reads the lists of editions, and no other source's files."""

from dataclasses import dataclass

import orjson

from generator.protocol import counterparts
from generator.protocol.documents import Counterpart, Parallel
from generator.protocol.edition_tables import BookNumbering
from generator.protocol.numbering import translate
from generator.protocol.problems import Problem
from generator.resolver import answers, by_reference
from generator.resolver.answers import Answer
from generator.resolver.request import Call
from generator.scripture.schemes import Place


@dataclass(frozen=True)
class _Question:
    book: str
    chapter: int
    is_whole_chapter: bool
    numbering: BookNumbering
    places: dict[str, list[Place]]
    """The passage's numbers in each scheme."""


def respond(call: Call) -> Answer:
    source, reference, book, chapter = by_reference.in_a_chapter(call)
    if "numbering" not in source.outline:
        raise Problem("nothing")
    table = call.store.numbering_table()
    by_book = {book: _numberings(call, book)}
    if not (own := by_book[book].get(source.id)):
        raise OSError(f"the list of editions lacks {source.id}")
    asked, schemes = counterparts.asked_places(book, chapter, reference, own), table["schemes"]
    places = {name: translate(asked, schemes[own["scheme"]], scheme) for name, scheme in schemes.items()}
    # Some schemes have a passage in another book, as the Vulgate has Susanna in Daniel.
    reached = {place.book for translated in places.values() for place in translated}
    by_book |= {other: _numberings(call, other) for other in table["books"] if other != book and other in reached}
    question = _Question(book, chapter, reference.first is None, own, places)
    editions = [_counterpart(question, edition, by_book) for edition in by_book[book]]
    if counterparts.may_be_swapped(asked, table):
        for counterpart in editions:
            if counterpart["ref"] and counterpart["source"] != source.id:
                counterpart["approximate"] = True
    document: Parallel = {"ref": str(reference), "source": source.id, "editions": editions}
    return answers.document(call, orjson.dumps(document))


def _numberings(call: Call, book: str) -> dict[str, BookNumbering | None]:
    return {edition["id"]: edition.get("numbering") for edition in call.store.editions(book)}


def _counterpart(question: _Question, source: str, by_book: dict[str, dict[str, BookNumbering | None]]) -> Counterpart:
    """From the first book that has any of the passage."""
    counterpart: Counterpart = {"source": source, "ref": None, "display": None}
    for book, numberings in by_book.items():
        if not (numbering := numberings.get(source)):
            continue
        places = [place for place in question.places[numbering["scheme"]] if place.book == book]
        if held := counterparts.held(places, numbering):
            ref, display = counterparts.name(held, numbering, as_chapters=question.is_whole_chapter)
            counterpart["ref"], counterpart["display"] = ref, display
        if counterparts.is_approximate(question.chapter, question.numbering, places, numbering):
            counterpart["approximate"] = True
        if held:
            break
    return counterpart
