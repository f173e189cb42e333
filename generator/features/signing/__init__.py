"""Signing a source, and publishing its records. The formats are in generator/records."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from generator.protocol.feature import Feature, Later

if TYPE_CHECKING:
    from generator.build.plans import SourcePlan
    from generator.output.staging import Job


def _jobs(plan: "SourcePlan") -> Iterator["Job"]:
    if records := plan.source.records:
        yield plan.job("records", partial(Later("signing.files:files"), cache=plan.cache), records.digest)


FEATURE = Feature(
    jobs=_jobs,
    commands={"keygen": Later("signing.commands:keygen"), "sign": Later("signing.commands:sign")},
)
