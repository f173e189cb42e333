"""corpus/{id}/layers/{name}.tsv: a row a line, each with the start of its verse's leaf.

The leaf ties a row to the words that it was made for, so that an edit cannot leave it on other words unnoticed.
"""

import csv
import io
import operator
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from hashlib import sha256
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
    for line, label, leaf, row in _parse(path, kind, header):
        chapter = edition.by_ref.get(label.rpartition(".")[0])
        text = chapter.text_at(row.verse) if chapter else None
        if not chapter or text is None or not (kind.survives_edit(row) or leaf == tie(chapter, row.verse)):
            stale[label] = None
        elif fault := kind.fault(row, text):
            raise InputError(f"{path}:{line}: {fault}.")
        else:
            rows.setdefault(chapter.ref, []).append(row)
    return Layer(in_order(edition, rows), tuple(stale), _attribution(path, header), sha256(content).hexdigest())


def _attribution(path: Path, header: re.Match[str]) -> str:
    """It stands above the header, in the cell after its name."""
    try:
        above = list(csv.reader(io.StringIO(header.string[: header.start()]), delimiter=header["separator"]))
    except csv.Error:
        raise InputError(f"{path}: the lines above the names of the columns cannot be read. Shorten them.") from None
    credits = [cell for cells in above if cells and cells[0].strip().lower() == ATTRIBUTION for cell in cells[1:]]
    return one_line(" ".join(map(unguard, filter(None, credits)))).strip()


def _parse(path: Path, kind: LayerType[R], header: re.Match[str]) -> Iterator[tuple[int, str, str, R]]:
    """Each row, after its line number, its verse's label and its leaf."""
    text, columns = header.string, _own_columns(kind)
    wanted = ["ref", "leaf", *columns]
    above = text.count("\n", 0, header.start())
    reader = csv.reader(io.StringIO(text[header.start() :]), delimiter=header["separator"], strict=True)
    parsers = [_PARSERS[kind.fields[column]] for column in columns]
    make: Callable[..., R] = kind.row
    try:
        if [name for cell in next(reader) if (name := cell.strip().lower())] != wanted:
            raise InputError(f"{path}:{above + 1}: the columns must be these, in this order: {', '.join(wanted)}.")
        for cells in reader:
            if not any(map(str.strip, cells)) or cells[0].startswith("#"):
                continue
            label, leaf, *own = cells
            if any(own[len(columns) :]):
                raise ValueError
            label = label.strip().lower()
            verse = TITLE if label.endswith(".title") else int(label.rpartition(".")[2])
            row = make(verse, *map(operator.call, parsers, own))
            yield above + reader.line_num, label, leaf.strip().lower(), row
    except (ValueError, TypeError, csv.Error):
        raise InputError(
            f"{path}:{above + reader.line_num}: this is not a row of the {kind.name} layer. Check its numbers, its "
            f"quotes and its columns: {', '.join(wanted)}."
        ) from None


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
