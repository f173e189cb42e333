"""Finds where each word of a text is. A word's slot is its verse's number times the stride, plus its position."""

from array import array
from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import chain, count

from generator.features.search.forms import Slots
from generator.features.search.language.words import Words


class _Chunks(dict[str, list[Slots]]):
    """For each piece of text between spaces, where each of its words' slots are kept."""

    def __init__(self, cutter: Words) -> None:
        self.cutter = cutter
        # An unsigned array appends about twice as quickly as a signed one.
        self.places: dict[str, Slots] = defaultdict(partial(array, "Q"))

    def __missing__(self, chunk: str) -> list[Slots]:
        self[chunk] = found = [self.places[form] for form in self.cutter.of_chunk(chunk)]
        return found


def places(texts: Sequence[str], cutter: Words, stride: int) -> tuple[Mapping[str, Slots], list[int]]:
    """Each form's slots, and each verse's count of words. Words past the stride have no slot."""
    chunks, lengths, run = _Chunks(cutter), [], deque[None](maxlen=0).extend
    for start, text in zip(count(0, stride), texts):
        # No Python statement runs for each word, and no slot stays an object: a Bible has 800,000.
        lists = [*chain.from_iterable(map(chunks.__getitem__, text.split(" ")))]
        run(map(array.append, lists, range(start, start + stride)))
        lengths.append(len(lists))
    return chunks.places, lengths
