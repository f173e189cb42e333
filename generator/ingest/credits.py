"""The credit of a site layer that is made from several people's files."""

from collections.abc import Sequence
from dataclasses import replace

from generator.model.site_layers import SiteLayer

SEPARATORS = {"credit": "; ", "license": "; ", "origin": " "}
"""What stands between the parts of each fact."""


def crediting(layer: SiteLayer, parts: Sequence[SiteLayer]) -> SiteLayer:
    """The layer, with the credit, licence and origin of each part in place of its own."""
    credit, licence, origin = (_joined([getattr(part, name) for part in parts], name) for name in SEPARATORS)
    return replace(layer, credit=credit, license=licence, origin=origin)


def _joined(values: list[str], fact: str) -> str:
    """Each part once, as a value may have been joined before."""
    separator = SEPARATORS[fact]
    return separator.join(dict.fromkeys(filter(None, separator.join(values).split(separator))))
