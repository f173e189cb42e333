"""Finds the verses that show where a passage starts and ends. `proveSpan` in templates/client/proving.js is the twin.

The table of a source's chapters is the site's word, so it could hide a verse by calling it skipped, or by ending its
chapter early. Where a passage's end rests on that table, the verse beyond it must be proved to be its neighbour.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from generator.client.errors import Error
from generator.protocol.documents import Verse
from generator.protocol.spans import Span
from generator.resolver.scripture import PublishedSource


@dataclass(frozen=True)
class Bounded:
    """A passage with its neighbours. Where the site offers none, the passage must open or close the whole source."""

    verses: list[Verse]
    opens_source: bool
    closes_source: bool


def bounded(source: PublishedSource, span: Span, verses: Sequence[Verse], *, with_previous: bool = False) -> Bounded:
    start, end = (span.chapter, span.first or 1), _end(source, span)
    is_start_clear, is_end_clear = _numbers(verses[0]) == start and not with_previous, _numbers(verses[-1]) == end
    before = [] if is_start_clear else _neighbour(source, verses[0], -1)
    after = [] if is_end_clear else _neighbour(source, verses[-1], 1)
    if any(verse["book"]["id"] == span.book and start <= _numbers(verse) <= end for verse in before + after):
        raise incomplete(span)
    return Bounded([*before, *verses, *after], not (is_start_clear or before), not (is_end_clear or after))


def incomplete(span: Span) -> Error:
    return Error("proof_failed", f"The site left out a verse at the start or the end of {span}.")


def _end(source: PublishedSource, span: Span) -> tuple[float, float]:
    """The last chapter and verse that the span could hold. A number that may have come from the table is no end."""
    if span.last is None:
        is_books_end = span.last_chapter == source.outline["books"][span.book]["lastChapter"]
        return math.inf if is_books_end else span.last_chapter, math.inf
    is_chapters_end = span.last == source.outline["chapters"][f"{span.book}.{span.last_chapter}"]["last"]
    return span.last_chapter, math.inf if is_chapters_end else span.last


def _numbers(verse: Verse) -> tuple[int, int]:
    return verse["chapter"], verse["verse"]


def _neighbour(source: PublishedSource, verse: Verse, step: int) -> list[Verse]:
    """The verse that the site has just before (-1) or after (1) this one, if it has any."""
    chapter = verse["ref"].rpartition(".")[0]
    verses = source.chapter(chapter)["verses"]
    at = [each["ref"] for each in verses].index(verse["ref"]) + step
    if 0 <= at < len(verses):
        return [verses[at]]
    chapters = list(source.outline["chapters"])
    at = chapters.index(chapter) + step
    if 0 <= at < len(chapters):
        return [source.chapter(chapters[at])["verses"][0 if step > 0 else -1]]
    return []
