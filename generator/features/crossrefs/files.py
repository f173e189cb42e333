"""The tables of cross references. They keep the layer's own numbers, and a resolver carries those to each edition."""

from collections import defaultdict

import orjson

from generator.features.crossrefs.tables import CrossrefChapter, CrossrefIndex
from generator.model.site_layers import DEFAULT_NUMBERING, SiteLayer
from generator.output.files import Files
from generator.protocol import addresses


def files(layer: SiteLayer) -> Files:
    chapters: dict[str, CrossrefChapter] = defaultdict(dict)
    for ref, targets in layer.rows():
        chapter, _, digits = ref.rpartition(".")
        verses, verse = chapters[chapter], str(int(digits))
        verses[verse] = f"{verses[verse]} {targets}" if verse in verses else targets
    index: CrossrefIndex = {"numbering": layer.numbering or DEFAULT_NUMBERING, "chapters": list(chapters)}
    yield (addresses.crossrefs_table("index"),), orjson.dumps(index)
    for chapter, verses in chapters.items():
        yield (addresses.crossrefs_table(chapter),), orjson.dumps(verses)
