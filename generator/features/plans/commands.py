"""harness plan"""

import re
from pathlib import Path

import click

from generator import options
from generator.errors import InputError, some
from generator.features.plans import MAX_TITLE, NAME, PLANS, days, dividing, layer, table
from generator.features.plans.layer import MAX_DAYS, MAX_PLANS, Day, Plan
from generator.features.plans.readings import Readings
from generator.ingest import inputs, sheet_rows
from generator.model import schemes
from generator.model.naming import counted
from generator.progress import Progress
from generator.store import changes, corpus, own_files, site_layers


@click.group()
def plan() -> None:
    """Add, list or remove reading plans. A plan of one verse a day is the verse of the day."""


def _name(ctx: click.Context, param: click.Parameter, value: str) -> str:
    if not re.fullmatch(NAME, name := value.lower()) or not own_files.is_publishable(name) or name == "index":
        raise click.BadParameter("it is the plan's address. Use up to 40 letters, digits and hyphens, as in advent.")
    return name


@plan.command()
@click.argument("name", callback=_name)
@click.argument("given", metavar="[TABLE]", required=False)
@click.option("--read", "what", metavar="BOOKS", help='What to divide, as in "Matthew-Revelation" or "Psalms; NT".')
@click.option("--days", "count", metavar="N", type=click.IntRange(1, MAX_DAYS), help="Into how many days.")
@click.option("--start", metavar="DATE", help="Gives numbered days dates, from YYYY-MM-DD or, for each year, MM-DD.")
@click.option("--title", callback=options.text, help="What readers see. [default: from NAME]")
@click.option("--source", metavar="ID", help="The edition whose names and lengths count. [default: the default source]")
@click.option(
    "--numbering",
    type=click.Choice(schemes.NAMES, case_sensitive=False),
    help="How the table numbers its verses. [default: as that edition does]",
)
@click.option("--encoding", metavar="NAME", default="utf-8", help="The table's encoding. [default: UTF-8]")
@options.corpus
def add(
    name: str,
    given: str | None,
    what: str | None,
    count: int | None,
    start: str | None,
    title: str | None,
    source: str | None,
    numbering: str | None,
    encoding: str,
    corpus_folder: Path | None,
) -> None:
    """Add a plan, or replace it.

    TABLE has the columns day, ref and perhaps title. A day is a number, MM-DD for each year, or YYYY-MM-DD. With --read
    and --days in its place, the books are divided into days of even length.
    """
    if bool(given) == bool(what) or bool(what) != bool(count):
        raise click.UsageError("Give a table, or else both --read and --days.")
    if len(title := " ".join((title or "").split()) or name.replace("-", " ").capitalize()) > MAX_TITLE:
        raise click.UsageError(f"--title has at most {MAX_TITLE} characters.")
    listed = corpus.read_registry(corpus_folder)
    source = source or corpus.default_source(listed)
    readings, unread = Readings(corpus.open_source(listed, source), numbering), list[str]()
    if given:
        text = inputs.File(given, inputs.read_one(given, Progress()), named=True).text(encoding)
        found, unread = table.read(given, text, readings)
    else:
        with sheet_rows.at(f"--read in {count} days"):
            found = dividing.divide(what or "", count or 1, readings)
    added = Plan(name, title, readings.scheme, _with_dates(found, start) if start else found)
    with changes.changing(listed.folder):
        earlier = _plans(listed.folder)
        if len(plans := earlier | {name: added}) > MAX_PLANS:
            raise InputError(f"A site has at most {MAX_PLANS} plans. Remove one with `harness plan remove NAME`.")
        path = changes.add_site_layer(listed.folder, layer.write(plans.values()))
    replaced = ", in place of the earlier one" if name in earlier else ""
    _report(added, readings, source, f"{name} in {path}{replaced}", unread)


def _report(added: Plan, readings: Readings, source: str, place: str, unread: list[str]) -> None:
    shown = {day.day: readings.in_edition.shown(day.readings) for day in added.days}
    first, last = added.days[0].day, added.days[-1].day
    lacking = [day for day, each in shown.items() if each.missing]
    ends = [f"{day} ({shown[day].display or shown[day].missing})" for day in (first, last)]
    lines = {
        "plan": place,
        "days": f"{len(shown):,}, from {' to '.join(ends)}",
        "numbering": f"{schemes.TITLES[added.numbering]} ({added.numbering})",
        "verse": "it has a verse a day, so the home page can show it" if added.outline.is_a_verse_a_day else "",
        "warning": f"{source} lacks a reading of {counted(len(lacking), 'days')}: {some(lacking)}" if lacking else "",
        "not read": f"the columns {some([repr(heading[:40]) for heading in unread])}" if unread else "",
        "next": f"`harness build` publishes it at /{added.outline.page}",
    }
    for label, finding in lines.items():
        if finding:
            click.echo(f"{label:<11}{finding}")


def _with_dates(numbered: list[Day], start: str) -> list[Day]:
    (first,) = days.read_column([("--start", start)])
    if days.form_of(numbered[0].day) != days.NUMBER or days.form_of(first) == days.NUMBER or first > "9000":
        raise click.UsageError("--start takes a date, such as 2027-11-28, for a plan whose days are numbers.")
    if days.form_of(first) == days.YEARLY and (int(numbered[-1].day) > 365 or first == "02-29"):
        raise click.UsageError("A plan for each year has at most 365 days, and none on 02-29. Give --start a year.")
    return [day._replace(day=days.after(first, int(day.day) - 1)) for day in numbered]


@plan.command("list")
@options.corpus
def list_plans(corpus_folder: Path | None) -> None:
    """Print each plan's name, days and title."""
    for each in _plans(corpus.read_registry(corpus_folder).folder).values():
        span = f"{counted(len(each.days), 'days')}, {each.days[0].day} to {each.days[-1].day}"
        click.echo(f"{each.name}\t{span}\t{each.title}")


@plan.command()
@click.argument("name", callback=_name)
@options.corpus
def remove(name: str, corpus_folder: Path | None) -> None:
    """Remove a plan."""
    home = corpus.read_registry(corpus_folder).folder
    with changes.changing(home):
        if not (plans := _plans(home)).pop(name, None):
            raise InputError(f"There is no plan {name}. `harness plan list` shows what there is.")
        if plans:
            changes.add_site_layer(home, layer.write(plans.values()))
        else:
            changes.remove_site_layer(home, PLANS.name)
    click.echo(f"Removed the plan {name}. Its rows are kept in {home / site_layers.REPLACED}, which no build reads.")


def _plans(home: Path) -> dict[str, Plan]:
    path = site_layers.paths_by_name(home).get(PLANS.name)
    return layer.read(site_layers.read(PLANS.name, path)) if path else {}
