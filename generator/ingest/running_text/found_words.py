"""The tagged words that the readers have found, until the text is settled and they can become its layer."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate

from generator.ingest.running_text.word_tags import NO_NUMBER
from generator.model.edition import Edition
from generator.model.naming import counted
from generator.model.words import SEPARATOR, WORDS, Reading, TaggedVerse, TaggedWord, tagged_verse

OUTSIDE_VERSES = "word tags outside the verses"
MAX_ROW = 100_000
"""Characters in the tags of one verse. The csv module, which reads the stored layer, takes no cell much longer."""


class FoundWords:
    def __init__(self, drop: Callable[[str, int], None]) -> None:
        self._drop = drop
        self._chapters: dict[str, list[TaggedVerse]] = {}

    def add(self, chapter: str, verse: int, words: Sequence[TaggedWord], readings: Sequence[Reading] = ()) -> None:
        if unknown := sum(NO_NUMBER in word.strongs for word in words):
            self._drop("word numbers outside Strong's lists", unknown)
            words = [word._replace(strongs=tuple(n for n in word.strongs if n != NO_NUMBER)) for word in words]
        if not any(word.strongs or word.lemma or word.morph for word in words):
            return
        if not all(word.text for word in words):
            self._drop("word tags with no text", sum(not word.text for word in words))
            kept = [0, *accumulate(int(bool(word.text)) for word in words)]
            readings = [reading._replace(start=kept[reading.start], end=kept[reading.end]) for reading in readings]
            if not (words := [word for word in words if word.text]):
                return
        row = tagged_verse(verse, words, readings)
        is_whole = row.words.count(SEPARATOR) == len(words) - 1 and sum(map(len, row[1:])) <= MAX_ROW
        if is_whole and not WORDS.fault(row, ""):
            self._chapters.setdefault(chapter, []).append(row)
        else:
            self._drop(f"word tags in verses with too many, or with a {SEPARATOR} in a word", len(words))

    def rows(self, edition: Edition) -> dict[str, list[TaggedVerse]]:
        """By chapter, for the verses that the edition has."""
        return {
            ref: [row for row in rows if edition.by_ref[ref].text_at(row.verse)]
            for ref, rows in self._chapters.items()
            if ref in edition.by_ref
        }


def report(edition: Edition) -> Iterator[tuple[str, str]]:
    """(label, finding)"""
    if layer := edition.layers.get(WORDS.name):
        rows = [row for listed in layer.chapters.values() for row in listed]
        words = sum(row.words.count(SEPARATOR) + 1 for row in rows)
        readings = sum(row.read_at.count(SEPARATOR) + 1 for row in rows if row.read_at)
        read = f", and {readings:,} readings (qere) beside them" if readings else ""
        yield "words", f"{counted(words, 'tagged words')}, in {counted(len(rows), 'verses')}{read}"
        if layer.attribution:
            yield "credit", layer.attribution
