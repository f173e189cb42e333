"""Says how a quotation differs from one passage. edge/quote-comparison.js is the twin."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from generator.protocol.documents import Difference, Verse
from generator.protocol.patterns import compiled
from generator.resolver.quote_alignment import Aligner, Budget, Run, faithful_runs, follow
from generator.resolver.quote_words import Passage, Quotation, Word, WordReader


@dataclass(frozen=True)
class Match:
    verses: Sequence[Verse]
    """Those that the quotation covers."""
    differences: list[Difference]
    shared_words: int
    percent: int
    """The letters that are right, out of those quoted and half of those dropped."""
    only_drops_negation: bool


class Comparison:
    def __init__(self, reader: WordReader, quotation: Quotation, passage: Passage) -> None:
        self._reader, self._quotation, self._passage = reader, quotation, passage

    def match(self, budget: Budget) -> Match | None:
        """None if the two have no word in common."""
        for runs in faithful_runs(self._quotation, self._passage):
            if not (self._negation_before(runs[0].actual_start) or self._negation_after(runs[-1].actual_stop)):
                return self._match(runs)
        runs = Aligner(self._quotation, self._passage, budget).runs()
        return self._match(runs) if runs else None

    def _match(self, runs: list[Run]) -> Match:
        quoted, passage = self._quotation.words, self._passage
        between = [Run(one.stop, two.start, one.actual_stop, two.actual_start) for one, two in pairwise(runs)]
        gaps = [self._opening(runs[0]), *between, self._closing(runs[-1])]
        faults = [gap for gap in gaps if self._is_fault(gap)]
        wrong = [word for gap in faults for word in quoted[gap.start : gap.stop]]
        dropped = sum(
            _letters(passage.words[gap.actual_start + gap.stop - gap.start : gap.actual_stop]) for gap in faults
        )
        covered = passage.words[gaps[0].actual_start : gaps[-1].actual_stop]
        # However much is left out, what is quoted still counts for most.
        letters = _letters(quoted) + min(dropped, _letters(quoted)) // 2
        return Match(
            passage.verses[covered[0].text : covered[-1].text + 1],
            [self._difference(gap) for gap in faults],
            len(quoted) - len(wrong),
            100 * (_letters(quoted) - _letters(wrong)) // letters,
            not wrong and all(passage.has_negation(gap.actual_start, gap.actual_stop) for gap in faults),
        )

    def _opening(self, first: Run) -> Run:
        """The words before the first run, set against as many of its verse. With none, a negation that was cut off."""
        stop = start = first.actual_start
        count = sum(not word.is_number for word in self._quotation.words[: first.start])
        while stop - start < count and not self._passage.starts_verse(start):
            start -= 1
        return Run(0, first.start, start if count else stop - self._negation_before(stop), stop)

    def _closing(self, last: Run) -> Run:
        start = stop = last.actual_stop
        count, passage = len(self._quotation.words) - last.stop, self._passage
        while stop - start < count and stop < len(passage.words) and not passage.starts_verse(stop):
            stop += 1
        return Run(last.stop, last.stop + count, start, stop if count else start + self._negation_after(start))

    def _negation_before(self, start: int) -> int:
        """How many words back the clause has a negation that the quotation leaves out, or 0."""
        passage, at = self._passage, start
        reach = start if self._quotation.has_ellipsis(0, 0) else self._reader.rules["limits"]["negationBefore"]
        # "Nor sleep" is fair to "neither slumber nor sleep".
        if passage.has_negation(start, start + 1):
            return 0
        while start - at < reach and not self._starts_clause(at):
            at -= 1
            if passage.has_negation(at, at + 1):
                return start - at
        return 0

    def _negation_after(self, stop: int) -> int:
        passage, count = self._passage, len(self._quotation.words)
        has_ellipsis = self._quotation.has_ellipsis(count, count)
        reach = len(passage.words) if has_ellipsis else self._reader.rules["limits"]["negationAfter"]
        for at in range(stop, min(stop + reach, len(passage.words))):
            if self._starts_clause(at) or passage.words[at].form in self._reader.language.get("clauseOpeners", ()):
                break
            if passage.has_negation(at, at + 1):
                return at + 1 - stop
        return 0

    def _starts_clause(self, at: int) -> bool:
        passage = self._passage
        return passage.starts_verse(at) or bool(
            compiled(self._reader.rules["clauseEnd"]).search(passage.words[at].before)
        )

    def _is_fault(self, gap: Run) -> bool:
        if gap.start == gap.stop and self._quotation.has_ellipsis(gap.start, gap.stop):
            return self._passage.has_negation(gap.actual_start, gap.actual_stop)
        return follow(self._quotation.words, gap.start, gap.stop, self._passage, gap.actual_start) != gap.actual_stop

    def _difference(self, gap: Run) -> Difference:
        verses, words = self._passage.verses, self._passage.words
        quoted, actual = self._quotation.words[gap.start : gap.stop], words[gap.actual_start : gap.actual_stop]
        # An added word belongs with the word before it.
        place = gap.actual_start if actual or gap.start == 0 else gap.actual_start - 1
        by_verse = groupby(actual, lambda word: word.text)
        return {
            "kind": "changed" if quoted and actual else "added" if quoted else "dropped",
            "ref": verses[words[place].text]["ref"],
            "quoted": _as_written(self._quotation.text, quoted),
            "actual": " ".join(_as_written(verses[n]["text"], list(own)) for n, own in by_verse),
        }


def _as_written(text: str, words: list[Word]) -> str:
    return text[words[0].start : words[-1].end] if words else ""


def _letters(words: list[Word]) -> int:
    return sum(len(word.form) for word in words)
