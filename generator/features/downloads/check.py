"""The rule for downloads."""

from generator.check.probe import Probe, Rules, Skipped, header
from generator.features.downloads import FORMATS
from generator.protocol import addresses


def downloads(probe: Probe) -> None:
    """Each download has its format's type"""
    if not (names := probe.json(addresses.BUILD_TABLE).get("downloads")):
        raise Skipped("the site has no downloads")
    for name in names:
        header(probe.get(FORMATS[name].path(probe.corpus["source"])), "Content-Type", FORMATS[name].type)


def rules() -> Rules:
    return Rules(static=[downloads])
