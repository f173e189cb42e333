"""The credit of a site layer that is made from several people's files."""

from collections.abc import Sequence
from dataclasses import replace

from generator.scripture.site_layers import SiteLayer

SEPARATORS = {"credit": "; ", "license": "; ", "origin": " "}
"""What stands between the parts of each fact."""


def crediting(layer: SiteLayer, parts: Sequence[SiteLayer]) -> SiteLayer:
    """The layer, with the credit, licence and origin of each part in place of its own."""
    credit, licence, origin = (
        separator.join(dict.fromkeys(filter(None, (getattr(part, name) for part in parts))))
        for name, separator in SEPARATORS.items()
    )
    return replace(layer, credit=credit, license=licence, origin=origin)
