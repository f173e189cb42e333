"""A book's file as a spreadsheet may save it: with commas or semicolons, a header, or its columns moved."""

import csv
from typing import NamedTuple

from generator.errors import InputError
from generator.model.spreadsheet import splits
from generator.store.rows import LABEL, is_remark, quote

_LABEL_NAMES = ("ref", "reference", "label", "verse")


class _Layout(NamedTuple):
    delimiter: str
    above: int
    """How many lines the header and what is over it take."""
    label: int
    text: int
    width: int


def with_tabs(name: str, text: str) -> str:
    """The same rows on the same lines, each as a label, a tab and the text."""
    if not (layout := _layout(text)):
        return text
    lines = enumerate(text.split("\n")[layout.above :], layout.above + 1)
    return "\n" * layout.above + "\n".join(_row(f"{name}:{number}", line, layout) for number, line in lines)


def _layout(text: str) -> _Layout | None:
    """Only a header shows that the lines over it are a title. Without one, they may be verses that lost a label."""
    for number, line, delimiter, found in splits(text):
        if LABEL.match(line):
            return None
        cells = [cell.strip().lower() for cell in found]
        if not cells or is_remark(line):
            continue
        labels = [cells.index(name) for name in _LABEL_NAMES if name in cells]
        if labels and cells.count("text") == 1:
            return _Layout(delimiter, number + 1, labels[0], cells.index("text"), len(cells))
        if LABEL.fullmatch(cells[0]):
            return _Layout(delimiter, 0, 0, 1, 2)
        if LABEL.fullmatch(cells[-1]):
            return _Layout(delimiter, 0, 1, 0, 2)
    return None


def _row(place: str, line: str, layout: _Layout) -> str:
    delimiter = layout.delimiter
    # Where the text comes first, it may start as a remark does.
    remark = is_remark(line) and (not layout.label or not any(map(LABEL.fullmatch, line.split(delimiter))))
    if remark or not line.strip(f' "{delimiter}'):
        return ""
    if delimiter == "\t":
        cells = line.rstrip().split("\t")
        cells += [""] * (layout.width - len(cells))
    else:
        try:
            (parsed,) = csv.reader([line.rstrip()], delimiter=delimiter, strict=True, skipinitialspace=True)
        except csv.Error as error:
            raise InputError(
                f"{place}: a quoted cell is malformed ({error}). Keep each verse on one line, and double the quotes "
                "inside a quoted text."
            ) from None
        cells = [quote(cell.strip()) for cell in parsed]
    if len(cells) != layout.width or not LABEL.fullmatch(cells[layout.label]):
        raise InputError(
            f"{place}: {line[:40]!r} is not {layout.width} cells with a reference in column {layout.label + 1}. "
            "Keep each verse on one line, "
            + ("with no tab in its text." if delimiter == "\t" else f"and quote a text that holds {delimiter!r}.")
        )
    return f"{cells[layout.label]}\t{cells[layout.text]}"
