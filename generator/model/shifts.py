"""Where a book's verses are in the original numbering, and the short form in which that is written.

The shift 4.1-6=ml.3.19 says that the verses from 4:1 to 4:6 are those from Malachi 3:19 on. In 9.2=js.8.30-35 one verse
holds several, and 38.18-20= says that the original has none of them.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from generator.model.schemes import Place

Moves = dict[Place, list[Place]]
"""The originals of each verse that is shifted. Any other verse keeps its number."""

_SPARE = 300
_SHIFT = re.compile(r"(\d+)\.(\d+)(?:-(\d+))?=(?:(\w+)\.(\d+)\.(\d+)(?:-(\d+))?)?")


def spare(verse: Place) -> Place:
    """For a verse that the original lacks: a number past any chapter's end, which leads only to the same addition."""
    return verse._replace(verse=verse.verse + _SPARE)


def pair_up(own: Sequence[Place], original: Sequence[Place]) -> list[tuple[Place, Place]]:
    """Of unequal sides, a title that only the longer has goes with the first verse, and other extras with the last."""
    if not own or not original:
        return []
    if len(own) > len(original) and own[0].verse == 0 < original[0].verse:
        original = [original[0], *original]
    count = max(len(own), len(original))
    return [(own[min(n, len(own) - 1)], original[min(n, len(original) - 1)]) for n in range(count)]


def moves_of(pairs: Iterable[tuple[Place, Place]]) -> Moves:
    moves: Moves = {}
    for own, original in sorted(set(pairs)):
        moves.setdefault(own, []).append(original)
    return moves


def read(book: str, shifts: Iterable[str]) -> Moves:
    return moves_of(pair for shift in shifts for pair in _pairs(book, shift))


def _pairs(book: str, shift: str) -> list[tuple[Place, Place]]:
    if not (found := _SHIFT.fullmatch(shift)):
        raise ValueError(f"{shift!r} is not a shift")
    chapter, first, last, to_book, to_chapter, to_first, to_last = found.groups()
    own = [Place(book, int(chapter), n) for n in range(int(first), int(last or first) + 1)]
    if not to_book:
        return [(verse, spare(verse)) for verse in own]
    end = int(to_last) + 1 if to_last else int(to_first) + len(own)
    return pair_up(own, [Place(to_book, int(to_chapter), n) for n in range(int(to_first), end)])


def written(moves: Mapping[Place, Sequence[Place]]) -> Iterator[str]:
    """Each has both ends of its own verses, and the first of as many originals."""
    runs: list[list[tuple[Place, Place]]] = []
    open_runs: dict[tuple[Place, Place], list[tuple[Place, Place]]] = {}
    for own, original in sorted((verse, each) for verse in moves for each in moves[verse]):
        run = open_runs.pop((own._replace(verse=own.verse - 1), original._replace(verse=original.verse - 1)), [])
        if not run:
            runs.append(run)
        run.append((own, original))
        open_runs[own, original] = run
    for run in runs:
        (first, original), (last, _) = run[0], run[-1]
        yield f"{first.chapter}.{first.verse}-{last.verse}={original.book}.{original.chapter}.{original.verse}"
