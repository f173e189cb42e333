"""Compares each chapter's recordings with the layer that the export carries."""

from generator.verify.compare import ABSENT
from generator.verify.expected import Document, Expected
from generator.verify.inspection import Inspection


def check(inspection: Inspection, expected: Expected) -> None:
    if (layer := expected.layers.get("audio")) is None:
        return
    site_root = expected.home.removesuffix(inspection.prefix)
    for ref in inspection.sample(list(expected.chapters)):
        rows = layer.get(ref, [])
        recordings = [_recording(row, rows, site_root) for row in rows if "url" in row]
        head = {"ref": ref, "source": expected.source, "attribution": layer.get("attribution", "")}
        inspection.json(f"api/v1/audio/{ref}", head | {"recordings": recordings}, exact=True)


def _recording(row: Document, rows: list[Document], site_root: str) -> Document:
    timed = [each for each in rows if "milliseconds" in each and each.get("reader") == row.get("reader")]
    return {
        "url": row["url"] if "://" in row["url"] else site_root + row["url"],
        "reader": row.get("reader", ABSENT),
        "timings": {str(each["verse"]): each["milliseconds"] / 1000 for each in timed} or ABSENT,
    }
