"""The sources that a site says it has, and where each is."""

from dataclasses import dataclass

from generator.errors import SiteError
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


def mounts(reader: Reader) -> list[Mount]:
    """Each source that has text, the default first."""
    if reader.read(DISCOVERY) is None and reader.read("api/v1/sources") is None:
        raise SiteError(f"{reader.name(DISCOVERY)} is missing: no site is there. `harness build` makes one.")
    document: Sources = read_json(reader, "api/v1/sources", Sources)
    roots = {entry["id"]: entry["merkleRoot"] for entry in document["sources"] if "merkleRoot" in entry}
    if document["default"] not in roots:
        raise SiteError(f"{reader.name('api/v1/sources')}: its default is not a source with a root")
    default = Mount(document["default"], "", roots.pop(document["default"]))
    return [default, *(Mount(source, f"sources/{source}/", root) for source, root in roots.items())]


def by_id(found: list[Mount], source: str) -> Mount:
    for mount in found:
        if mount.source == source:
            return mount
    raise SiteError(f"This site has no text for {source}. It has: {', '.join(mount.source for mount in found)}.")
