"""Reading plans, and the verse of the day. A site has them once, and each edition shows them in its own numbers."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, cast

from generator.model.schemes import NAMES
from generator.model.site_layers import RUNS, SiteLayerType
from generator.protocol import addresses
from generator.protocol.endpoints import Endpoint
from generator.protocol.feature import Feature, Later
from generator.protocol.headers import HTML, source_rule
from generator.protocol.json_schema import named
from generator.protocol.routes import route
from generator.protocol.tables import SourceRule

if TYPE_CHECKING:
    from generator.build.files.scripture import Scripture
    from generator.build.model import Site, Source
    from generator.build.plans import SourcePlan
    from generator.output.staging import Job

NAME = "[a-z0-9][a-z0-9-]{0,39}"
MAX_TITLE = 200
CALENDAR = "text/calendar; charset=utf-8"

_DAY = "[1-9][0-9]{0,3}|(?:[0-9]{4}-)?[0-9]{2}-[0-9]{2}"
_TITLE = rf"[^\x00-\x1f]{{0,{MAX_TITLE}}}"

PLANS = SiteLayerType(
    name="plans",
    title="Reading plans",
    columns=("plan", "day", "readings", "title", "plan_title", "numbering"),
    row=rf"{NAME}\t(?:{_DAY})\t{RUNS}(?>(?: {RUNS})*)(?:\t{_TITLE}(?:\t{_TITLE}\t(?:{'|'.join(NAMES)}))?)?",
    example="advent\t12-01\tis.9.2-7 lk.1.26-38\tA child is born\tAdvent\teng",
    urls=(),
    read=Later("plans.layer:refuse_other_inputs"),
    files=Later("plans.files:list_files"),
    audit=Later("plans.audit:check_list"),
    summary=Later("plans.layer:outlines"),
)


class PlanOutline(NamedTuple):
    name: str
    title: str
    days: int
    first_day: str
    is_a_verse_a_day: bool

    @property
    def page(self) -> str:
        return addresses.PLAN_PAGES + self.name

    @property
    def calendar(self) -> str:
        """Empty for a plan with no dates."""
        return "" if self.first_day.isdecimal() else f"{self.page}.ics"


def plans_of(site: "Site") -> Sequence[PlanOutline]:
    return cast(Sequence[PlanOutline], site.layers[PLANS.name].summary) if PLANS.name in site.layers else ()


def _endpoints(site: "Site", source: "Source") -> Iterator[Endpoint]:
    for first in plans_of(site)[:1]:
        plan, day = f"{addresses.PLANS}/{{name}}", f"{first.name}/{first.first_day}"
        yield Endpoint("getPlan", plan, "A reading plan's days, in this edition's numbers", named("Plan"), first.name)
        if site.capabilities.resolver:
            yield Endpoint("listPlans", addresses.PLANS, "The reading plans", named("Plans"))
            yield Endpoint("getReading", f"{plan}/{{day}}", "A day of a plan, with its text", named("Reading"), day)


def _jobs(plan: "SourcePlan") -> Iterator["Job"]:
    if plans_of(plan.site):
        yield plan.page_job("plans", partial(Later("plans.files:files"), cache=plan.cache))


def _source_rules(site: "Site") -> Iterator[SourceRule]:
    for plan in plans_of(site):
        yield from (source_rule(path, HTML) for path in addresses.page_forms(plan.page))
        if plan.calendar:
            yield source_rule(plan.calendar, CALENDAR)


def _pages(site: "Site") -> Iterator[str]:
    return (source.prefix + plan.page for plan in plans_of(site) for source in site.sources)


def _on_top_page(scripture: "Scripture", place: str) -> str:
    name = {"opening": "verse_of_the_day", "home": "listing"}.get(place)
    return str(Later(f"plans.files:{name}")(scripture)) if name and plans_of(scripture.site) else ""


FEATURE = Feature(
    site_layer=PLANS,
    routes=[
        route("plans", addresses.PLANS),
        route("plan", f"{addresses.PLANS}/(?<name>[^/]+)"),
        route("reading", f"{addresses.PLANS}/(?<name>[^/]+)/(?<day>[^/]+)"),
    ],
    problems={
        "no_plan": ("not_found", "There is no plan '{input}'. /api/v1/plans lists them."),
        "no_day": ("not_found", "The plan {name} has no day '{input}'. Its days are written as {first} is."),
    },
    endpoints=_endpoints,
    json_folders=[addresses.PLANS],
    is_used=lambda site: bool(plans_of(site)),
    jobs=_jobs,
    source_rules=_source_rules,
    pages=_pages,
    on_top_page=_on_top_page,
    audit=Later("plans.audit:check"),
    checks=Later("plans.check:rules"),
    commands={"plan": Later("plans.commands:plan")},
)
