"""The numbering layer: where a publisher says that verses of their edition are in the original numbering."""

import re
from typing import NamedTuple

from generator.model import shifts
from generator.model.canon import BY_ID
from generator.model.layers import Layer, LayerType
from generator.model.schemes import Place, places_of
from generator.model.shifts import Moves

_RUN = re.compile(r"(\w+)\.\d{1,3}\.(\d{1,3})(?:-(\d{1,3}))?", re.ASCII)


class StatedNumber(NamedTuple):
    """`original` is a run of verses, such as ex.20.14-15, or empty if the original lacks the verse.

    A verse has a row for each of its runs.
    """

    verse: int
    original: str = ""


def _fault(row: StatedNumber, _text: str) -> str | None:
    found = _RUN.fullmatch(row.original)
    is_a_run = found and found[1] in BY_ID and int(found[2]) <= int(found[3] or found[2])
    return None if is_a_run or not row.original else f"{row.original[:40]!r} is not a run such as ex.20.14-15"


def _survives_edit(_row: StatedNumber) -> bool:
    return True


NUMBERING = LayerType("numbering", "numbers", StatedNumber, _fault, _survives_edit)


def moves(layer: Layer[StatedNumber] | None) -> Moves:
    pairs = []
    for ref, rows in layer.chapters.items() if layer else ():
        book, chapter = ref.split(".")
        for verse, run in rows:
            own = Place(book, int(chapter), verse)
            pairs += [(own, original) for original in (places_of(run) if run else [shifts.spare(own)])]
    return shifts.moves_of(pairs)
