"""An edition as a book, for a phone, an e-reader or another program: `harness export`, and the `downloads` setting."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from generator.protocol import addresses
from generator.protocol.endpoints import Endpoint
from generator.protocol.feature import Feature, Later
from generator.protocol.headers import SHORT, source_rule
from generator.protocol.tables import HeaderRule, SourceRule

if TYPE_CHECKING:
    from generator.build.files.scripture import Scripture
    from generator.build.model import Site, Source
    from generator.build.plans import SourcePlan
    from generator.output.staging import Job


class Format(NamedTuple):
    title: str
    suffix: str
    type: str
    write: Later
    """Takes an edition, and gives the file's bytes."""
    is_alike: Later
    """Whether two files hold the same, though another build of zlib or SQLite wrote the second."""

    def path(self, source: str) -> str:
        return addresses.export(source, self.suffix)


_ZIP = Later("downloads.archive:is_alike")
FORMATS = {
    "epub": Format("EPUB", "epub", "application/epub+zip", Later("downloads.epub:write"), _ZIP),
    "usfm": Format("USFM", "usfm.zip", "application/zip", Later("downloads.usfm:write"), _ZIP),
    "sqlite": Format(
        "SQLite",
        "sqlite",
        "application/vnd.sqlite3",
        Later("downloads.sqlite:write"),
        Later("downloads.sqlite:is_alike"),
    ),
}


def formats_of(site: "Site") -> list[Format]:
    return [FORMATS[name] for name in site.settings.downloads]


def _endpoints(site: "Site", source: "Source") -> Iterator[Endpoint]:
    for form in formats_of(site):
        yield Endpoint(f"export{form.title}", form.path(source.id), f"The edition as {form.title}", {}, type=form.type)


def _jobs(plan: "SourcePlan") -> Iterator["Job"]:
    inputs = plan.source.layers.get("markup"), plan.source.pages
    for name in plan.site.settings.downloads:
        yield plan.job(f"download-{name}", partial(Later("downloads.files:files"), name=name), inputs)


def _source_rules(site: "Site") -> Iterator[SourceRule]:
    return (source_rule(form.path("{id}"), form.type) for form in formats_of(site))


def _site_rules(site: "Site") -> Iterator[HeaderRule]:
    """Every source's exports are also at the site's root."""
    for form in formats_of(site):
        for source in site.sources[1:] if site.has_copies_for_each_source else ():
            yield {"path": form.path(source.id), "type": form.type, "cache": SHORT, "source": source.id}


def _on_top_page(scripture: "Scripture", place: str) -> str:
    is_listed = scripture.site.settings.downloads and place == "home"
    return str(Later("downloads.files:listing")(scripture)) if is_listed else ""


FEATURE = Feature(
    endpoints=_endpoints,
    jobs=_jobs,
    source_rules=_source_rules,
    site_rules=_site_rules,
    on_top_page=_on_top_page,
    exports={form.suffix: form.is_alike for form in FORMATS.values()},
    checks=Later("downloads.check:rules"),
    commands={"export": Later("downloads.commands:export")},
)
