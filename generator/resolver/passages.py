"""/api/v1/passages and quartet spans: verses from more than one chapter. edge/passages.js is the twin."""

from dataclasses import dataclass, replace

import orjson

from generator.protocol import addresses, passage_lists, spans, translations
from generator.protocol.documents import CitedPassage, Passages, QuartetSpan, SpanEnd, Verse
from generator.protocol.patterns import compiled
from generator.protocol.problems import Problem
from generator.protocol.references import Reference
from generator.protocol.spans import Span
from generator.protocol.tables import SourceTable
from generator.protocol.translations import Translation
from generator.resolver import answers, renumbering
from generator.resolver.answers import Answer
from generator.resolver.request import Call
from generator.resolver.scripture import PublishedSource
from generator.scripture import merkle


@dataclass(frozen=True)
class Citation:
    """`source` is the translation that was named if the site has it, and otherwise the one that was asked."""

    source: PublishedSource
    spans: list[Span]
    translation: Translation | None

    def need_translation(self) -> None:
        if self.translation and not self.translation.source:
            raise Problem("no_translation", name=self.translation.name, suggestion=spans.join(self.spans))


def respond(call: Call) -> Answer:
    given = call.parts["given"]
    citation = read(PublishedSource(call.store, call.source), given)
    citation.need_translation()
    if compiled(call.site["grammar"]["passages"]["unclear"]).search(given):
        raise Problem("unclear", input=given, suggestion=spans.join(citation.spans))
    body = orjson.dumps(document(citation.source, citation.spans))
    # Which edition a name picks may change as the site gains editions.
    return answers.document(replace(call, source=citation.source.id), body, lasting=not citation.translation)


def read(asked: PublishedSource, given: str) -> Citation:
    if len(given) > asked.site["limits"]["characters"]:
        raise Problem("too_long")
    text, translation = translations.split(given, asked.site, asked.id)
    source = PublishedSource(asked.store, translation.source) if translation and translation.source else asked
    # People write in the language of the edition that they are reading, whichever they name.
    outline: SourceTable = {**asked.outline, "books": source.outline["books"], "chapters": source.outline["chapters"]}
    return Citation(source, passage_lists.parse(text, asked.site, outline), translation)


def document(source: PublishedSource, cited: list[Span]) -> Passages:
    passages = cut(source, cited, source.site["limits"]["passageVerses"])
    return {
        "ref": spans.join(cited),
        "display": "; ".join(passage["display"] for passage in passages),
        "source": source.id,
        "count": sum(len(passage["verses"]) for passage in passages),
        "passages": passages,
    }


def quartet_span(source: PublishedSource, span: Span) -> QuartetSpan:
    (passage,) = cut(source, [span], source.site["limits"]["spanVerses"])
    verses = passage["verses"]
    book = verses[0]["book"]

    def end(chapter: int, verse: int | None) -> SpanEnd:
        assert verse is not None
        return {"chapter": chapter, "verse": verse, "address": addresses.quartet(book["ordinal"], chapter, verse)}

    start = end(span.chapter, span.first)
    closing = "" if span.chapter == span.last_chapter else f"{span.last_chapter}."
    return {
        "address": f"{start['address']}-{closing}{span.last}",
        "scope": "span",
        "display": passage["display"],
        "book": book,
        "start": start,
        "end": end(span.last_chapter, span.last),
        "count": len(verses),
        "merkleRoot": merkle.root([bytes.fromhex(verse["sha256"]) for verse in verses]),
        "source": source.id,
        "verses": [{**verse, "address": verse["quartet"]} for verse in verses],
    }


def cut(source: PublishedSource, cited: list[Span], max_verses: int) -> list[CitedPassage]:
    """The limits are checked against the outline, before any chapter is read."""
    for span in cited:
        check(source, span)
    parts = [by_chapter(source, span) for span in cited]
    refs = dict.fromkeys(part.ref for each in parts for part in each if part.verses)
    max_chapters = source.site["limits"]["passageChapters"]
    if len(refs) > max_chapters or sum(len(part.verses) for each in parts for part in each) > max_verses:
        raise Problem("too_large", verses=max_verses, chapters=max_chapters)
    chapters = {ref: source.chapter(ref)["verses"] for ref in refs}
    return [_passage(source, span, each, chapters) for span, each in zip(cited, parts, strict=True)]


@dataclass(frozen=True)
class Part:
    """What a span covers of one chapter: the numbers that the source has, and those that it skips."""

    ref: str
    chapter: int
    verses: list[int]
    missing: list[int]


def by_chapter(source: PublishedSource, span: Span) -> list[Part]:
    parts = []
    for n in range(span.chapter, span.last_chapter + 1):
        outline = source.outline["chapters"].get(ref := f"{span.book}.{n}")
        first = span.first if span.first and n == span.chapter else 1
        last = span.last if span.last and n == span.last_chapter else outline["last"] if outline else 0
        numbers, skipped = range(first, last + 1), outline.get("missing", []) if outline else []
        parts.append(Part(ref, n, [v for v in numbers if v not in skipped], [v for v in numbers if v in skipped]))
    return parts


def check(source: PublishedSource, span: Span) -> None:
    """A span across chapters may start or end at a number that the source skips, as a range may."""
    if span.chapter == span.last_chapter:
        renumbering.check(source, spans.ends(span)[0])
        return
    for end in spans.ends(span):
        source.check(Reference(end.book, end.chapter))
        try:
            source.check(end)
        except Problem as problem:
            if problem.case in renumbering.OUT_OF_RANGE:
                raise
    if not any(part.verses for part in by_chapter(source, span)):
        raise Problem("skipped", source=source.id, ref=str(span))


def _passage(source: PublishedSource, span: Span, parts: list[Part], chapters: dict[str, list[Verse]]) -> CitedPassage:
    passage: CitedPassage = {
        "ref": str(span),
        "display": f"{source.outline['books'][span.book]['name']} {span.numbers(':')}",
        "verses": [
            verse
            for part in parts
            if part.verses
            for verse in chapters[part.ref]
            if part.verses[0] <= verse["verse"] <= part.verses[-1]
        ],
    }
    # Across chapters a number alone would not say which verse is meant.
    missing: list[int | str] = []
    for part in parts:
        skipped = [f"{part.ref}.{n}" for n in part.missing] if part.ref in source.outline["chapters"] else [part.ref]
        missing += part.missing if len(parts) == 1 else skipped
    if missing:
        passage["missing"] = missing
    return passage
