"""Finds where a quotation may come from, by the search index. edge/quote-places.js is the twin.

A verse is known here by its place among the leaves, and a word by how many words of the edition come before it.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from generator.protocol.spans import Span
from generator.resolver.query import Index, Term
from generator.resolver.quote_words import Quotation
from generator.resolver.ranking import rarity
from generator.resolver.scripture import PublishedSource

MAX_TRIED, MAX_CLUES = 40, 32
"""The words that are sought in the lexicon, and the words of the quotation by which a place is scored."""

SHORT_WORD, ENOUGH_LONG_WORDS = 3, 6
"""Words of so few letters are the commonest and cost the most, so they are read only when longer ones are few."""

SLIP, SLIP_WITH_ELLIPSIS = 8, 120
"""How many words away from its expected place a word may be."""


class Clue(NamedTuple):
    """A word of the quotation, and everywhere that the edition has it."""

    position: int
    places: list[int]


def leaves(source: PublishedSource, span: Span) -> range:
    """Of a span that is known to exist."""

    def up_to(chapter: int, verse: int | None) -> int:
        outline = source.outline["chapters"][f"{span.book}.{chapter}"]
        last = outline["last"] if verse is None else verse
        return outline["index"] + last - sum(n <= last for n in outline.get("missing", ()))

    return range(up_to(span.chapter, (span.first or 1) - 1), up_to(span.last_chapter, span.last))


class Locator:
    def __init__(self, source: PublishedSource, index: Index, quotation: Quotation) -> None:
        self._index, self._quotation, self._limits = index, quotation, source.site["quoting"]["limits"]
        self._slip = SLIP_WITH_ELLIPSIS if quotation.ellipses else SLIP
        self._starts = [0, *accumulate(index.table["lengths"])]

    def count_words(self, verses: range) -> int:
        return self._starts[verses.stop] - self._starts[verses.start]

    def candidates(self, within: Sequence[range], near: int) -> list[range]:
        """Runs of verses, the likeliest first. Of equally likely ones, the nearest to the verse `near` is first."""
        scores = {start: self._score(start) for start in self._possible_starts(within)}
        found: list[range] = []
        taken: list[int] = []
        for start in sorted(scores, key=lambda start: (-scores[start], abs(start - self._starts[near]), start)):
            if len(found) == self._limits["candidates"]:
                break
            if all(abs(start - other) > self._slip for other in taken):
                taken.append(start)
                end = start + len(self._quotation.words)
                found.append(range(self._verse_at(start - self._slip), self._verse_at(end + self._slip) + 1))
        return found

    def is_foreign(self) -> bool:
        """Whether the edition lacks most of the quotation's words, as it would if they were of another language."""
        return 2 * sum(self._known.values()) < len(self._known)

    @cached_property
    def _known(self) -> dict[str, bool]:
        """Whether the edition has each of the longest words. How rare one is cannot be known until it is read."""
        longest = sorted(dict.fromkeys(word.form for word in self._quotation.words), key=lambda form: -len(form))
        return {form: bool(self._index.find(form, exact=True)) for form in longest[:MAX_TRIED]}

    @cached_property
    def _clues(self) -> list[Clue]:
        """Rarest first."""
        words, stride = self._quotation.words, self._index.table["stride"]
        places = {}
        known = [form for form, is_known in self._known.items() if is_known]
        long = [form for form in known if len(form) > SHORT_WORD]
        for form in (long if len(long) >= ENOUGH_LONG_WORDS else known)[: self._limits["lookups"]]:
            slots, _ = self._index.occurrences(Term(True, [form], [form]))
            places[form] = [self._starts[slot // stride] + slot % stride for slot in sorted(slots)]
        clues = [Clue(n, places[word.form]) for n, word in enumerate(words) if places.get(word.form)]
        return sorted(clues, key=lambda clue: len(clue.places))[:MAX_CLUES]

    def _possible_starts(self, within: Sequence[range]) -> list[int]:
        """Where the quotation would start if one of its rarer words were in its place."""
        room = self._limits["probes"] // max(1, len(self._clues))
        starts: list[int] = []
        for position, places in self._clues:
            for verses in within:
                first, stop = (bisect_left(places, self._starts[verse]) for verse in (verses.start, verses.stop))
                starts += [place - position for place in places[first : min(stop, first + room - len(starts))]]
        return list(dict.fromkeys(starts))

    def _score(self, start: int) -> int:
        score = 0
        for position, places in self._clues:
            expected = start + position
            at = bisect_left(places, expected)
            slip = places[at] - expected if at < len(places) else self._slip + 1
            slip = min(slip, expected - places[at - 1]) if at else slip
            if slip <= self._slip:
                score += rarity(len(places), self._starts[-1]) * (4 if slip == 0 else 3 if slip == 1 else 2)
        return score

    def _verse_at(self, word: int) -> int:
        return max(0, min(bisect_right(self._starts, word), len(self._starts) - 1) - 1)
