"""A verse is one block of a page, unless a heading stands inside it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from generator.model.markup import INNER_HEADING, Mark

Block = tuple[int, int, str, Sequence[Mark]]
"""A verse's number, the block's place in it, the block's text, and its marks, whose places count from its start."""


def blocks(verse: int, text: str, marks: Sequence[Mark]) -> Iterator[Block]:
    cuts = sorted({mark.start for mark in marks if mark.kind == INNER_HEADING})
    if not cuts:
        yield verse, 0, text, marks
        return
    # The last block also has the marks that follow the verse's last character.
    for start, end in pairwise([0, *cuts, len(text) + 1]):
        inside = [mark for mark in marks if mark.start < end and (mark.end or mark.start + 1) > start]
        yield verse, start, text[start:end], [_within(mark, start, end) for mark in inside]


def _within(mark: Mark, start: int, end: int) -> Mark:
    if mark.start < start:  # A part's letter is shown only where the part starts.
        mark = mark._replace(start=start, text="")
    return mark._replace(start=mark.start - start, end=mark.end and min(mark.end, end) - start)
