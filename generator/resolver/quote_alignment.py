"""Lines a quotation's words up with a passage's. edge/quote-alignment.js is the twin."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from generator.resolver.quote_words import Passage, Quotation, Word

WORTH_OF_A_WORD = 6
"""A run beyond the outermost ones is taken if it is out of step by fewer words than this for each word that it has."""


class Run(NamedTuple):
    """The quotation's words from `start` to `stop` go with the passage's from `actual_start` to `actual_stop`."""

    start: int
    stop: int
    actual_start: int
    actual_stop: int


@dataclass
class Budget:
    """What is left of one request's work."""

    words: int
    pairs: int


def follow(quoted: list[Word], start: int, stop: int, passage: Passage, at: int) -> int | None:
    """Where some quoted words end in the passage if they start at `at`, or None if they differ from it."""
    actual, n = passage.words, start
    while n < stop:
        if at == len(actual):
            return None
        word, verse = quoted[n], passage.verses[actual[at].text]
        if word.matches(actual[at]):
            n, at = n + 1, at + 1
        elif word.form in (str(verse["verse"]), str(verse["chapter"])) and (n == 0 or passage.starts_verse(at)):
            n += 1
        elif n + 1 < stop and _is_compound(actual[at], word, quoted[n + 1]):
            n, at = n + 2, at + 1
        elif at + 1 < len(actual) and _is_compound(word, actual[at], actual[at + 1]):
            n, at = n + 1, at + 2
        else:
            return None
    return at


def _is_compound(whole: Word, first: Word, second: Word) -> bool:
    """As "forever" is of "for ever". A single letter needs a hyphen, as "a way" is not "away"."""
    is_odd = whole.is_odd or first.is_odd or second.is_odd
    if whole.spelling != first.spelling + second.spelling and not (
        is_odd and whole.outline == first.outline + second.outline
    ):
        return False
    return second.before == "-" or (second.before == " " and min(len(first.form), len(second.form)) > 1)


def faithful_runs(quotation: Quotation, passage: Passage) -> Iterator[list[Run]]:
    """Each way to place the pieces between the ellipses, in order and with no negation between them."""
    quoted = quotation.words
    by_letter = defaultdict(list)
    for at, word in enumerate(passage.words):
        by_letter[word.outline[:1]].append(at)
    numbered = [at for at, word in enumerate(passage.words) if word.is_number or passage.starts_verse(at)]
    chains: list[list[Run]] = []
    for start, stop in pairwise(sorted({0, *quotation.ellipses, len(quoted)})):
        earlier, chains, n = chains, [], 0
        after_number = numbered if start else range(len(passage.words))
        for at in after_number if quoted[start].is_number else by_letter[quoted[start].outline[:1]]:
            # The nearest earlier piece leaves the least out.
            while n < len(earlier) and earlier[n][-1].actual_stop <= at:
                n += 1
            chain = earlier[n - 1] if n else []
            if start and (not chain or passage.has_negation(chain[-1].actual_stop, at)):
                continue
            if (end := follow(quoted, start, stop, passage, at)) is not None:
                chains.append([*chain, Run(start, stop, at, end)])
    whole = (chain for chain in chains if chain[-1].actual_stop > chain[0].actual_start)
    yield from sorted(whole, key=lambda chain: chain[-1].actual_stop - chain[0].actual_start)


class Aligner:
    """Finds the runs of words that an altered quotation shares with a passage: the best first, then those beside it."""

    def __init__(self, quotation: Quotation, passage: Passage, budget: Budget) -> None:
        self._quotation, self._actual, self._budget = quotation, passage.words, budget
        self._places = defaultdict(list)
        for at, word in enumerate(passage.words):
            self._places[word.outline].append(at)

    def runs(self) -> list[Run]:
        everything = Run(0, len(self._quotation.words), 0, len(self._actual))
        if not (anchor := self._anchor(everything)):
            return []
        found, gaps = [anchor], _around(anchor, everything)
        while gaps:
            if run := self._best_in(gap := gaps.pop()):
                found.append(run)
                gaps += _around(run, gap)
        return sorted(found)

    def _anchor(self, everything: Run) -> Run | None:
        """The longest of the runs that are in step with the most others."""
        runs = self._shared(everything)
        support: dict[int, int] = defaultdict(int)
        for run in runs:
            support[run.actual_start - run.start] += (run.stop - run.start) ** 2
        return max(runs, key=lambda run: (support[run.actual_start - run.start], run.stop - run.start), default=None)

    def _best_in(self, gap: Run) -> Run | None:
        is_first, is_last = gap.start == 0, gap.stop == len(self._quotation.words)
        best, most = None, 0
        for run in self._shared(gap):
            before = self._slip(gap.start, run.start, run.actual_start - gap.actual_start)
            after = self._slip(run.stop, gap.stop, gap.actual_stop - run.actual_stop)
            slip = after if is_first else before if is_last else min(before, after, WORTH_OF_A_WORD - 1)
            if (worth := WORTH_OF_A_WORD * (run.stop - run.start) - slip) > most:
                best, most = run, worth
        return best

    def _slip(self, start: int, stop: int, actual_count: int) -> int:
        """How far out of step a run is with its neighbour, given the words between them."""
        slip = abs(actual_count - (stop - start))
        return min(slip, WORTH_OF_A_WORD - 1) if self._quotation.has_ellipsis(start, stop) else slip

    def _shared(self, gap: Run) -> list[Run]:
        """Every run within the gap that cannot be made longer, as far as the budget goes."""
        quoted, actual, runs = self._quotation.words, self._actual, []
        for n in range(gap.start, gap.stop):
            places = self._places.get(quoted[n].outline, [])
            within = places[bisect_left(places, gap.actual_start) : bisect_left(places, gap.actual_stop)]
            self._budget.pairs -= 1 + len(within)
            if self._budget.pairs < 0:
                break
            for at in within:
                if n > gap.start and at > gap.actual_start and quoted[n - 1].matches(actual[at - 1]):
                    continue
                size, room = 0, min(gap.stop - n, gap.actual_stop - at)
                while size < room and quoted[n + size].matches(actual[at + size]):
                    size += 1
                if size:
                    runs.append(Run(n, n + size, at, at + size))
        return runs


def _around(run: Run, gap: Run) -> list[Run]:
    return [
        Run(gap.start, run.start, gap.actual_start, run.actual_start),
        Run(run.stop, gap.stop, run.actual_stop, gap.actual_stop),
    ]
