"""Compares the files of a source's layers with the layers that its export carries."""

from generator.verify.compare import ABSENT
from generator.verify.expected import Document, Expected
from generator.verify.inspection import Inspection
from generator.verify.signatures import notes as accepted

_NOTES = ("note", "crossref", "argument", "parallel")


def check(inspection: Inspection, expected: Expected) -> None:
    markup = expected.layers.get("markup")
    for ref in inspection.sample(list(expected.chapters)) if markup is not None or expected.notes else ():
        head = {"ref": ref, "source": expected.source}
        if markup is not None:
            inspection.json(f"api/v1/markup/{ref}", head | {"marks": markup.get(ref, [])}, exact=True)
        if expected.is_full:
            notes = _annotations(expected, ref) + accepted.annotations(expected, ref)
            inspection.json(f"api/v1/annotations/{ref}", head | {"count": len(notes), "annotations": notes}, exact=True)


def _annotations(expected: Expected, ref: str) -> list[Document]:
    notes: list[Document] = []
    for mark in expected.layers.get("markup", {}).get(ref, []):
        if mark["kind"] in _NOTES:
            place = f"{ref}.{mark['verse']}" if mark["verse"] else ref
            number = 1 + len([note for note in notes if note["ref"] == place])
            notes.append(
                {key: mark.get(key, ABSENT) for key in ("kind", "start", "text", "anchor")}
                | {"id": f"{expected.source}:{place}:{number}", "ref": place, "source": expected.source}
                | {"targets": mark["targets"].split(" ") if "targets" in mark else ABSENT}
            )
    return notes
