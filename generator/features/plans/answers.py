"""The types of reading plans."""

from generator.client.answers import Passage
from generator.client.records import Count, Record, Result, document


@document()
class ListedPlan(Record):
    """`count` is its number of days."""

    name: str
    title: str
    count: Count


@document()
class Plans(Result):
    """The site's reading plans."""

    plans: tuple[ListedPlan, ...]


@document()
class PlanDay(Record):
    """`day` is a number, MM-DD or YYYY-MM-DD. `missing` names any book whose reading this edition lacks, and `ref` and
    `display` are empty if it lacks them all."""

    day: int | str
    ref: str
    display: str
    title: str | None = None
    missing: str | None = None


@document()
class Plan(Result):
    """A plan's days, in the numbers of `source`."""

    name: str
    title: str
    source: str
    days: tuple[PlanDay, ...]


@document()
class Reading(Result):
    """A day of a plan, with its text. `verified` is false, as no root covers a plan, but each verse has its own."""

    day: int | str
    ref: str
    display: str
    source: str
    passages: tuple[Passage, ...]
    title: str | None = None
    missing: str | None = None
