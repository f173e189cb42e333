"""Compares a source's concordance with the words that its export carries."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from copy import copy

from generator.features.words.tables import Concordance
from generator.protocol.tables import SourceTable
from generator.verify.expected import Document, Expected
from generator.verify.inspection import Inspection
from generator.verify.names import SITE_TABLE, SOURCE_TABLE
from generator.verify.originals import attribution
from generator.verify.site_layers import export_path

_FOLDER = "tables/concordance"
_INDEX = f"{_FOLDER}/index.json"

_Uses = dict[str, dict[str, list[tuple[str, str]]]]
"""By id and then by book, each word with its verse's numbers."""


def check(inspection: Inspection, expected: Expected) -> Expected:
    """Returns the source as it is published: with the numbers that its lemmas were matched to."""
    lemmas = _checked_lemmas(inspection, expected)
    published = copy(expected)
    published.layers = expected.layers | {"words": _numbered(expected, lemmas)}
    packs: dict[str, _Uses] = defaultdict(lambda: defaultdict(lambda: defaultdict(list)))
    for ref, row in _rows(published):
        book, chapter = ref.split(".")
        for word, ids in zip(row["words"].split("|"), row.get("strongs", "").split("|"), strict=False):
            for word_id in set(ids.split()):
                packs[word_id[0] + (word_id[1:-2] or "0")][word_id][book].append((f"{chapter}.{row['verse']}", word))
    inspection.json(
        _INDEX, {"attribution": attribution(expected), "packs": sorted(packs), "lemmas": lemmas}, exact=True
    )
    for name in inspection.sample(sorted(packs)):
        found = inspection.json(path := f"{_FOLDER}/{name}.json", shape=Concordance)
        if found is not None and (wrong := next(_wrong_ids(expected, packs[name], found), None)):
            inspection.fault(path, f"wrong places for {wrong[:20]}")
    inspection.reject_unexpected_files(_FOLDER, {f"{_FOLDER}/{name}.json" for name in packs})
    _check_listing(inspection, expected.source, {name[0] for name in packs})
    return published


def _rows(expected: Expected) -> Iterator[tuple[str, Document]]:
    return ((ref, row) for ref in expected.chapters for row in expected.layers["words"].get(ref, []))


def _checked_lemmas(inspection: Inspection, expected: Expected) -> dict[str, str]:
    """A lemma that is one entry's headword must have that entry's id. The rebuild checks those that differ from it."""
    index = inspection.json(_INDEX)
    claimed = index["lemmas"] if isinstance(index, dict) and isinstance(index.get("lemmas"), dict) else {}
    bare = {lemma for _, row in _rows(expected) if "strongs" not in row for lemma in row.get("lemmas", "").split("|")}
    export = inspection.reader.read(export_path("lexicon")) if bare - {""} else None
    ids = defaultdict(list)
    for line in (export or b"").decode(errors="replace").split("\n"):
        if line.startswith("G"):
            word_id, _, cells = line.partition("\t")
            ids[unicodedata.normalize("NFC", cells.partition("\t")[0])].append(word_id)
    known = {word_id for listed in ids.values() for word_id in listed}
    lemmas = {lemma: str(word_id) for lemma, word_id in claimed.items() if lemma in bare and str(word_id) in known}
    for lemma in bare & lemmas.keys():
        if (same := ids.get(unicodedata.normalize("NFC", lemma))) and same != [lemmas[lemma]]:
            inspection.fault(_INDEX, f"gives {lemma[:40]} a number that the lexicon does not")
    return lemmas


def _numbered(expected: Expected, lemmas: dict[str, str]) -> dict[str, list[Document]]:
    layer: Document = expected.layers["words"] | {ref: [] for ref, _ in _rows(expected)}
    for ref, row in _rows(expected):
        ids = [] if "strongs" in row else [lemmas.get(lemma, "") for lemma in row.get("lemmas", "").split("|")]
        layer[ref].append(row | {"strongs": "|".join(ids)} if any(ids) else row)
    return layer


def _wrong_ids(expected: Expected, uses: _Uses, found: Document) -> Iterator[str]:
    for word_id in sorted(uses.keys() | found.keys()):
        wanted, listed = uses.get(word_id, {}), found.get(word_id, {})
        if not wanted or list(wanted) != list(listed):
            yield word_id
            continue
        for book, words in wanted.items():
            places = listed[book].split(" ")
            if len(places) != len(words) or not all(
                _is_place_of(expected, book, place, *word) for place, word in zip(places, words, strict=True)
            ):
                yield word_id


def _is_place_of(expected: Expected, book: str, place: str, verse: str, word: str) -> bool:
    label, _, span = place.partition(":")
    if label != verse or not span:
        return label == verse
    if not re.fullmatch("[0-9]{1,9}-[0-9]{1,9}", span):
        return False
    ref, (start, end) = f"{book}.{verse}", map(int, span.split("-"))
    text = expected.texts.get(ref) or expected.apparatus[ref.removesuffix(".0")]["title"]
    return end <= len(text) and text[start:end] == word


def _check_listing(inspection: Inspection, source: str, letters: set[str]) -> None:
    """The site table must offer the source for each kind of number that it has."""
    table = Inspection(inspection.reader).json(SITE_TABLE)
    offered = table.get("concordances") if isinstance(table, dict) else None
    if isinstance(table, dict) and "library" in table:
        own = inspection.json(SOURCE_TABLE, shape=SourceTable) or {}
        offered = {letter: [source] for letter in own.get("strongsLetters", ())}
    for letter in sorted(letters):
        if not (isinstance(offered, dict) and isinstance(offered.get(letter), list) and source in offered[letter]):
            inspection.at_root().fault(SITE_TABLE, f"lacks the concordance of {source}")
