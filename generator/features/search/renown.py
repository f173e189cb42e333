"""How well known each verse is, so that half-remembered words find the famous one."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from generator.features.search import alignment
from generator.features.search.tables import VerseRun
from generator.model.schemes import Place, places_of
from generator.model.site_layers import DEFAULT_NUMBERING
from generator.protocol import numbering_tables


def ranks() -> Iterator[tuple[Place, int]]:
    for line in Path(__file__).with_name("well-known.tsv").read_text("utf-8").splitlines()[1:]:
        rank, refs = line.split("\t")
        yield from ((place, int(rank)) for ref in refs.split() for place in places_of(ref))


def of_verses(runs: Sequence[VerseRun], count: int) -> str:
    """A digit from 0 to 3 for each of an edition's verses."""
    digits, standard = bytearray(b"0" * count), _by_standard_number()
    for run in runs:
        known = standard[run["standard"] : run["standard"] + run["count"]]
        digits[run["verse"] : run["verse"] + len(known)] = known
    return digits.decode()


@cache
def _by_standard_number() -> bytes:
    scheme = numbering_tables.shifts()[DEFAULT_NUMBERING]
    by_number = {number: rank for place, rank in ranks() for number in alignment.standard_numbers(place, scheme)}
    digits = bytearray(b"0" * (max(by_number) + 1))
    for number, rank in by_number.items():
        digits[number] = ord(str(rank))
    return bytes(digits)
