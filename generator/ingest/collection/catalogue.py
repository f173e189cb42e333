"""A table that lies beside the Bibles and describes them, such as eBible.org's translations.csv."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from generator.errors import InputError, some
from generator.ingest import inputs, sheet_rows
from generator.progress import Progress

_NAME = re.compile(r"(?:translations|catalog(?:ue)?)\.[ct]sv", re.IGNORECASE)
_LAYOUT = sheet_rows.Layout(
    columns={
        "id": "translationid|id",
        "file": "file(?:name)?|folder",
        "name": "title|name",
        "short name": "shorttitle",
        "language": "language(?:code|tag)?",
        "language name": "languagename",
        "direction": "(?:text)?direction",
        "license": "copyright|licen[cs]e",
        "provenance": "publicationurl|provenance",
        "redistributable": "redistributable",
    },
    required=1,
    is_a_row=lambda cells: False,
    example="engwebp,World English Bible,eng",
)
_ANSWERS = dict.fromkeys(("true", "yes", "y", "1"), True) | dict.fromkeys(("false", "no", "n", "0"), False)


@dataclass(frozen=True)
class Listing:
    """What the catalogue says of one Bible."""

    id: str = ""
    file: str = ""
    facts: dict[str, str] = field(default_factory=dict)
    """Those of source.toml that it states."""
    language_name: str = ""
    is_redistributable: bool | None = None
    fault: str = ""
    """Why its row cannot be used."""


def is_catalogue(path: Path) -> bool:
    return bool(_NAME.fullmatch(path.name))


def read(folder: Path) -> list[Listing]:
    if len(paths := sorted(filter(is_catalogue, folder.iterdir()))) > 1:
        raise InputError(f"{folder} has several catalogues: {some([path.name for path in paths])}. Keep one.")
    listings = []
    for name in map(str, paths):
        file = inputs.File(name, inputs.read_one(name, Progress()), named=True)
        for row in sheet_rows.read(name, file.text("utf-8", "Save it again as UTF-8."), _LAYOUT).rows:
            with sheet_rows.at(row.place):
                listings.append(_listing(row))
    return listings


def _listing(row: sheet_rows.Row) -> Listing:
    facts = {key: row.cell(key) for key in ("name", "language", "direction", "license", "provenance")}
    facts |= {"name": facts["name"] or row.cell("short name"), "direction": facts["direction"].lower()}
    answer, fault = row.cell("redistributable"), ""
    if answer and answer.lower() not in _ANSWERS:
        fault = f"{row.place}: redistributable is {answer[:20]!r}. Write true or false."
    elif facts["direction"] not in ("", "ltr", "rtl"):
        fault = f"{row.place}: the direction is {facts['direction'][:20]!r}. Write ltr or rtl."
    stated = {key: value for key, value in facts.items() if value}
    return Listing(
        row.cell("id"), row.cell("file"), stated, row.cell("language name"), _ANSWERS.get(answer.lower()), fault
    )
