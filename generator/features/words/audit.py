"""Compares what a site publishes of its words layers with the layers that its exports carry."""

import re

from generator.features.words import audit_concordance
from generator.verify.compare import ABSENT, ANY_TEXT
from generator.verify.expected import Document, Expected
from generator.verify.inspection import Inspection
from generator.verify.originals import attribution, original_language, rows_of_book

_VERSE_KEYS = ("ref", "display", "book", "chapter", "verse", "source", "text", "sha256")


def check(inspection: Inspection, expected: Expected) -> None:
    if "words" in expected.layers:
        numbered = audit_concordance.check(inspection, expected)
        for ref in inspection.sample(list(expected.chapters)):
            _check_chapter(inspection, numbered, ref)


def _check_chapter(inspection: Inspection, expected: Expected, ref: str) -> None:
    book, n = ref.split(".")
    if not rows_of_book(expected, book):
        return
    number, layer = (int(n) - 1) // 6, expected.layers["words"]
    if (path := f"tables/words/{book}-{number}.json") not in inspection.seen:
        packed = [each for each in expected.books[book] if (int(each.split(".")[1]) - 1) // 6 == number]
        inspection.json(path, {each: layer.get(each, []) for each in packed}, exact=True)
    if expected.is_full and original_language(expected):
        inspection.json(f"api/v1/words/{ref}", _chapter(expected, ref), exact=True)


def _chapter(expected: Expected, ref: str) -> Document:
    words = {row["verse"]: _words(row) for row in expected.layers["words"].get(ref, [])}
    verses, parts = expected.chapters[ref], expected.apparatus.get(ref, {})
    held = {verse["verse"] for verse in verses}
    held |= {n for bridge in parts.get("bridges", []) for n in range(bridge["first"], bridge["last"] + 1)}
    return {
        "ref": ref,
        "edition": expected.source,
        "source": expected.source,
        "count": len(verses),
        "attribution": attribution(expected),
        "fields": {key: ANY_TEXT for listed in words.values() for word in listed for key in word},
        "verses": [
            {key: verse[key] for key in _VERSE_KEYS}
            | {"language": expected.metadata["language"], "words": words.get(verse["verse"], [])}
            for verse in verses
        ],
        "title": {"ref": ref, "text": parts["title"], "words": words[0]} if 0 in words else ABSENT,
        "missing": [n for n in range(1, max(held)) if n not in held] or ABSENT,
    }


def _words(row: Document) -> list[Document]:
    forms = _forms(row, w="words", s="strongs", l="lemmas", m="morphs", pos="pos")
    words = [{"p": n, **form} for n, form in enumerate(forms, 1)]
    for word, cuts in zip(words, row.get("cuts", "").split("|"), strict=False):
        if cuts:
            word["cuts"] = [int(cut) for cut in cuts.split()]
    opening: list[Document] = []
    readings = _forms(row, place="read_at", w="read", s="read_strongs", m="read_morphs") if "read_at" in row else []
    for reading in readings:
        place = reading.pop("place")
        read, numbers = [reading] if "w" in reading else [], [int(n) for n in re.findall("[0-9]+", place)]
        first, last = numbers[0], numbers[-1]
        if not first:
            opening += read
        elif place.endswith("+"):
            words[first - 1]["q"] = words[first - 1].get("q", [forms[first - 1]]) + read
        else:
            for word in words[first - 1 : last]:
                word["q"] = read if word["p"] == first else []
    if re.match(r"0+\+", row.get("read_at", "")):
        words[0]["q"] = opening + words[0].get("q", forms[:1])
    return words


def _forms(row: Document, **cells: str) -> list[Document]:
    """A record for each item of the row's cells. `cells` names the cell of each key."""
    columns = {key: row[cell].split("|") for key, cell in cells.items() if row.get(cell)}
    records = (zip(columns, items, strict=True) for items in zip(*columns.values(), strict=True))
    forms: list[Document] = [{key: item for key, item in record if item} for record in records]
    for form in forms:
        if " " in form.get("s", ""):
            form["s"], *form["also"] = form["s"].split(" ")
    return forms
