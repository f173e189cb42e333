"""The documents that are cut from a source's layers. routes.js makes the same ones."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from generator.features.words.expanding import FIELDS
from generator.model.layer_types import LAYER_TYPES
from generator.model.layers import TITLE
from generator.model.markup import MARKUP, NOTES
from generator.model.words import WORDS
from generator.protocol.documents import Annotation, Annotations
from generator.protocol.tables import LayerFacts


def facts() -> dict[str, LayerFacts]:
    """The site table's part."""
    return {
        name: {
            "key": kind.key,
            "notes": list(NOTES) if kind is MARKUP else [],
            "fields": FIELDS if kind is WORDS else {},
        }
        for name, kind in LAYER_TYPES.items()
    }


def annotations(
    ref: str, source: str, marks: Iterable[dict[str, Any]], kinds: list[str], accepted: list[Annotation]
) -> Annotations:
    """`ref` is a chapter's, or that of some of its verses. `marks` are theirs, and those of these `kinds` are notes.

    The readers' `accepted` notes follow the source's own.
    """
    chapter = ".".join(ref.split(".")[:2])
    listed: list[Annotation] = []
    counts: Counter[str] = Counter()
    for mark in (mark for mark in marks if mark["kind"] in kinds):
        place = chapter if mark["verse"] == TITLE else f"{chapter}.{mark['verse']}"
        counts[place] += 1
        note: Annotation = {
            "id": f"{source}:{place}:{counts[place]}",
            "kind": mark["kind"],
            "ref": place,
            "start": mark["start"],
            "text": mark["text"],
            "source": source,
        }
        if "anchor" in mark:
            note["anchor"] = mark["anchor"]
        if "targets" in mark:
            note["targets"] = mark["targets"].split(" ")
        listed.append(note)
    listed += accepted
    return {"ref": ref, "source": source, "count": len(listed), "annotations": listed}
