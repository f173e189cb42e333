"""A dishonest mirror: a copy of a site in which John 3:16 is changed everywhere, with as many hashes as it likes."""

import gzip
import json
import shutil

from generator.protocol import sorted_lines
from generator.verify import hashes
from tests.sites import load

REF, TRUE, FALSE = "jn.3.16", "God so loved the world", "God so hated the world"

FORGERIES = ("leaf", "proofs", "root")
"""How far up the tree the mirror recomputes: the verse's hash; every node below the root; or its own root too."""

FORGED_INDEXES = {
    "For God so hated the world": {"splits": {"hated": "loved"}},
    "For God so ħoved the world": {"letters": {"ħ": "l"}},
    "For God so lived the world": {"respellings": [{"pattern": "li", "replacement": "lo"}]},
    "For God so despised the world": {"vocabulary": {"despised": "loved"}},
    "For good so loved the world": {"vocabulary": {"good": "god"}},
    "For God so loved the word": {"vocabulary": {"word": "wrld", "world": "wrld"}},
    "whosoever believeth in him should ... perish": {"alignment": {"language": "xx", "runs": []}},
}
"""Misquotations of REF, each with a change to the search index by which the resolver calls it exact."""


def forge_index(site, quotation):
    changes, index = dict(FORGED_INDEXES[quotation]), site / "tables/search/index.json"
    forge_vocabulary(site, changes.pop("vocabulary", {}))
    index.write_text(json.dumps(load(index) | changes))


def forge_vocabulary(site, rows):
    for path in site.glob("tables/search/words*.json"):
        honest = dict(line.split("\t") for line in load(path).split("\n")[:-1])
        path.write_text(json.dumps(sorted_lines.write(honest | rows)))


HIDDEN_VERSES = [
    ("jn.3", 17, ["John 3:16-18", "John 3:17-18", "John 3:16-17"]),
    ("jn.3", 36, ["John 3", "John 3:30ff"]),
    ("jn.3", 1, ["John 3", "John 2:25-3:2"]),
    ("gn.1", 1, ["Genesis 1"]),
    ("jd.1", 25, ["Jude 1"]),
]
"""A chapter, a verse to hide from it, and the passages that would then be incomplete."""


def hide_verse(site, mirror, chapter, hidden):
    """Copy a site in the full layout, which has a true proof of each verse whatever its tables say, less one verse."""
    shutil.copytree(site, mirror, ignore=shutil.ignore_patterns("verses", "resolve", "foundation"))
    table, document = load(mirror / "tables/source.json"), load(mirror / f"api/v1/chapters/{chapter}")
    outline = table["chapters"][chapter]
    outline |= {"last": hidden - 1} if hidden == outline["last"] else {"missing": [hidden]}
    del document["verses"][hidden - 1]
    for path, changed in (("tables/source.json", table), (f"api/v1/chapters/{chapter}", document)):
        (mirror / path).write_text(json.dumps(changed, separators=(",", ":")))
    return mirror


def forge(site, mirror, forgery="root"):
    """Copy `site` to the new folder `mirror`, and change the verse in every source and file. Returns `mirror`."""
    replacements = {TRUE: FALSE}
    for export in site.glob("exports/*.jsonl.gz"):
        replacements |= _changed_hashes(export, forgery)
    for path in shutil.copytree(site, mirror).rglob("*"):
        if not path.is_file():
            continue
        packed = path.suffix == ".gz"
        content = original = gzip.decompress(path.read_bytes()) if packed else path.read_bytes()
        for old, new in replacements.items():
            content = content.replace(old.encode(), new.encode())
        if content != original:
            path.write_bytes(gzip.compress(content) if packed else content)
    return mirror


def _changed_hashes(export, forgery):
    verses = [json.loads(line) for line in gzip.decompress(export.read_bytes()).splitlines()[1:]]
    true = hashes.tree([hashes.leaf(verse["ref"], verse["text"]) for verse in verses])
    false = hashes.tree([hashes.leaf(verse["ref"], verse["text"].replace(TRUE, FALSE)) for verse in verses])
    levels = list(zip(true, false, strict=True))[: {"leaf": 1, "proofs": -1, "root": None}[forgery]]
    return {old: new for olds, news in levels for old, new in zip(olds, news, strict=True) if old != new}
