"""Plans, and their rows in corpus/_layers/plans.tsv. A plan's first row also has its title and its numbering."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, NoReturn

from generator.errors import InputError
from generator.features.plans import PLANS, PlanOutline, days
from generator.model.schemes import places_of
from generator.model.site_layers import DEFAULT_NUMBERING, SiteLayer

MAX_PLANS, MAX_DAYS = 30, 2000
_LONGEST_VERSE_OF_THE_DAY = 3
"""In verses, as a sentence may run over more than one."""


class Day(NamedTuple):
    day: str
    """A number, MM-DD or YYYY-MM-DD."""
    readings: Sequence[str]
    """Each is a passage as a table writes it. A run that starts at verse 0 is a whole chapter."""
    title: str = ""


class Plan(NamedTuple):
    name: str
    title: str
    numbering: str
    days: Sequence[Day]

    @property
    def outline(self) -> PlanOutline:
        readings = (day.readings for day in self.days)
        is_short = all(len(each) == 1 and len(places_of(each[0])) <= _LONGEST_VERSE_OF_THE_DAY for each in readings)
        return PlanOutline(self.name, self.title, len(self.days), self.days[0].day, is_short)


def read(layer: SiteLayer) -> dict[str, Plan]:
    """By name."""
    rows: dict[str, list[list[str]]] = {}
    for name, *cells in layer.rows():
        rows.setdefault(name, []).append(cells)
    if len(rows) > MAX_PLANS:
        raise InputError(f"{layer.file}: a site has at most {MAX_PLANS} plans. Remove some.")
    return {name: _plan(layer.file, name, rows[name]) for name in sorted(rows)}


def _plan(file: str, name: str, rows: list[list[str]]) -> Plan:
    title, numbering = next((row[-2:] for row in rows if row[-1]), ("", DEFAULT_NUMBERING))
    listed = [Day(day, readings.split(" "), day_title) for day, readings, day_title, *_ in rows]
    keys = [day.day for day in listed]
    is_sound = len(set(keys)) == len(keys) <= MAX_DAYS and len(set(map(days.form_of, keys))) == 1
    if not is_sound or not days.form_of(keys[0]):
        raise InputError(
            f"{file}: the plan {name} must have at most {MAX_DAYS:,} real days, each once and all written in one way. "
            f"Correct it, or run `harness plan add {name}` again."
        )
    return Plan(name, title or name, numbering, days.in_order(listed))


def write(plans: Iterable[Plan]) -> SiteLayer:
    lines = [
        "\t".join([plan.name, day.day, " ".join(day.readings), day.title, *(() if n else (plan.title, plan.numbering))])
        for plan in sorted(plans)
        for n, day in enumerate(plan.days)
    ]
    return SiteLayer(PLANS, lines)


def outlines(layer: SiteLayer) -> tuple[PlanOutline, ...]:
    return tuple(plan.outline for plan in read(layer).values())


def refuse_other_inputs(*_: object) -> NoReturn:
    raise InputError("This takes only a site's exports/layer--plans.txt. `harness plan add` adds a plan from a table.")
