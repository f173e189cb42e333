"""The words layer: each tagged word of a verse, with its Strong's numbers, lemma and morphology.

A Bible has some 450,000 such words, so a row is a whole verse, and each of its cells lists one fact about every word.
A build can then pass rows on as they are, and `words_of` makes records only of the verses that are asked for.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from generator.model.layers import LayerType

SEPARATOR = "|"
"""Stands between the items of a cell. Where one item has several values, spaces stand between those."""

_STRONGS = re.compile(r"(?>(?:[HG][1-9][0-9]{0,4}+(?: (?=[HG])|(?![HG]))|\|)*)")
_CUTS = re.compile(r"(?>(?:[1-9][0-9]{0,2}+(?: (?=[1-9])|(?![0-9]))|\|)*)")
_PLACE = re.compile(r"(?P<first>[0-9]{1,6})(?:-(?P<last>[0-9]{1,6})|(?P<unwritten>\+))?")


class TaggedVerse(NamedTuple):
    """A cell has an item for each word, or is empty. The `read` cells have one for each place of `read_at`."""

    verse: int
    words: str = ""
    strongs: str = ""
    lemmas: str = ""
    morphs: str = ""
    pos: str = ""
    cuts: str = ""
    read_at: str = ""
    """`3` for the third word, `3-4` for two words, and `3+` for the gap after the third."""
    read: str = ""
    read_strongs: str = ""
    read_morphs: str = ""


class TaggedWord(NamedTuple):
    text: str
    """As the verse has it. In a translation it may be a phrase."""
    strongs: tuple[str, ...] = ()
    """Such as H430 and G26."""
    lemma: str = ""
    morph: str = ""
    """In the source's own code. Spaces stand between the parsings of a word that has several."""
    pos: str = ""
    """The part of speech, if the source gives it apart from `morph`."""
    cuts: tuple[int, ...] = ()
    """Where each morpheme after the first starts, in code points of `text`."""


class Reading(NamedTuple):
    """What is read (qere) in place of what is written (ketiv). It is not among the verse's words."""

    start: int
    end: int
    """It replaces `words[start:end]`, which is empty for what is read but not written."""
    text: str = ""
    """One word or several. It is empty for what is written but not read."""
    strongs: tuple[str, ...] = ()
    morph: str = ""
    """The code of each of its words, with spaces between them."""


def words_of(row: TaggedVerse) -> list[TaggedWord]:
    columns = _items(row.words, row.strongs, row.lemmas, row.morphs, row.pos, row.cuts)
    return [
        TaggedWord(text, tuple(strongs.split()), lemma, morph, pos, tuple(map(int, cuts.split())))
        for text, strongs, lemma, morph, pos, cuts in columns
    ]


def readings_of(row: TaggedVerse) -> list[Reading]:
    columns = _items(row.read_at, row.read, row.read_strongs, row.read_morphs)
    return [Reading(*_bounds(place), text, tuple(strongs.split()), morph) for place, text, strongs, morph in columns]


def tagged_verse(verse: int, words: Sequence[TaggedWord], readings: Sequence[Reading] = ()) -> TaggedVerse:
    """The reverse of `words_of` and `readings_of`. There must be a word, and no value may hold the separator."""
    texts, strongs, lemmas, morphs, pos, cuts = zip(*words, strict=True)
    return TaggedVerse(
        verse,
        words=_cell(texts),
        strongs=_cell(map(" ".join, strongs)),
        lemmas=_cell(lemmas),
        morphs=_cell(morphs),
        pos=_cell(pos),
        cuts=_cell(" ".join(map(str, each)) for each in cuts) if any(cuts) else "",
        read_at=_cell(map(_place, readings)),
        read=_cell(reading.text for reading in readings),
        read_strongs=_cell(" ".join(reading.strongs) for reading in readings),
        read_morphs=_cell(reading.morph for reading in readings),
    )


def _cell(items: Iterable[str]) -> str:
    cell = SEPARATOR.join(items)
    return cell if cell.strip(SEPARATOR) else ""


def _items(first: str, *others: str) -> Iterable[tuple[str, ...]]:
    items = first.split(SEPARATOR) if first else []
    return zip(items, *(cell.split(SEPARATOR) if cell else [""] * len(items) for cell in others), strict=True)


def _place(reading: Reading) -> str:
    if reading.start == reading.end:
        return f"{reading.start}+"
    return str(reading.end) if reading.start + 1 == reading.end else f"{reading.start + 1}-{reading.end}"


def _bounds(place: str) -> tuple[int, int]:
    """A place that cannot be read has bounds that no verse has."""
    if not (found := _PLACE.fullmatch(place)):
        return -1, -1
    first = int(found["first"])
    return (first, first) if found["unwritten"] else (first - 1, int(found["last"] or first))


def _fault(row: TaggedVerse, _text: str) -> str | None:
    if not row.words or SEPARATOR * 2 in f"{SEPARATOR}{row.words}{SEPARATOR}":
        return f"words must list the verse's words, with one {SEPARATOR} between each two"
    separators = row.words.count(SEPARATOR)
    for name in ("strongs", "lemmas", "morphs", "pos", "cuts"):
        if (cell := getattr(row, name)) and cell.count(SEPARATOR) != separators:
            return f"{name} must be empty, or have an item for each of the {separators + 1} words"
    if not _STRONGS.fullmatch(f"{row.strongs}{SEPARATOR}{row.read_strongs}"):
        return "Strong's numbers must be written as H430 or G26 are, with a space between two of one word"
    if not _CUTS.fullmatch(row.cuts):
        return "cuts must be numbers from 1, with a space between two of one word"
    has_readings = row.read_at or row.read or row.read_strongs or row.read_morphs
    return _reading_fault(row, separators + 1) if has_readings else None


def _reading_fault(row: TaggedVerse, word_count: int) -> str | None:
    try:
        readings = readings_of(row)
    except ValueError:
        return "read, read_strongs and read_morphs must be empty, or have an item for each place of read_at"
    bounds = [0, *(bound for reading in readings for bound in (reading.start, reading.end)), word_count]
    if bounds != sorted(bounds):
        return f"read_at must list places such as 3, 3-4 or 3+, in order, among the {word_count} words"
    return None


WORDS = LayerType("words", "rows", TaggedVerse, _fault, survives_edit=lambda _row: False)
