"""The rules for cross references, and for the exports of the layers that a site has once."""

from hashlib import sha256
from typing import Any

from generator.check.probe import SHORT, Probe, Skipped, header, need
from generator.fetch.mounts import DISCOVERY
from generator.verify.site_layers import export_path


def _site_layers(probe: Probe) -> Any:
    return probe.json("tables/site.json").get("siteLayers", {})


def site_layer_exports(probe: Probe) -> None:
    """The export of each of the site's layers is text, with the hash that discovery lists"""
    if not _site_layers(probe):
        raise Skipped("the site has no such layer")
    for path in map(export_path, _site_layers(probe)):
        response, listed = probe.get(path), probe.json(DISCOVERY)["exports"][path.removeprefix("exports/")]
        header(response, "Content-Type", "text/plain")
        need(sha256(response.content).hexdigest() == listed["sha256"], f"/{path} has another hash")


def cross_references(probe: Probe) -> None:
    """A verse's cross references agree with its chapter's count and with its links, and last 300 seconds"""
    if not (attribution := _site_layers(probe).get("crossrefs")):
        raise Skipped("the site has no cross references")
    counts = probe.json(f"api/v1/crossrefs/{probe.chapter['ref']}")["verses"]
    verse = max(probe.chapter["verses"], key=lambda verse: counts.get(str(verse["verse"]), 0))
    path, links = f"api/v1/crossrefs/{verse['ref']}", f"api/v1/resolve/{verse['quartet']}/links"
    # A cache that ignored the query would now give these answers for the next two requests.
    for each in (path, links):
        header(probe.get(each), "Cache-Control", SHORT)
        need(probe.json(each)["attribution"] == attribution, f"/{each} lacks the layer's credit")
    found = probe.json(f"{path}?all=1")["references"]
    need(len(found) == counts.get(str(verse["verse"]), 0), f"/{path}?all=1 does not give as many as its chapter counts")
    need(probe.json(f"{links}?limit=1")["links"] == found[:1], f"/{links}?limit=1 does not give the first of them")


STATIC_RULES = (site_layer_exports,)
RESOLVER_RULES = (cross_references,)
