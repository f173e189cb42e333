"""The publisher's own pages and files: content/, static/, and an edition's preface, introductions and glossary."""

from collections.abc import Iterator
from functools import partial
from posixpath import dirname
from typing import TYPE_CHECKING

from generator.protocol import addresses
from generator.protocol.feature import Feature, Later
from generator.protocol.tables import HeaderRule

if TYPE_CHECKING:
    from generator.build.files.scripture import Scripture
    from generator.build.model import Site
    from generator.build.plans import SourcePlan
    from generator.output.staging import Job


def _jobs(plan: "SourcePlan") -> Iterator["Job"]:
    if plan.source.default and plan.site.own.pages:
        yield plan.page_job("content", Later("content.pages:of_the_site"), plan.site.own.pages, [*plan.site.own.static])
    if plan.source.pages:
        yield plan.page_job("edition-pages", Later("content.pages:of_an_edition"))


def _site_jobs(site: "Site", program: str, design: str) -> Iterator["Job"]:
    """A job for each folder of static/, so that a new leaflet does not mean reading every recording again."""
    from generator.build.plans import key_of
    from generator.output.staging import Job

    by_folder: dict[str, dict[str, str]] = {}
    for path, digest in site.own.static.items() if site.own.home else ():
        by_folder.setdefault(dirname(path), {})[path] = digest
    for folder, hashes in by_folder.items():
        copies = partial(Later("content.static:files"), site.own.home, hashes)
        yield Job(f"static--{key_of(folder)[:12]}", key_of(hashes), copies)


def _refuse_faults(site: "Site") -> None:
    if site.own.pages or site.own.static or site.settings.logo:
        Later("content.names:refuse_faults")(site)


def _site_rules(site: "Site") -> list[HeaderRule]:
    return list(Later("content.names:rules")(site)) if site.own.pages else []


def _pages(site: "Site") -> Iterator[str]:
    yield from map(addresses.own_page, site.own.pages)
    yield from (source.prefix + addresses.book_page(name) for source in site.sources for name in source.pages)


def _on_top_page(scripture: "Scripture", place: str) -> str:
    is_listed = scripture.source.pages and place in ("home", "foundation")
    return str(Later("content.pages:listing")(scripture)) if is_listed else ""


FEATURE = Feature(
    jobs=_jobs,
    site_jobs=_site_jobs,
    refuse_faults=_refuse_faults,
    site_rules=_site_rules,
    pages=_pages,
    on_top_page=_on_top_page,
    audit=Later("content.audit:check"),
    checks=Later("content.check:rules"),
)
