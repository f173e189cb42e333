"""The sources that a site says it has, and where each is."""

from dataclasses import dataclass
from functools import cached_property

from generator.errors import SiteError, some
from generator.fetch.reader import Reader, read_json
from generator.fetch.shapes import Sources

DISCOVERY = ".well-known/harness.json"
GUIDES = ("llms.txt", "llms-full.txt")
"""For agents."""


@dataclass(frozen=True)
class Mount:
    source: str
    prefix: str
    root: str | None = None
    supersedes: str | None = None


class Mounts(list[Mount]):
    """The default first."""

    @cached_property
    def by_id(self) -> dict[str, Mount]:
        return {mount.source: mount for mount in self}


def mounts(reader: Reader) -> Mounts:
    """Each source that has text."""
    if reader.read(DISCOVERY) is None and reader.read("api/v1/sources") is None:
        raise SiteError(f"{reader.name(DISCOVERY)} is missing: no site is there. `harness build` makes one.")
    document: Sources = read_json(reader, "api/v1/sources", Sources)
    listed = {entry["id"]: entry for entry in document["sources"] if "merkleRoot" in entry}
    if (default := document["default"]) not in listed:
        raise SiteError(f"{reader.name('api/v1/sources')}: its default is not a source with a root")
    return Mounts(
        Mount(source, "" if source == default else f"sources/{source}/", entry["merkleRoot"], entry.get("supersedes"))
        for source, entry in ({default: listed[default]} | listed).items()
    )


def by_id(found: list[Mount], source: str) -> Mount:
    for mount in found:
        if mount.source == source:
            return mount
    raise SiteError(f"This site has no text for {source}. It has: {some([mount.source for mount in found], 20)}.")
