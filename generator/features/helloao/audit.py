"""Compares the words of each chapter in HelloAO's forms with the export. The rebuild accounts for the rest."""

from contextlib import suppress
from typing import Any

from generator.errors import SiteError
from generator.fetch.reader import read_json
from generator.model.canon import BY_ID
from generator.verify.expected import Expected
from generator.verify.inspection import MALFORMED, Inspection


def check(inspection: Inspection, expected: Expected) -> None:
    site, home = inspection.at_root(), f"api/{expected.source}"
    if not _is_compatible(inspection):
        return
    for ref in inspection.sample(list(expected.chapters)):
        book, chapter = ref.split(".")
        wanted = [(verse["verse"], _letters(verse["text"])) for verse in expected.chapters[ref]]
        for path in (f"{home}/{BY_ID[book].usfm}/{chapter}{form}.json" for form in ("", ".simple")):
            if (document := site.json(path, shape=dict)) is not None and _verses(document) != wanted:
                site.fault(path, "differs from the verses")


def _is_compatible(inspection: Inspection) -> bool:
    with suppress(SiteError, *MALFORMED):
        return "helloao" in read_json(inspection.reader, "tables/build.json").get("compatible", ())
    return False


def _verses(document: Any) -> list[tuple[int, str]] | None:
    with suppress(*MALFORMED):
        verses = [item for item in document["chapter"]["content"] if item["type"] == "verse"]
        return [(verse["number"], _letters("".join(map(_text, verse.get("content", [verse]))))) for verse in verses]
    return None


def _text(piece: Any) -> str:
    return piece if isinstance(piece, str) else str(piece.get("text", ""))


def _letters(text: str) -> str:
    """These forms leave out the spaces where a line ends or a note stands."""
    return "".join(text.split())
