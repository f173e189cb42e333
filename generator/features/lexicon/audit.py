"""Compares the tables of the lexicon with the layer's export."""

from collections.abc import Mapping

from generator.features.lexicon.tables import Spellings
from generator.verify.expected import Document
from generator.verify.inspection import Inspection

_FOLDER = "tables/lexicon"
_KEYS = ("lemma", "transliteration", "pronunciation", "gloss", "definition", "derivation", "usage")


def check(inspection: Inspection, _facts: Mapping[str, str], rows: list[list[str]]) -> None:
    packs: dict[str, Document] = {}
    glosses: dict[str, Document] = {}
    for word_id, *cells in rows:
        letter, digits = word_id[0], word_id[1:]
        entry = dict.fromkeys(_KEYS, "") | dict(zip(_KEYS, cells, strict=False))
        packs.setdefault(letter + (digits[:-2] or "0"), {})[word_id] = entry
        short = {key: entry[key] for key in ("transliteration", "gloss")}
        glosses.setdefault(f"glosses-{letter}{digits[:-3] or 0}", {})[word_id] = short
    inspection.json(f"{_FOLDER}/index.json", {"packs": list(packs)}, exact=True)
    tables = packs | glosses
    for name in inspection.sample(list(tables)):
        inspection.json(f"{_FOLDER}/{name}.json", tables[name], exact=True)
    # It can lead to the wrong entry, but cannot misquote one.
    inspection.json(f"{_FOLDER}/spellings.json", shape=Spellings)
    inspection.reject_unexpected_files(_FOLDER, {f"{_FOLDER}/{name}.json" for name in (*tables, "spellings")})
