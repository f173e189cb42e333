"""The rule for the layers that a site has once."""

from hashlib import sha256

from generator.check.probe import Probe, Skipped, header, need
from generator.fetch.mounts import DISCOVERY
from generator.verify.site_layers import export_path


def site_layer_exports(probe: Probe) -> None:
    """The export of each of the site's layers is text, with the hash that discovery lists"""
    if not probe.site_layers:
        raise Skipped("the site has no such layer")
    for path in map(export_path, probe.site_layers):
        response, listed = probe.get(path), probe.json(DISCOVERY)["exports"][path.removeprefix("exports/")]
        header(response, "Content-Type", "text/plain")
        need(sha256(response.content).hexdigest() == listed["sha256"], f"/{path} has another hash")


STATIC_RULES = (site_layer_exports,)
