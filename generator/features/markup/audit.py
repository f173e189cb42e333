"""Compares the files of a source's layers with the layers that its export carries."""

from generator.features.words import audit as tagged_words
from generator.verify.compare import ABSENT
from generator.verify.expected import Document, Expected
from generator.verify.inspection import Inspection
from generator.verify.signatures import notes as accepted

_NOTES = ("note", "crossref", "argument", "parallel")


def folders(expected: Expected, *, full: bool) -> list[str]:
    notes = ["annotations"] if full and _has_annotations(expected) else []
    return [f"api/v1/{name}" for name in (*expected.layers, *notes)]


def check_chapter(inspection: Inspection, expected: Expected, ref: str, *, full: bool) -> None:
    head = {"ref": ref, "source": expected.source}
    if "markup" in expected.layers:
        inspection.json(f"api/v1/markup/{ref}", head | {"marks": expected.layers["markup"].get(ref, [])}, exact=True)
    if "words" in expected.layers:
        tagged_words.check_chapter(inspection, expected, ref, full=full)
    if full and _has_annotations(expected):
        notes = _annotations(expected, ref) + accepted.annotations(expected, ref)
        inspection.json(f"api/v1/annotations/{ref}", head | {"count": len(notes), "annotations": notes}, exact=True)


def _has_annotations(expected: Expected) -> bool:
    return "markup" in expected.layers or bool(expected.notes)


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
