"""Checks what the lists of editions say of the sources that have tagged words."""

import re
from collections.abc import Mapping

from generator.model.canon import BY_ID
from generator.verify.compare import ABSENT
from generator.verify.expected import Document, Expected
from generator.verify.inspection import Inspection

_LANGUAGES = {"hebrew": "hbo|he|heb|arc", "greek": "grc|el|ell"}


def of_source(expected: Expected) -> dict[str, Document]:
    """What decides a source's entry in the lists of editions, for each book in which it has words."""
    return {
        book: {
            "attribution": attribution(expected),
            "language": original_language(expected),
            "numbered": any("strongs" in row for row in rows),
        }
        for book in expected.books
        if (rows := rows_of_book(expected, book))
    }


def check_listing(
    inspection: Inspection, book: str, sources: Mapping[str, Mapping[str, Document]], listed: list[Document]
) -> None:
    """`sources` has what `of_source` gave for each one that was checked. Only all of them show which is the best."""
    tagged = {each["id"]: each for each in listed if book in sources.get(each["id"], ())}
    language = "hebrew" if BY_ID[book].testament == "OT" else "greek"
    drawbacks = {
        source: (facts["language"] != language, bool(each.get("supersededBy")), not facts["numbered"])
        for source, each in tagged.items()
        if (facts := sources[source][book])["language"]
    }
    ranks = {source: rank for rank, source in enumerate(sorted(drawbacks, key=drawbacks.__getitem__), 1)}
    for each in (each for each in listed if each["id"] in sources):
        source, words = each["id"], each.get("words", ABSENT)
        wanted: object = ABSENT
        if source in tagged:
            rank = ranks.get(source, 0)
            if rank and len(sources) < len(listed) and isinstance(words, dict):
                rank = words.get("original") or rank
            wanted = {"attribution": sources[source][book]["attribution"], "original": rank}
        inspection.compare(f"tables/editions/{book}.json", {source: wanted}, {source: words}, exact=True)


def rows_of_book(expected: Expected, book: str) -> list[Document]:
    layer = expected.layers.get("words")
    return [row for ref in expected.books[book] for row in layer.get(ref, [])] if layer else []


def original_language(expected: Expected) -> str | None:
    tag = expected.metadata["language"].lower()
    return next((name for name, tags in _LANGUAGES.items() if re.fullmatch(f"({tags})(-.*)?", tag)), None)


def attribution(expected: Expected) -> object:
    facts = expected.metadata
    return expected.layers["words"].get("attribution") or f"{facts['name']}. Licence: {facts['license']}"
