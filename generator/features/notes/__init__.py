"""Readers' signed notes: sending, moderating and publishing them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from generator.protocol.feature import Feature, Later

if TYPE_CHECKING:
    from generator.build.plans import SourcePlan
    from generator.output.staging import Job


def _jobs(plan: "SourcePlan") -> Iterator["Job"]:
    if plan.source.notes:
        yield plan.job("notes", Later("notes.files:files"), plan.key)


FEATURE = Feature(
    jobs=_jobs,
    checks=Later("notes.check:rules"),
    commands={"note": Later("notes.commands:note")},
)
