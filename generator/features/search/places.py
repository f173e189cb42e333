"""Finds where each word of a text is. A word's slot is its verse's number times the stride, plus its position."""

from array import array
from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import count
from string import ascii_lowercase, ascii_uppercase

from generator.features.search.forms import Slots
from generator.features.search.language.words import STOPS, Words

_PLAINER = bytes.maketrans((ascii_uppercase + STOPS).encode(), (ascii_lowercase + " " * len(STOPS)).encode())
"""It changes no word, and halves the number of distinct chunks."""


def places(texts: Sequence[str], cutter: Words, stride: int) -> tuple[Mapping[str, Slots], list[int]]:
    """Each form's slots, and each verse's count of words. Words past the stride have no slot."""
    # An unsigned array appends about twice as quickly as a signed one.
    by_form: dict[str, Slots] = defaultdict(partial(array, "Q"))
    # A chunk is a piece of text between spaces. Each is cut into words only once.
    by_chunk: dict[bytes, list[Slots]] = {}
    lengths, run = [], deque[None](maxlen=0).extend
    for start, text in zip(count(0, stride), texts):
        of_words: list[Slots] = []
        for chunk in text.encode().translate(_PLAINER).split():
            try:
                of_words += by_chunk[chunk]
            except KeyError:
                of_words += by_chunk.setdefault(chunk, [by_form[form] for form in cutter.of_chunk(chunk.decode())])
        run(map(array.append, of_words, range(start, start + stride)))
        lengths.append(len(of_words))
    return by_form, lengths
