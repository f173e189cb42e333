"""A source's layers as files: one for each layer and chapter, from which a resolver cuts verses and ranges."""

import orjson

from generator.protocol import addresses, layer_documents
from generator.protocol.documents import Annotation
from generator.scripture.layer_types import LAYER_TYPES
from generator.scripture.markup import MARKUP, NOTES
from generator.site.model import Files
from generator.site.scripture import Scripture


def files(scripture: Scripture) -> Files:
    source, edition = scripture.source, scripture.edition
    for ref in edition.by_ref:
        rows = {name: layer.json_rows(ref) for name, layer in edition.layers.items()}
        for name, listed in rows.items():
            document = {"ref": ref, "source": source.id, LAYER_TYPES[name].key: listed}
            yield (source.prefix + addresses.layer(name, ref),), orjson.dumps(document)
        # A compact source leaves these to the resolver, as it does its verses.
        if source.has_annotations and not source.compact:
            marks, accepted = rows.get(MARKUP.name, ()), _accepted(scripture, ref)
            notes = layer_documents.annotations(ref, source.id, marks, list(NOTES), accepted)
            yield (source.prefix + addresses.layer(addresses.ANNOTATIONS, ref),), orjson.dumps(notes)


def _accepted(scripture: Scripture, ref: str) -> list[Annotation]:
    if ref not in scripture.edition.notes_by_chapter:
        return []
    from generator.site import notes

    return notes.annotations(scripture.source, scripture.edition.notes_by_chapter[ref])
