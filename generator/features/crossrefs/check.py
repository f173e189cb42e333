"""The rule for cross references."""

from generator.check.probe import SHORT, Probe, Rules, Skipped, header, need


def cross_references(probe: Probe) -> None:
    """A verse's cross references agree with its chapter's count and with its links, and last 300 seconds"""
    if not (attribution := probe.site_layers.get("crossrefs")):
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


def rules() -> Rules:
    return Rules(with_resolver=[cross_references])
