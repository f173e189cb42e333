"""The routes of a source's layers. Each answer is cut from a layer's file for the chapter."""

from typing import Any

import orjson

from generator.protocol import addresses, layer_documents
from generator.protocol.problems import Problem
from generator.protocol.references import Reference
from generator.resolver import answers, by_reference
from generator.resolver.answers import Answer
from generator.resolver.request import Call
from generator.resolver.scripture import PublishedSource
from generator.scripture.markup import MARKUP


def layer(call: Call) -> Answer:
    source, reference, _, _ = by_reference.in_a_chapter(call)
    name = call.parts["layer"]
    rows = _rows(call, source, reference, name)
    document = {"ref": str(reference), "source": call.source, call.site["layers"][name]["key"]: rows}
    return answers.document(call, orjson.dumps(document))


def annotations(call: Call) -> Answer:
    source, reference, book, n = by_reference.in_a_chapter(call)
    chapter, noted = f"{book}.{n}", source.outline["notes"]
    has_only_notes = noted and MARKUP.name not in source.outline["layers"]
    marks = [] if has_only_notes else _rows(call, source, reference, MARKUP.name)
    notes = source.store.json(source.prefix + addresses.notes_table(chapter)) if chapter in noted else []
    notes = [note for note in notes if _includes(reference, int(note["ref"].rpartition(".")[2]))]
    kinds = call.site["layers"][MARKUP.name]["notes"]
    document = layer_documents.annotations(str(reference), call.source, marks, kinds, notes)
    return answers.document(call, orjson.dumps(document))


def _rows(call: Call, source: PublishedSource, reference: Reference, name: str) -> list[dict[str, Any]]:
    """The layer's rows for the verses that were asked for."""
    if name not in source.outline["layers"]:
        raise Problem("lacks_layer", source=source.id, name=name)
    document = source.store.json(source.prefix + addresses.layer(name, f"{reference.book}.{reference.chapter}"))
    return [row for row in document[call.site["layers"][name]["key"]] if _includes(reference, row["verse"])]


def _includes(reference: Reference, verse: int) -> bool:
    return not reference.first or reference.first <= verse <= (reference.last or reference.first)
