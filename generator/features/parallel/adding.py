"""`harness layer add numbering`: reads Paratext's custom.vrs, or a table of this edition's and English references."""

import re
from collections.abc import Sequence
from pathlib import Path

from generator.errors import InputError
from generator.ingest import inputs, sheet_rows, stated_numbering
from generator.ingest.stated_numbering import Statements
from generator.ingest.table_passages import BookNames, PassageReader, each_in_full
from generator.model import shifts
from generator.model.canon import BY_ID
from generator.model.edition import Edition
from generator.model.schemes import Place, places_of
from generator.model.site_layers import DEFAULT_NUMBERING, Findings
from generator.model.stated_numbers import StatedNumber
from generator.progress import Progress
from generator.protocol import numbering_tables
from generator.protocol.numbering import to_original

_MAX_VERSES = 3000
_NONE = re.compile(r"[-–—]+|none|absent|n/?a", re.IGNORECASE)
_VRS_LINE = re.compile(rb"^\w{3} \d+:\d+\S* *= *\w{3} \d", re.MULTILINE)
_LAYOUT = sheet_rows.Layout(
    {
        "ref": "(our|own|this|local)?(edition)?(ref(erence)?|verses?|passage)?(?<=.)",
        "english": "(eng(lish)?|kjv|standard)(ref(erence)?|verses?|passage)?",
    },
    2,
    lambda cells: bool(re.search(r"\d\s*[:.]\s*\d", cells[0])),
    "Job 39:4-33, Job 39:1-30",
)


def read(
    given: Sequence[str], encoding: str, _corpus: Path, edition: Edition
) -> tuple[dict[str, list[StatedNumber]], Findings]:
    found = Statements(edition)
    files = [
        file for file in inputs.gather(given, Progress(), []) if file.named or stated_numbering.is_a_projects(file)
    ]
    for file in files:
        if file.path.suffix.lower() == ".vrs" or _VRS_LINE.search(file.content):
            stated_numbering.read_vrs(file, found)
        else:
            _read_table(file, encoding, found)
    if not found.pairs:
        raise InputError(
            f"{given[0]} places no verse of this edition. Give a custom.vrs with lines such as EXO 20:13 = EXO 20:14, "
            "or a table with the columns ref and english. Nothing was changed."
        )
    return found.rows(), found.findings(", ".join(file.name for file in files))


def _read_table(file: inputs.File, encoding: str, found: Statements) -> None:
    names, english_scheme = BookNames(found.edition), numbering_tables.shifts()[DEFAULT_NUMBERING]
    ours = PassageReader.of_edition(found.edition, _MAX_VERSES)
    theirs = PassageReader(DEFAULT_NUMBERING, _MAX_VERSES, names, advice="")
    for row in sheet_rows.read(file.name, file.text(encoding), _LAYOUT).rows:
        with sheet_rows.at(row.place):
            if not (row.cell("ref") and row.cell("english")):
                raise ValueError("give this edition's verses, and then the English ones or the word none")
            own = _verses(row.cell("ref"), ours)
            if _NONE.fullmatch(row.cell("english")):
                found.add((verse, shifts.spare(verse)) for verse in own)
                continue
            english = _verses(row.cell("english"), theirs)
            if len(own) != len(english) and 1 not in (len(own), len(english)):
                raise ValueError(f"it pairs {len(own)} verses with {len(english)}. Give as many on each side, or one")
            pairs = shifts.pair_up(own, english)
            found.add((verse, original) for verse, each in pairs for original in to_original(each, english_scheme))


def _verses(cell: str, reader: PassageReader) -> list[Place]:
    verses = [
        verse for part in each_in_full(sheet_rows.with_plain_digits(cell)) for verse in places_of(reader.runs(part))
    ]
    for book, chapter, verse in verses:
        if verse > reader.last_verses[book][chapter]:
            raise ValueError(f"{BY_ID[book].name} {chapter} has no verse {verse} in {reader.whose}")
    return verses
