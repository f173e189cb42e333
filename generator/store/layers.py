"""corpus/{id}/layers/{name}.tsv: a row a line, each with the start of its verse's leaf.

The leaf ties a row to the words that it was made for, so that an edit cannot leave it on other words unnoticed.
"""

import csv
import io
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from hashlib import sha256
from itertools import groupby, repeat, zip_longest
from operator import itemgetter
from pathlib import Path
from typing import Any

from generator.errors import InputError
from generator.model import merkle
from generator.model.edition import Chapter, Edition, one_line
from generator.model.layer_types import LAYER_TYPES, in_order
from generator.model.layers import ATTRIBUTION, TITLE, Layer, LayerType, R
from generator.model.naming import some_places
from generator.model.spreadsheet import guard, unguard
from generator.store.files import decode, read_bytes

FOLDER = "layers"

_HEADER = re.compile(r'^"?ref"?(?P<separator>[\t,;|])"?leaf\b', re.IGNORECASE | re.MULTILINE)
_PARSERS: dict[object, Callable[[str], Any]] = {
    str: lambda cell: unguard(cell.strip()),
    int: lambda cell: int(cell or 0),
    int | None: lambda cell: int(cell) if cell else None,
}


def file_name(name: str) -> str:
    return f"{FOLDER}/{name}.tsv"


def tie(chapter: Chapter, verse: int) -> str:
    """The # keeps a spreadsheet from taking the digits for a number."""
    leaf = chapter.leaf_by_verse.get(verse) or merkle.leaf(f"{chapter.ref}.{verse}", chapter.text_at(verse) or "")
    return "#" + leaf[:4].hex()


def files(edition: Edition) -> dict[str, bytes]:
    return {file_name(name): _format(LAYER_TYPES[name], layer, edition) for name, layer in edition.layers.items()}


def _format(kind: LayerType[R], layer: Layer[R], edition: Edition) -> bytes:
    text, columns = io.StringIO(), _own_columns(kind)
    writer = csv.writer(text, "excel-tab", lineterminator="\n")
    if layer.attribution:
        writer.writerow([ATTRIBUTION, guard(layer.attribution)])
    writer.writerow(["ref", "leaf", *columns])
    for ref, rows in layer.chapters.items():
        for row in rows:
            cells = [getattr(row, column) for column in columns]
            while cells and cells[-1] in (None, ""):
                cells.pop()
            guarded = [guard(cell) if isinstance(cell, str) else cell for cell in cells]
            label = f"{ref}.title" if row.verse == TITLE else f"{ref}.{row.verse}"
            writer.writerow([label, tie(edition.by_ref[ref], row.verse), *guarded])
    return text.getvalue().encode()


def paths_by_name(source_folder: Path) -> dict[str, Path]:
    return files_among(source_folder / FOLDER, LAYER_TYPES)


def files_among(folder: Path, names: Collection[str]) -> dict[str, Path]:
    """Each layer's file. Any other file among them is refused, so that a misnamed layer is not quietly dropped."""
    paths = {}
    for path in sorted(folder.glob("[!.~]*")):
        if path.suffix.lower() != ".tsv" or path.stem.lower() not in names:
            known = ", ".join(f"{name}.tsv" for name in names)
            raise InputError(f"{path} is not a layer that this release reads ({known}). Rename it or move it away.")
        paths[path.stem.lower()] = path
    return paths


def read_layers(source_folder: Path, edition: Edition) -> Mapping[str, Layer[Any]]:
    return {name: read_layer(path, LAYER_TYPES[name], edition) for name, path in paths_by_name(source_folder).items()}


def is_layer_file(path: Path) -> bool:
    return path.suffix.lower() == ".tsv" and path.is_file() and bool(_HEADER.search(decode(path, read_bytes(path))))


def read_layer(path: Path, kind: LayerType[R], edition: Edition) -> Layer[R]:
    rows: dict[str, list[R]] = {}
    stale: dict[str, None] = {}
    content = read_bytes(path)
    if not (header := _HEADER.search(decode(path, content))):
        wanted = ", ".join(["ref", "leaf", *_own_columns(kind)])
        raise InputError(f"{path}: the line that names the columns is missing. Put it back: {wanted}.")
    for ref, of_chapter in groupby(_parse(path, kind, header), itemgetter(0)):
        chapter, held = edition.by_ref.get(ref), rows.setdefault(ref, [])
        for _, label, leaf, row, line in of_chapter:
            text = chapter.text_at(row.verse) if chapter else None
            if not chapter or text is None or not (leaf == tie(chapter, row.verse) or kind.survives_edit(row)):
                stale[label] = None
            elif fault := kind.fault(row, text):
                raise InputError(f"{path}:{line}: {fault}.")
            else:
                held.append(row)
    return Layer(in_order(edition, rows), tuple(stale), _attribution(path, header), sha256(content).hexdigest())


def _attribution(path: Path, header: re.Match[str]) -> str:
    """It stands above the header, in the cell after its name."""
    try:
        above = list(csv.reader(io.StringIO(header.string[: header.start()]), delimiter=header["separator"]))
    except csv.Error:
        raise InputError(f"{path}: the lines above the names of the columns cannot be read. Shorten them.") from None
    credits = [cell for cells in above if cells and cells[0].strip().lower() == ATTRIBUTION for cell in cells[1:]]
    return one_line(" ".join(map(unguard, filter(None, credits)))).strip()


def _parse(path: Path, kind: LayerType[R], header: re.Match[str]) -> Iterator[tuple[str, str, str, R, int]]:
    """For each row: its chapter's ref, its verse's label, its leaf, the row itself and its line number."""
    text, wanted = header.string, ["ref", "leaf", *_own_columns(kind)]
    above = text.count("\n", 0, header.start())
    reader = csv.reader(io.StringIO(text[header.start() :]), delimiter=header["separator"], strict=True)

    def refusal(line: int) -> InputError:
        return InputError(
            f"{path}:{line}: this is not a row of the {kind.name} layer. Check its numbers, its quotes and its "
            f"columns: {', '.join(wanted)}."
        )

    try:
        if [name for cell in next(reader) if (name := cell.strip().lower())] != wanted:
            raise InputError(f"{path}:{above + 1}: the columns must be these, in this order: {', '.join(wanted)}.")
        by_line = {above + reader.line_num: row for row in reader if "".join(row).strip() and row[0][:1] != "#"}  # noqa: B035
    except csv.Error:
        raise refusal(above + reader.line_num) from None
    try:
        return zip(*_by_column(kind, by_line.values()), by_line, strict=True) if by_line else iter(())
    except (ValueError, TypeError):
        raise refusal(next(line for line, cells in by_line.items() if not _is_a_row(kind, cells))) from None


def _is_a_row(kind: LayerType[R], cells: list[str]) -> bool:
    with suppress(ValueError, TypeError):
        return bool(_by_column(kind, [cells]))
    return False


def _by_column(kind: LayerType[R], table: Collection[list[str]]) -> tuple[list[str], list[str], list[str], list[R]]:
    """The refs, labels, leaves and rows. A layer is long, so it is parsed a column at a time."""
    parsers = [_PARSERS[kind.fields[column]] for column in _own_columns(kind)]
    if min(map(len, table)) < 2:
        raise ValueError
    typed, leaves, *cells = zip_longest(*table, fillvalue="")
    if any(map(any, cells[len(parsers) :])):
        raise ValueError
    labels = _tidy(typed)
    refs, _, verses = zip(*map(str.rpartition, labels, repeat(".")), strict=True)
    columns = [
        map(cache(parse), column) for parse, column in zip([_verse_number, *parsers], [verses, *cells], strict=False)
    ]
    make: Callable[..., R] = kind.row
    return list(refs), labels, _tidy(leaves), list(map(make, *columns))


def _tidy(column: Iterable[str]) -> list[str]:
    return list(map(str.lower, map(str.strip, column)))


def _verse_number(part: str) -> int:
    return TITLE if part == "title" else int(part)


def _own_columns(kind: LayerType[R]) -> list[str]:
    return [name for name in kind.fields if name != "verse"]


def stale_warnings(source: str, edition: Edition) -> list[str]:
    """What to do about each layer that has rows for verses whose words have changed."""
    return [
        f"The {name} layer of {source} was made for other words in {some_places(layer.stale)}, so it is not published "
        f"there. Make the same edit in the file that it came from, and run `harness layer add {name} FILE --source "
        f"{source}`. Or mend its rows in {source}/{file_name(name)}."
        for name, layer in edition.layers.items()
        if layer.stale
    ]
