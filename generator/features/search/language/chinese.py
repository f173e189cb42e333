"""Folds traditional characters and regional variants to simplified ones."""

from collections.abc import Set
from pathlib import Path

FOLDS = Path(__file__).with_name("chinese-folds.txt")
_FIRST_RARE = "\U00020000"


def letter_folds(present: Set[str]) -> dict[str, str]:
    """For each way of writing a character that the text has, the simplified one. A rare way must be there."""
    pairs = (pair for line in FOLDS.read_text("utf-8").splitlines() if line[0] != "#" for pair in line.split())
    folds = {pair[0]: pair[1:] for pair in pairs if pair[0] < _FIRST_RARE or pair[0] in present}
    wanted = {folds.get(each, each) for each in present}
    return {each: simple for each, simple in folds.items() if simple in wanted}
