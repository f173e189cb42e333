"""Tables with a verse a row: CSV, TSV and the Unbound Bible's files."""

import csv
import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from generator.errors import InputError
from generator.ingest.intake import Intake
from generator.ingest.readers.verse_rows import ID_CELL, REF_CELL, Columns, VerseRows, columns_of, lacking_columns
from generator.model.collector import Place, where
from generator.model.spreadsheet import DELIMITERS, LOST_CELL, splits, unguard
from generator.store.rows import QUOTED

_UNBOUND_HEADER = "#columns"
_UNBOUND_FACTS = {"#name": "name", "#language": "language", "#copyright": "license"}


class _TableShape(NamedTuple):
    delimiter: str
    lines_above: int
    has_header: bool
    columns: Columns
    width: int
    """How many cells a row has."""


def recognise(text: str) -> bool:
    return _shape(text) is not None


def has_header(text: str) -> bool:
    return bool((shape := _shape(text)) and shape.has_header)


def refuse_partial_header(name: str, text: str) -> None:
    for number, _, _, cells in splits(text):
        if lacking := lacking_columns(cells):
            raise InputError(
                f"{name}:{number + 1}: this table has no column headed {' or '.join(lacking)}. It needs the columns "
                "ref and text, or book, chapter, verse and text. Add what is missing, or change its heading."
            )


def check_comment(place: Place, line: str, found: Intake, *, holds_verse: bool) -> None:
    """A line that starts with # is passed over, unless a verse would be lost with it."""
    refuse_lost_cell(place, line)
    if holds_verse:
        found.doubt("with a verse behind a #, which is left out", where(place))
    else:
        found.remark(line)


def refuse_lost_cell(place: Place, line: str) -> None:
    if lost := LOST_CELL.match(line):
        raise InputError(
            f"{where(place)}: {lost[1]!r} is a spreadsheet's error, where a book or a reference should be. "
            "Put the value back, or remove the line."
        )


def read_table(name: str, text: str, found: Intake, quoting: bool | None = None) -> None:
    """`quoting` says whether quotes wrap cells, as in CSV. None works that out."""
    if not (shape := _shape(text)):
        refuse_partial_header(name, text)
        raise InputError(f"{name}: no header row has one column `text` with `ref`, or with `book`, `chapter`, `verse`.")
    delimiter, above, columns, width = shape.delimiter, shape.lines_above, shape.columns, shape.width
    lines = text.split("\n")
    verses = VerseRows(found)
    _read_preamble(name, lines[:above], verses)
    start = above + 1 if shape.has_header else above
    body = lines[start:]
    if quoting is None:
        our_export = not shape.has_header and columns["text"] == 2
        never_quoted = our_export or lines[above].startswith(_UNBOUND_HEADER)
        quoting = delimiter in ",;" or (not never_quoted and _quotes_wrap(name, body, delimiter))
    style: Literal[0, 3] = csv.QUOTE_MINIMAL if quoting else csv.QUOTE_NONE
    reader = csv.reader(
        (f"{line}\n" for line in body), delimiter=delimiter, quoting=style, strict=True, skipinitialspace=True
    )
    # Files that were joined repeat their header.
    header = next(csv.reader([lines[above]], delimiter=delimiter)) if shape.has_header else None
    place = (name, start + 1)
    if header and header[0] != _UNBOUND_HEADER:
        verses.name_unread_columns(name, header, columns)
    # A delimiter in an unquoted text puts the rest of it in the next column. That shows if the column has no name, or
    # if other rows stop short of it.
    beside = columns["text"] + 1
    is_unnamed = header and not "".join(header[beside : beside + 1]).strip()
    spilt, has_short_rows = [], False
    try:
        for row in reader:
            if row and row[0].startswith("#") and row != header and (0 in columns.values() or len(row) != width):
                uncommented = [row[0].lstrip("# "), *row[1:]]
                check_comment(place, delimiter.join(row), found, holds_verse=bool(_columns_in(uncommented)))
            elif "".join(row).strip() and row != header:
                if len(row) <= max(columns.values()) or "".join(row[width:]).strip():
                    raise InputError(
                        f"{where(place)}: this row has {len(row)} cells, not {width}. "
                        f"A text that holds {delimiter!r} must be in quotes."
                    )
                if any(_columns_in(rest.split(delimiter)) for rest in row[columns["text"]].split("\n")[1:]):
                    raise csv.Error("it runs on into the next row")
                has_short_rows = has_short_rows or len(row) == beside
                if beside not in columns.values() and any(map(str.isalpha, "".join(row[beside : beside + 1]))):
                    spilt.append(f"{where(place)} ({row[beside][:30]})")
                verses.add_cells(place, {part: unguard(row[column]) for part, column in columns.items()})
            place = (name, start + reader.line_num + 1)
    except csv.Error as error:
        raise InputError(
            f"{where(place)}: a quoted cell is malformed ({error}). Wrap the text in quotes, and double those in it."
        ) from None
    for shown in spilt if is_unnamed or has_short_rows else ():
        found.doubt("with words beside the text, which may be the rest of it and are left out", shown)
    verses.close()


def _read_preamble(name: str, lines: list[str], verses: VerseRows) -> None:
    for number, line in enumerate(lines, 1):
        refuse_lost_cell((name, number), line)
        key, _, value = line.partition("\t")
        if key in _UNBOUND_FACTS:
            verses.found.describe(_UNBOUND_FACTS[key], value)
        elif key.startswith("#"):
            check_comment((name, number), line, verses.found, holds_verse=verses.resembles_verse(line))
        elif line.strip(DELIMITERS + ' "'):
            verses.pass_over((name, number), line)


def _shape(text: str) -> _TableShape | None:
    for number, _, delimiter, cells in splits(text):
        cells = cells[1:] if cells[:1] == [_UNBOUND_HEADER] else cells
        if columns := columns_of(cells):
            return _TableShape(delimiter, number, has_header=True, columns=columns, width=len(cells))
        if columns := _columns_in(cells):
            return _TableShape(delimiter, number, has_header=False, columns=columns, width=columns["text"] + 1)
    return None


def _columns_in(cells: Sequence[str]) -> Columns | None:
    """The columns of a table with no header, from its first row."""
    if len(cells) >= 2 and REF_CELL.fullmatch(cells[0][:200]):
        # Our own text export has the reference a second time, for display.
        return {"ref": 0, "text": 2 if len(cells) > 2 and REF_CELL.fullmatch(cells[1][:200]) else 1}
    if len(cells) == 2 and ID_CELL.fullmatch(cells[0][:200]):
        return {"ref": 0, "text": 1}
    if len(cells) >= 5 and all(cell.strip().isdigit() for cell in cells[:4]):
        return {"verse id": 0, "book": 1, "chapter": 2, "verse": 3, "text": 4}
    if len(cells) == 6 and re.fullmatch(r"\d\d[ONA]", cells[0]):
        return {"book": 0, "chapter": 1, "verse": 2, "part": 3, "text": 5}  # The Unbound Bible's, without its header.
    if len(cells) >= 4 and cells[1].strip().isdigit() and cells[2].strip()[:1].isdigit():
        return {"book": 0, "chapter": 1, "verse": 2, "text": 3}
    return None


def _quotes_wrap(name: str, lines: list[str], delimiter: str) -> bool:
    """Tab-separated files come both ways: a spreadsheet quotes cells, and other programs do not."""
    rows = [line.split(delimiter) for line in lines if '"' in line]
    quoted = [cell.strip() for row in rows for cell in row if '"' in cell]
    if any('""' in cell for cell in quoted) or any(row[0].startswith('"') for row in rows):
        return True
    if not quoted or not all(QUOTED.fullmatch(cell) for cell in quoted):
        return False
    if sum("," in cell for cell in quoted) == len(quoted) == sum("," in line for line in lines):
        return True
    raise InputError(
        f"{name}: {quoted[0][:40]!r} is wholly in quotes, which may be the text's or a spreadsheet's. "
        "--format tsv keeps such quotes, and --format csv removes them."
    )
