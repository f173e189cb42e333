"""The rule for the catalogue."""

from generator.check.probe import Probe, Rules, header, need
from generator.protocol import addresses
from generator.protocol.headers import HTML


def catalogue(probe: Probe) -> None:
    """The catalogue is a page, and its search knows every edition"""
    header(probe.get(addresses.TRANSLATIONS), "Content-Type", HTML)
    listed = {each["id"] for language in probe.json(addresses.TRANSLATIONS_TABLE) for each in language["editions"]}
    need(listed == {each["id"] for each in probe.editions}, "it lists other editions")


def rules() -> Rules:
    return Rules(static=[catalogue])
