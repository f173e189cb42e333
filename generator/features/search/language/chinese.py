"""Folds traditional characters and regional variants to simplified ones, by OpenCC's tables."""

from collections.abc import Set

from opencc import OpenCC

_COMMON_CHARACTERS = range(0x3400, 0xA000)
_NOT_IN_OPENCC = str.maketrans("麽衞敎吿淸靑", "么卫教告清青")


def letter_folds(present: Set[str]) -> dict[str, str]:
    """For each way of writing a character that the text has, the simplified character."""
    characters = sorted({*map(chr, _COMMON_CHARACTERS), *(each for each in present if ord(each) >= 0x20000)})
    # One a line, so that no character is converted as part of a word.
    lines = "\n".join(characters).translate(_NOT_IN_OPENCC)
    for conversion in ("tw2t", "hk2t", "t2s", "t2s"):
        lines = OpenCC(conversion).convert(lines)
    folds = dict(zip(characters, lines.split("\n"), strict=True))
    wanted = {folds[each] for each in present if each in folds}
    return {each: simple for each, simple in folds.items() if simple != each and simple in wanted}
