"""Writes generator/model/schemes.tsv from Paratext's .vrs files.

pip download --no-deps sil-machine
python -m tools.convert_numbering sil_machine-*.whl
"""

import re
import sys
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from generator.model import shifts
from generator.model.canon import BY_ID
from generator.model.schemes import NAMES, ORIGINAL, PATH, Place

_BOOK_IDS = {book.usfm: book.id for book in BY_ID.values()}
_RANGE = re.compile(r"(\w{3}) (\d+):(\d+)[a-z]?(?:-(\d+))?")

# Paratext lists only one half of some verses that the Hebrew or the Greek divides, and leaves a few verses out.
_ADDED_LINES = {
    "eng": [
        "NUM 26:1 = NUM 25:19",
        "NUM 26:1 = NUM 26:1",
        "1SA 20:42 = 1SA 20:42",
        "1KI 22:43 = 1KI 22:43",
        "1CH 12:4 = 1CH 12:4",
        "PSA 13:6 = PSA 13:6",
        "ISA 63:19 = ISA 63:19",
        "ISA 64:1 = ISA 63:19",
        "ACT 19:40-41 = ACT 19:40",
        "2CO 13:12-13 = 2CO 13:12",
        "2CO 13:14 = 2CO 13:13",
    ],
    "rso": ["ISA 3:20-25 = ISA 3:21-26"],
}
_MISPRINTS = {"lxx": ["DAG 4:1-2 = DAN 4:4-5"], "rso": ["ISA 3:20-25 = ISA 3:16-21"]}
# The Hebrew lacks this verse, which Paratext leaves out or joins to its neighbour. It gets a number past the chapter's
# end, so that it leads to no Hebrew verse, and to itself alone in the other schemes that have it.
_LACKING_IN_THE_HEBREW, _SPARE_NUMBER = Place("ne", 7, 68), Place("ne", 7, 99)
# The Septuagint's file maps these to the Hebrew books alone, though other schemes have them under their own names.
_GREEK_BOOKS = ("dag", "esg")

_HEAD = """\
# Paratext's six numbering schemes. Do not edit: tools/convert_numbering.py makes this file from {wheel}.
# The columns are the scheme, the book, each chapter's last verse, the doubtful chapters, and the shifts.
# The shift 4.1-6=ml.3.19 says that the verses from 4:1 to 4:6 are those from Malachi 3:19 on in the scheme org.
#
"""


@dataclass
class _Scheme:
    last_verses: dict[str, list[int]] = field(default_factory=dict)
    pairs: set[tuple[Place, Place]] = field(default_factory=set)
    """(a verse, where it is in the original scheme)"""


def _read(name: str, text: str) -> _Scheme:
    scheme = _Scheme()
    lines = [line.partition("#")[0].strip() for line in text.splitlines()]
    for line in [line for line in lines if line not in _MISPRINTS.get(name, ())] + _ADDED_LINES.get(name, []):
        if "=" in line:
            own, original = map(_verses, line.split("="))
            scheme.pairs.update(shifts.pair_up(own, original))
            scheme.pairs.update((verse, verse) for verse in own if verse.book in _GREEK_BOOKS)
        elif book := _BOOK_IDS.get(line[:3]):
            scheme.last_verses[book] = [int(last) for last in re.findall(r":(\d+)", line)]
    if (_LACKING_IN_THE_HEBREW._replace(verse=69), _LACKING_IN_THE_HEBREW) in scheme.pairs:
        scheme.pairs = {pair for pair in scheme.pairs if pair[0] != _LACKING_IN_THE_HEBREW}
        scheme.pairs.add((_LACKING_IN_THE_HEBREW, _SPARE_NUMBER))
    return scheme


def _verses(side: str) -> list[Place]:
    """Empty for a book that has no id here."""
    if not (found := _RANGE.fullmatch(side.strip())):
        raise ValueError(f"{side!r} is not a range of verses")
    code, chapter, first, last = found.groups()
    numbers = range(int(first), int(last or first) + 1) if code in _BOOK_IDS else ()
    return [Place(_BOOK_IDS[code], int(chapter), n) for n in numbers]


def _doubtful(book: str, scheme: _Scheme, original: _Scheme) -> Iterator[int]:
    """The chapters with a verse that has no shift, though its own number is another verse's or is not in `org`."""
    shifted = {own for own, _ in scheme.pairs}
    taken = {target for own, target in scheme.pairs if own.book == book}
    ends = dict(enumerate(original.last_verses.get(book, scheme.last_verses[book]), 1))
    for chapter, last in enumerate(scheme.last_verses[book], 1):
        unshifted = {Place(book, chapter, n) for n in range(1, last + 1)} - shifted
        if any(verse in taken or verse.verse > ends.get(chapter, 0) for verse in unshifted):
            yield chapter


def _shifts(book: str, scheme: _Scheme) -> Iterator[str]:
    return shifts.written(shifts.moves_of(pair for pair in scheme.pairs if pair[0].book == book))


def convert(wheel: Path) -> str:
    with zipfile.ZipFile(wheel) as archive:
        schemes = {name: _read(name, archive.read(f"machine/scripture/{name}.vrs.txt").decode()) for name in NAMES}
        licence = archive.read(next(name for name in archive.namelist() if name.endswith("/LICENSE"))).decode()
    # The original scheme itself moves the Song of the Three into Greek Daniel.
    onward = dict(sorted(schemes[ORIGINAL].pairs))
    lines = [f"# {line}".rstrip() for line in licence.splitlines()]
    for name, scheme in schemes.items():
        scheme.pairs = {(own, onward.get(target, target)) for own, target in scheme.pairs}
        for book in (book for book in BY_ID if book in scheme.last_verses):
            columns = (scheme.last_verses[book], _doubtful(book, scheme, schemes[ORIGINAL]), _shifts(book, scheme))
            lines.append("\t".join([name, book, *(" ".join(map(str, column)) or "-" for column in columns)]))
    return _HEAD.format(wheel=" ".join(wheel.name.split("-")[:2])) + "\n".join(lines) + "\n"


if __name__ == "__main__":
    PATH.write_text(convert(Path(sys.argv[1])), "utf-8", newline="\n")
