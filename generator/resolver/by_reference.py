"""The routes that take a reference, a book's name or a quartet."""

from typing import NamedTuple

import orjson

from generator.protocol import passage_lists, references
from generator.protocol.problems import Problem
from generator.protocol.references import Reference
from generator.resolver import answers, passages, renumbering
from generator.resolver.answers import Answer
from generator.resolver.request import Call
from generator.resolver.scripture import PublishedSource


def verses(call: Call) -> Answer:
    source, reference = checked(call)
    return _answer(call, reference, source.verses(reference))


def chapters(call: Call) -> Answer:
    source, reference = checked(call)
    return _answer(call, reference, source.addressed(Reference(reference.book, reference.chapter)))


def proofs(call: Call) -> Answer:
    source, reference = checked(call)
    return _answer(call, reference, source.proof(reference))


def books(call: Call) -> Answer:
    source = PublishedSource(call.store, call.source)
    reference = Reference(references.parse_book(call.parts["given"], call.site, source.outline))
    source.check(reference)
    return _answer(call, reference, source.addressed(reference))


def resolve(call: Call) -> Answer:
    source = PublishedSource(call.store, call.source)
    if span := passage_lists.parse_quartet_span(call.parts["given"], call.site):
        return answers.document(call, orjson.dumps(passages.quartet_span(source, span)), lasting=True)
    reference = references.parse_quartet(call.parts["given"], call.site)
    renumbering.check(source, reference)
    return _answer(call, reference, source.addressed(reference))


def checked(call: Call) -> tuple[PublishedSource, Reference]:
    source = PublishedSource(call.store, call.source)
    given = call.parts["given"]
    try:
        reference = references.parse(given, call.site, source.outline)
    except Problem as problem:
        if problem.case == "unreadable" and _is_for_passages(source, given):
            raise Problem("several", input=given) from None
        raise
    renumbering.check(source, reference)
    return source, reference


class InChapter(NamedTuple):
    source: PublishedSource
    reference: Reference
    book: str
    chapter: int


def in_a_chapter(call: Call) -> InChapter:
    """As `checked`, for a route that takes a verse, a range or a chapter, and no whole book."""
    try:
        source, reference = checked(call)
    except Problem as problem:
        # These send the caller to /api/v1/passages/, which has only the text.
        if problem.case in ("chapters", "list", "several"):
            raise Problem("one_at_a_time", **problem.values) from None
        raise
    if reference.book is None or reference.chapter is None:
        raise Problem("no_chapter", input=call.parts["given"])
    return InChapter(source, reference, reference.book, reference.chapter)


def _is_for_passages(source: PublishedSource, given: str) -> bool:
    try:
        passages.read(source, given)
    except Problem:
        return False
    return True


def _answer(call: Call, reference: Reference, body: bytes) -> Answer:
    """A reference with no book is the corpus index, which changes with the site."""
    return answers.document(call, body, lasting=reference.book is not None)
