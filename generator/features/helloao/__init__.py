"""The files of HelloAO's Free Use Bible API, for `compatible = ["helloao"]`, all under /api/ at the site's root."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from generator.errors import InputError
from generator.protocol.feature import Feature, Later
from generator.protocol.headers import JSON, SHORT
from generator.protocol.routes import route
from generator.protocol.tables import HeaderRule

if TYPE_CHECKING:
    from generator.build.model import Site
    from generator.build.plans import SourcePlan
    from generator.output.staging import Job

LISTS = {kind: f"api/available_{kind}.json" for kind in ("translations", "commentaries", "datasets")}


def is_used(site: "Site") -> bool:
    return "helloao" in site.settings.compatible


def _jobs(plan: "SourcePlan") -> Iterator["Job"]:
    if is_used(plan.site):
        layers = [plan.source.layers.get(name) for name in ("markup", "audio")]
        language = plan.site.language_of(plan.source)
        yield plan.job("helloao", Later("helloao.files:of_a_source"), layers, language)


def _site_jobs(site: "Site", program: str, design: str) -> Iterator["Job"]:
    from generator.build.plans import key_of
    from generator.output.staging import Job

    if is_used(site):
        yield Job("helloao-lists", key_of(program, site), partial(Later("helloao.files:lists"), site))


def _site_rules(site: "Site") -> Iterator[HeaderRule]:
    owners = dict.fromkeys(LISTS.values(), site.default.id) | {f"api/{each.id}/*": each.id for each in site.sources}
    for path, source in owners.items() if is_used(site) else ():
        yield {"path": path, "type": JSON, "cache": SHORT, "source": source}


def _refuse_faults(site: "Site") -> None:
    for source in site.sources if is_used(site) else ():
        if f"api/{source.id}" in ("api/v1", *LISTS.values()):
            raise InputError(
                f"For HelloAO's API, {source.id} would be at /api/{source.id}, which is taken. Use another id."
            )


def _api_entries(sources: Iterable[str]) -> list[str]:
    return [*LISTS.values(), *(f"api/{source}" for source in sources)]


FEATURE = Feature(
    routes=[route("helloao", r"api/(?!v1/)(?<name>[\w.-]+)(?:/(?<book>\w{3}))?(?:/(?<file>[\w.-]+))?(?<=\.json)")],
    jobs=_jobs,
    site_jobs=_site_jobs,
    site_rules=_site_rules,
    refuse_faults=_refuse_faults,
    api_entries=_api_entries,
    audit=Later("helloao.audit:check"),
    checks=Later("helloao.check:rules"),
)
