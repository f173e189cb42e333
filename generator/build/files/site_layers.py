"""The files of the layers that a site has once: each one's export, and the tables that the resolver reads."""

from collections.abc import Callable

from generator.features.crossrefs import files as crossrefs
from generator.features.lexicon import files as lexicon
from generator.model.site_layers import SiteLayer
from generator.output.files import Files
from generator.protocol import addresses

_TABLES: dict[str, Callable[[SiteLayer], Files]] = {"crossrefs": crossrefs.files, "lexicon": lexicon.files}


def files(layer: SiteLayer) -> Files:
    yield (addresses.site_layer_export(layer.name),), layer.content
    yield from _TABLES[layer.name](layer)
