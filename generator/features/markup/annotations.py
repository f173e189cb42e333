"""A chapter's annotations, as the build writes them. routes.js makes the same for any of its verses."""

from collections import Counter
from collections.abc import Iterable

from generator.model.layers import TITLE
from generator.model.markup import NOTES
from generator.protocol.documents import Json


def document(ref: str, source: str, marks: Iterable[Json], accepted: list[Json]) -> Json:
    """Those of the chapter `ref`. The readers' `accepted` notes follow the source's own."""
    listed: list[Json] = []
    counts: Counter[str] = Counter()
    for mark in (mark for mark in marks if mark["kind"] in NOTES):
        place = ref if mark["verse"] == TITLE else f"{ref}.{mark['verse']}"
        counts[place] += 1
        note: Json = {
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
