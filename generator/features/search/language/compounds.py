"""English words that some editions write as one and others as two.

A resolver tries long parts by itself. These are listed because a part is short, or because one text often has both.
"""

from bisect import bisect_left
from collections.abc import Sequence

_LISTED = """
for+ever for+evermore ever+more to+day to+morrow to+night any+one any+thing any+more any+where every+one every+thing
every+where some+one some+thing mean+while first+born first+fruits new+born corner+stone corner+stones loving+kindness
long+suffering mid+day noon+day day+time sea+shore sea+side way+side market+place door+post door+posts
threshing+floor wine+press wine+vat bond+servant man+servant maid+servant fig+tree battle+axe
"""
COMPOUNDS = [(first, second) for first, _, second in (each.partition("+") for each in _LISTED.split())]


def side_by_side(first: Sequence[int], second: Sequence[int]) -> list[int]:
    """The slots of both words, wherever one follows the other. Both lists rise."""
    few, many, step = (first, second, 1) if len(first) < len(second) else (second, first, -1)
    starts = [
        min(slot, slot + step)
        for slot in few
        if (at := bisect_left(many, slot + step)) < len(many) and many[at] == slot + step
    ]
    return [slot for start in starts for slot in (start, start + 1)]
