"""Compares the plans' names, titles and days with the layer's export. The rebuild compares their references."""

from collections.abc import Mapping
from typing import TypedDict

from generator.verify.compare import ABSENT
from generator.verify.expected import Expected
from generator.verify.inspection import Inspection
from generator.verify.site_layers import export_path

_LIST = "tables/plans.json"


class _Day(TypedDict):
    day: int | str


class _Plan(TypedDict):
    days: list[_Day]


def _by_plan(rows: list[list[str]]) -> dict[str, list[list[str]]]:
    """Each row's day, readings, title, plan's title and numbering."""
    names = sorted({row[0] for row in rows})
    return {name: [[*row[1:], "", "", "", "", ""][:5] for row in rows if row[0] == name] for name in names}


def _title(name: str, days: list[list[str]]) -> str:
    return next((day[3] for day in days if day[4]), "") or name


def check_list(inspection: Inspection, _facts: Mapping[str, str], rows: list[list[str]]) -> None:
    listed = [{"name": name, "title": _title(name, days), "count": len(days)} for name, days in _by_plan(rows).items()]
    inspection.json(_LIST, {"plans": listed}, exact=True)


def check(inspection: Inspection, expected: Expected) -> None:
    """site_layers.py holds the export to its hash."""
    lines = (inspection.reader.read(export_path("plans")) or b"").decode(errors="replace").split("\n")
    rows = [line.split("\t") for line in lines if line and not line.startswith("# ")][1:]
    for name, days in _by_plan(rows).items():
        head, path = {"name": name, "title": _title(name, days), "source": expected.source}, f"api/v1/plans/{name}"
        if found := inspection.json(path, head, shape=_Plan):
            titles = {day: {"title": title or ABSENT} for day, _, title, *_ in days}
            inspection.compare(path, titles, {str(day["day"]): day for day in found["days"]})
