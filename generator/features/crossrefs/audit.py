"""Compares the tables of cross references with the layer's export."""

from collections.abc import Mapping

from generator.verify.inspection import Inspection

_FOLDER = "tables/crossrefs"


def check(inspection: Inspection, facts: Mapping[str, str], rows: list[list[str]]) -> None:
    chapters: dict[str, dict[int, list[str]]] = {}
    for ref, targets in rows:
        book, chapter, verse = ref.split(".")
        chapters.setdefault(f"{book}.{chapter}", {}).setdefault(int(verse), []).append(targets)
    index = {"numbering": facts.get("numbering", "eng"), "chapters": list(chapters)}
    inspection.json(f"{_FOLDER}/index.json", index, exact=True)
    for ref in inspection.sample(list(chapters)):
        table = {str(verse): " ".join(targets) for verse, targets in chapters[ref].items()}
        inspection.json(f"{_FOLDER}/{ref}.json", table, exact=True)
    inspection.reject_unexpected_files(_FOLDER, {f"{_FOLDER}/{ref}.json" for ref in chapters})
