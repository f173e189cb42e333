"""/api/v1/quote: whether a quotation is scripture, and from the place that it cites. edge/quote.js is the twin."""

from collections.abc import Sequence
from dataclasses import replace

import orjson

from generator.protocol import problems, references, spans
from generator.protocol.documents import QuoteCheck, Verdict, Verse
from generator.protocol.problems import Problem
from generator.protocol.references import Reference
from generator.protocol.spans import Span
from generator.resolver import answers, passages
from generator.resolver.answers import Answer
from generator.resolver.quote_inquiry import Cited, Finding, Inquiry
from generator.resolver.quote_places import leaves
from generator.resolver.request import Call
from generator.resolver.scripture import PublishedSource


def respond(call: Call) -> Answer:
    answer = check(PublishedSource(call.store, call.source), call.query.get("text", ""), call.query.get("ref"))
    return answers.document(replace(call, source=answer["source"]), orjson.dumps(answer))


def check(source: PublishedSource, text: str, ref: str | None = None) -> QuoteCheck:
    """Raises a Problem for a text that is empty or too long, and for a translation that the site lacks."""
    if len(text) > source.site["limits"]["quoteCharacters"]:
        raise Problem("long_quote")
    cited = _read_citation(source, ref) if ref and ref.strip(" ") else Cited(source)
    return _document(cited, Inquiry(cited, text).best())


def _read_citation(asked: PublishedSource, ref: str) -> Cited:
    try:
        citation = passages.read(asked, ref)
    except Problem as problem:
        return _whole_book(asked, ref) or Cited(asked, fault=problems.detail(asked.site, problem))
    citation.need_translation()
    source, names_edition = citation.source, citation.translation is not None
    cited = [_from_start_of_bridge(source, span) for span in citation.spans]
    try:
        for span in cited:
            passages.check(source, span)
    except Problem as problem:
        return Cited(source, cited, fault=problems.detail(asked.site, problem), names_edition=names_edition)
    return Cited(source, cited, [leaves(source, span) for span in cited], names_edition=names_edition)


def _from_start_of_bridge(source: PublishedSource, span: Span) -> Span:
    """Where an edition joins verses 3 and 4, it is right to cite either for any of their words."""
    start = source.bridge_start(f"{span.book}.{span.chapter}", span.first or 0)
    return span._replace(first=start) if start else span


def _whole_book(source: PublishedSource, name: str) -> Cited | None:
    try:
        book = references.parse_book(name, source.site, source.outline)
        source.check(Reference(book))
    except Problem:
        return None
    chapters = [int(ref.partition(".")[2]) for ref in source.outline["chapters"] if ref.startswith(f"{book}.")]
    span = Span(book, chapters[0], chapters[-1])
    return Cited(source, [span], [leaves(source, span)])


def _document(cited: Cited, finding: Finding | None) -> QuoteCheck:
    verses = list(finding.match.verses) if finding else []
    source = verses[0]["source"] if verses else cited.source.id
    names = {verse["book"]["id"]: verse["book"]["name"] for verse in verses}
    found = _spans(verses, cited.source)
    display = "; ".join(f"{names[span.book]} {span.numbers(':')}" for span in found)
    verdict, case = _verdict(cited, finding, source)
    message = cited.source.site["quoting"]["messages"][case].format(display=display, source=source)
    return {
        "verdict": verdict,
        "message": f"{cited.fault} {message}" if cited.fault else message,
        "cited": spans.join(cited.spans) or None,
        "ref": spans.join(found) or None,
        "display": display or None,
        "source": source,
        "verses": verses,
        "differences": finding.match.differences if finding else [],
    }


def _verdict(cited: Cited, finding: Finding | None, source: str) -> tuple[Verdict, str]:
    """The verdict, and the name of its message."""
    if not finding:
        return "not_found", "not_found"
    is_misplaced = bool(cited.spans or cited.fault) and not finding.is_cited
    if finding.match.differences:
        return "altered", "altered_elsewhere" if is_misplaced else "altered"
    if is_misplaced:
        return "elsewhere", "elsewhere"
    return ("exact", "exact") if source == cited.source.id else ("elsewhere", "other_edition")


def _spans(verses: Sequence[Verse], source: PublishedSource) -> list[Span]:
    """Verses that follow one another make one span, across a chapter's end too."""
    found: list[Span] = []
    for verse in verses:
        book, chapter, n = verse["book"]["id"], verse["chapter"], verse["verse"]
        last = found[-1] if found and found[-1].book == book else None
        earlier = source.outline["chapters"].get(f"{book}.{chapter - 1}")
        before = (chapter, n - 1) if n > 1 else (chapter - 1, earlier["last"] if earlier else 0)
        if last and (last.last_chapter, last.last) == before:
            found[-1] = last._replace(last_chapter=chapter, last=n)
        else:
            found.append(Span(book, chapter, chapter, n, n))
    return found
