"""How an index stores a word's slots: as the gaps between them, in one string such as "5,131,9".

A file has many words, and a resolver passes over a string far more quickly than it parses a list.
"""

from collections.abc import Sequence
from operator import sub

import orjson


def to_gaps(slots: Sequence[int]) -> str:
    """The slots must be rising."""
    listed = [0, *slots]
    return orjson.dumps([*map(sub, listed[1:], listed)])[1:-1].decode()
