"""The order in which objects go live. Neither a resolver nor a client may read of a file that is yet to come."""

from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import TypeVar

from generator.hosts.s3.objects import is_under
from generator.protocol import addresses

T = TypeVar("T")


class Stage(IntEnum):
    CHAPTERS = 0
    """These lead, as pinned.py asks them."""
    FILES = 1
    TABLES = 2
    SITE_TABLE = 3
    SOURCE_DISCOVERY = 4
    DISCOVERY = 5

    @property
    def label(self) -> str:
        return f"Sending {self.name.lower().replace('_', ' ')}"


def of(key: str) -> Stage:
    if is_under(addresses.CHAPTERS, key):
        return Stage.CHAPTERS
    if key.endswith(addresses.DISCOVERY):
        return Stage.DISCOVERY if key == addresses.DISCOVERY else Stage.SOURCE_DISCOVERY
    if key == addresses.SITE_TABLE:
        return Stage.SITE_TABLE
    return Stage.TABLES if f"/{addresses.TABLES}" in f"/{key}" or key == addresses.SOURCES else Stage.FILES


def announces(key: str) -> bool:
    """Whether the object tells a resolver or a client that a source is there."""
    return of(key) > Stage.TABLES or key.endswith((addresses.SOURCE_TABLE, addresses.EDITION_TABLE, addresses.SOURCES))


def in_stages(items: Iterable[T], key: Callable[[T], str]) -> dict[Stage, list[T]]:
    stages: dict[Stage, list[T]] = {stage: [] for stage in Stage}
    for item in items:
        stages[of(key(item))].append(item)
    return stages


def in_turn(send: Callable[[Stage], object], remove: Callable[[], object]) -> None:
    for stage in Stage:
        if stage == Stage.SOURCE_DISCOVERY:
            remove()
        send(stage)
