"""Tells the pages which study layers the site has, and whom to credit for them."""

from typing import NamedTuple

import orjson

from generator.build.model import Site, Source
from generator.output.files import Files
from generator.protocol import addresses
from generator.protocol.edition_tables import StudyTable
from generator.protocol.feature import site_layer_types


class LayerCredit(NamedTuple):
    title: str
    attribution: str


def files(site: Site) -> Files:
    tagged = [source for source in site.shared if source.tagged_books]
    table: StudyTable = {
        "layers": {name: layer.attribution for name, layer in site.layers.items()},
        "originalBooks": sorted({book for source in tagged if source.is_original for book in source.tagged_books}),
        "ownBooks": {source.id: list(source.tagged_books) for source in tagged if not source.is_original},
    }
    yield (addresses.STUDY_TABLE,), orjson.dumps(table)


def credits_for(site: Site, edition: Source) -> list[LayerCredit]:
    """Of every layer that this edition's pages can show."""
    sources = {each.id: each for each in (*site.shared, edition)}.values()
    tagged = [each for each in sources if each.is_original or (each.id == edition.id and each.tagged_books)]
    return [
        *(LayerCredit(site_layer_types()[name].title, layer.attribution) for name, layer in site.layers.items()),
        *(LayerCredit(f"Words of {source.id}", source.words_attribution) for source in tagged),
    ]
