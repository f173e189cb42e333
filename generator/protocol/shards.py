"""A shard is a share of a site's sources. The first also has the default source, and the files that a site has once."""

import re
from collections.abc import Collection, Iterable, Mapping
from hashlib import sha256
from typing import Any, NamedTuple

from generator.model.edition import Metadata
from generator.protocol import capabilities

MAX_SHARDS = 256
"""The most jobs in a matrix of GitHub Actions."""


class Shard(NamedTuple):
    number: int
    """From 1."""
    total: int

    def __str__(self) -> str:
        return f"{self.number}/{self.total}"

    def has(self, source: str | None) -> bool:
        """None is the default source. A source's shard depends on its id alone, so adding one moves no other."""
        return self.number == (int.from_bytes(sha256(source.encode()).digest()[:4]) % self.total + 1 if source else 1)


def parse(text: str) -> Shard | None:
    found = re.fullmatch(r"\s*([0-9]{1,3})\s*/\s*([0-9]{1,3})\s*", text)
    return Shard(int(found[1]), int(found[2])) if found and 1 <= int(found[1]) <= int(found[2]) <= MAX_SHARDS else None


def sources_needed(
    chosen: Collection[str], listed: Iterable[Mapping[str, Any]], shared: Collection[str], settings: Mapping[str, Any]
) -> set[str]:
    """Those that the files of the `chosen` depend on, which a shard's folder has the exports of.

    `listed` are the rows of /api/v1/sources, `shared` the sources of the site table, and `settings` tables/build.json.
    """
    rows = {row["id"]: row for row in listed if "merkleRoot" in row}
    if settings["templates"] or not capabilities.of_host(settings["host"]).resolver:
        return set(rows)
    group = {source: Metadata(source, row["language"]).language_group for source, row in rows.items()}
    groups = {group[source] for source in chosen}
    successors = {newer for source in chosen for newer in rows[source].get("supersededBy", ())}
    return {*shared, *successors, *(source for source in rows if group[source] in groups)}
