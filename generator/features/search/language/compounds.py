"""Words that are written as one in some places, and as two or with a hyphen in others."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from generator.features.search.language.words import STOPS, Words

_LISTED = """
for+ever for+evermore ever+more to+day to+morrow to+night any+one any+thing any+more any+where every+one every+thing
every+where some+one some+thing mean+while first+born first+fruits new+born corner+stone corner+stones loving+kindness
long+suffering mid+day noon+day day+time sea+shore sea+side way+side market+place door+post door+posts
threshing+floor wine+press wine+vat bond+servant man+servant maid+servant fig+tree battle+axe
"""
COMPOUNDS = [(first, second) for first, _, second in (each.partition("+") for each in _LISTED.split())]
"""English ones. A resolver tries long parts by itself. These have a short part, or one text often has both forms."""


_HYPHENS = ("-", "\u2010", "\u2011")
_GROUPED_DIGITS = re.compile(r"\b[0-9]{1,3}(?:[,. \u00a0\u202f][0-9]{3})+\b")
_MOST_PARTS = 5


def hyphenated(texts: Sequence[str], cutter: Words, has_digits: bool) -> set[tuple[str, ...]]:
    """The parts of each word that has hyphens, and of each run within it. A number such as 144,000 is one too."""
    printed = {chunk for mark in _HYPHENS for text in texts if mark in text for chunk in text.split() if mark in chunk}
    runs = {tuple(re.findall("[0-9]+", n)) for text in texts if has_digits for n in _GROUPED_DIGITS.findall(text)}
    for chunk in {chunk.strip(STOPS) for chunk in printed}:
        spans = list(cutter.spans(chunk))
        for start in range(len(spans)):
            for stop in range(start + 1, min(start + _MOST_PARTS, len(spans))):
                if chunk[spans[stop - 1][2] : spans[stop][1]] not in _HYPHENS:
                    break
                runs.add(tuple(form for form, _, _ in spans[start : stop + 1]))
    return runs


def has_slot(slots: Sequence[int], slot: int) -> bool:
    return (at := bisect_left(slots, slot)) < len(slots) and slots[at] == slot


def side_by_side(*words: Sequence[int]) -> list[int]:
    """The slots of all the words, wherever they follow one another. Each list rises."""
    rarest = min(range(len(words)), key=lambda n: len(words[n]))
    starts = [slot - rarest for slot in words[rarest]]
    for n, slots in enumerate(words):
        starts = starts if n == rarest else [start for start in starts if has_slot(slots, start + n)]
    found: list[int] = []
    for start in starts:
        if not found or start > found[-1]:
            found += range(start, start + len(words))
    return found
