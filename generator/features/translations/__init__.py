"""The catalogue of editions at /translations, by language."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from generator.protocol import addresses
from generator.protocol.feature import Feature, Later
from generator.protocol.headers import HTML, SHORT
from generator.protocol.tables import HeaderRule

if TYPE_CHECKING:
    from generator.build.model import Site
    from generator.output.staging import Job


def _site_jobs(site: "Site", program: str, design: str) -> Iterator["Job"]:
    from generator.build.plans import PAGES, key_of
    from generator.output.staging import Job

    yield Job("translations", key_of(program, design, site), partial(Later("translations.files:files"), site), PAGES)


def _site_rules(site: "Site") -> Iterator[HeaderRule]:
    yield {"path": f"{addresses.TRANSLATIONS}*", "type": HTML, "cache": SHORT, "source": site.default.id}


FEATURE = Feature(
    site_jobs=_site_jobs,
    site_rules=_site_rules,
    pages=Later("translations.files:pages_of"),
    checks=Later("translations.check:rules"),
)
