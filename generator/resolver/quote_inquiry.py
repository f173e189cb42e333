"""Decides where to look for a quotation, and which match is best. edge/quote-inquiry.js is the twin."""

from dataclasses import dataclass, field

from generator.protocol.documents import Verse
from generator.protocol.problems import Problem
from generator.protocol.spans import Span
from generator.resolver.query import Index
from generator.resolver.quote_alignment import Budget
from generator.resolver.quote_comparison import Comparison, Match
from generator.resolver.quote_editions import Chapters
from generator.resolver.quote_places import Locator
from generator.resolver.quote_words import WordReader, language_of
from generator.resolver.scripture import PublishedSource
from generator.scripture.schemes import Place


@dataclass(frozen=True)
class Cited:
    """What `ref` names. `fault` says why the edition has no such passage, and then there are no `leaves`."""

    source: PublishedSource
    spans: list[Span] = field(default_factory=list)
    leaves: list[range] = field(default_factory=list)
    fault: str = ""
    names_edition: bool = False


@dataclass(frozen=True)
class Finding:
    match: Match
    is_cited: bool
    """Whether it is at the cited place, in whichever edition."""


class Inquiry:
    """Looks at the cited place, then in the rest of the edition, then in other editions, until a match is exact."""

    def __init__(self, cited: Cited, text: str) -> None:
        source = cited.source
        self._cited, self._text, self._rules = cited, text, source.site["quoting"]
        self._limits, self._index, self._chapters = self._rules["limits"], Index(source), Chapters(source)
        self._language = language_of(self._index)
        self._reader = WordReader(self._index, self._rules, self._language)
        self._quotation = self._reader.quotation(text)
        if not self._quotation.words:
            raise Problem("empty_quote")
        self._locator = Locator(source, self._index, self._quotation)
        self._budget = Budget(self._limits["words"], self._limits["pairs"])
        self._findings: list[Finding] = []

    def best(self) -> Finding | None:
        cited = self._at_cited_place()
        if not self._is_settled():
            # "Thou shalt kill" is in Exodus 29, but if it cites the commandment, it has dropped a "not".
            if negated := [finding for finding in self._findings if finding.match.only_drops_negation]:
                return negated[0]
            likeliest = self._in_whole_edition()
            self._in_other_editions(_places(cited) or _places_of_span(self._cited), is_cited=True)
            self._in_other_editions(_places(likeliest), is_cited=False)
        if self._is_settled():
            return self._findings[-1]
        # Words that are cited as the KJV must not be corrected towards another translation.
        findings = [each for each in self._findings if self._is_own(each) or not self._cited.names_edition]
        return max(filter(self._is_alike, findings), key=self._merit, default=None)

    def _at_cited_place(self) -> list[Verse]:
        ranges, limits = self._cited.leaves, self._limits
        if not ranges:
            return []
        is_short = sum(map(self._locator.count_words, ranges)) <= limits["citedWords"]
        if is_short and (verses := self._try(ranges, limits["citedChapters"], is_cited=True)):
            return verses
        tried = []
        for found in self._locator.candidates(ranges, ranges[0].start):
            within = [range(max(found.start, each.start), min(found.stop, each.stop)) for each in ranges]
            tried.append(self._try(within, limits["ownChapters"] - limits["citedChapters"], is_cited=True))
        return tried[0] if tried else []

    def _in_whole_edition(self) -> list[Verse]:
        """Returns the verses of the likeliest place."""
        near = self._cited.leaves[0].start if self._cited.leaves else 0
        candidates = self._locator.candidates([range(self._cited.source.outline["count"])], near)
        tried = [self._try([found], self._limits["ownChapters"], is_cited=False) for found in candidates]
        return tried[0] if tried else []

    def _try(self, ranges: list[range], max_chapters: int, *, is_cited: bool) -> list[Verse]:
        verses = [] if self._is_over() else self._chapters.own_verses(ranges, max_chapters)
        self._compare(verses, self._language, is_cited=is_cited)
        return verses

    def _in_other_editions(self, places: list[Place], *, is_cited: bool) -> None:
        if self._is_over():
            return
        foreign = self._locator.is_foreign()
        for language, verses in self._chapters.in_other_editions(places, self._language, foreign=foreign):
            self._compare(verses, language, is_cited=is_cited)
            if self._is_over():
                return

    def _compare(self, verses: list[Verse], language: str, *, is_cited: bool) -> None:
        if not verses:
            return
        reader, quotation = self._reader, self._quotation
        if language != self._language:
            reader = WordReader(self._index, self._rules, language)
            quotation = reader.quotation(self._text)
        passage = reader.passage(verses)
        self._budget.words -= len(passage.words)
        if quotation.words and (match := Comparison(reader, quotation, passage).match(self._budget)):
            self._findings.append(Finding(match, is_cited))

    def _is_settled(self) -> bool:
        return bool(self._findings) and not self._findings[-1].match.differences

    def _is_over(self) -> bool:
        return self._is_settled() or self._budget.words <= 0

    def _is_alike(self, finding: Finding) -> bool:
        match, limits = finding.match, self._limits
        if finding.is_cited or match.shared_words >= limits["manyWords"]:
            return match.percent >= limits["citedPercent"]
        return match.percent >= limits["uncitedPercent"] and match.shared_words >= limits["uncitedWords"]

    def _merit(self, finding: Finding) -> int:
        """Another place or edition must be clearly nearer than the one that was asked for."""
        return finding.match.percent + self._limits["preference"] * (finding.is_cited + self._is_own(finding))

    def _is_own(self, finding: Finding) -> bool:
        return finding.match.verses[0]["source"] == self._cited.source.id


def _places(verses: list[Verse]) -> list[Place]:
    return [Place(verse["book"]["id"], verse["chapter"], verse["verse"]) for verse in verses]


def _places_of_span(cited: Cited) -> list[Place]:
    """Another edition may have verses that this one lacks."""
    span = next(iter(cited.spans), None)
    if not (span and span.first) or span.chapter != span.last_chapter:
        return []
    last = min(span.last or span.first, cited.source.site["limits"]["number"])
    return [Place(span.book, span.chapter, n) for n in range(span.first, last + 1)]
