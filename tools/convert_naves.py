"""Writes the subjects of Nave's Topical Bible that our own list lacks, each with its best known passages.

apt-get install sword-dict-naves
python -m tools.convert_naves /usr/share/sword/modules/lexdict/zld/nave/nave
"""

import re
import struct
import sys
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from generator.features.search import renown
from generator.features.search.passages import english, keys
from generator.ingest.kjv1769 import kjv
from generator.ingest.table_passages import PassageReader
from generator.model.schemes import places_of
from generator.model.site_layers import DEFAULT_NUMBERING
from tools import write_passage_names

CREDIT = (
    "# From Nave's Topical Bible, by Orville J. Nave, in the public domain, as CrossWire's module Nave 3.0 has it.\n"
    "# Written by tools/convert_naves.py. ../english.py describes the format.\n"
)
_KEPT, _MAX_VERSES = 5, 20


def articles(module: str) -> Iterator[tuple[str, str]]:
    """(heading, TEI). The module is compressed blocks, each of which starts with a list of its articles."""
    blocks = Path(f"{module}.zdt").read_bytes()
    for start, size in struct.iter_unpack("<II", Path(f"{module}.zdx").read_bytes()):
        text = zlib.decompress(blocks[start : start + size]).decode(errors="replace")
        yield from re.findall(r'(?s)<entryFree n="([^"]+)">(.*?)</entryFree>', text)


def rows(module: str) -> Iterator[str]:
    reader, ranks = PassageReader(DEFAULT_NUMBERING, _MAX_VERSES), dict(renown.ranks())
    printed = {word for _, text in kjv().verses() for word in re.findall(r"[\w-]+", text)}
    # A search for a person or a place is better served by its verses.
    proper = {word.lower() for word in printed} - printed
    key_of = keys.Keys(keys.rules("en")).of
    own = (entry for entry in write_passage_names.entries() if entry.kind != "heading")
    taken = {frozenset(key_of(name)) for entry in own for name in entry.names}

    cited: dict[str, Counter[str]] = {}
    others = defaultdict(list)
    for heading, text in articles(module):
        refs = [reader.runs(ref) for ref in re.findall('osisRef="([^"]+)"', text) if reader.is_one(ref)]
        if proper.intersection(re.findall(r"[\w-]+", heading.lower())) or frozenset(key_of(heading)) in taken:
            continue
        if len(set(refs)) >= _KEPT:
            cited[heading] = Counter(ref for ref in refs if "," not in ref)
        elif not refs and len(targets := re.findall('target="Nave:([^"]+)"', text)) == 1:
            others[targets[0]].append(heading.lower())
    everywhere = Counter(ref for refs in cited.values() for ref in refs)
    for heading, counts in cited.items():
        renowned = {ref: max(ranks.get(place, 0) for place in places_of(ref)) for ref in counts}
        merits = {ref: (renowned[ref] + count, everywhere[ref]) for ref, count in counts.items()}
        best = sorted(merits, key=merits.__getitem__, reverse=True)[:_KEPT]
        yield f"{' '.join(best)}\t{' | '.join([heading.capitalize(), *others[heading]])}\n"


if __name__ == "__main__":
    (english.FOLDER / "naves.tsv").write_text(CREDIT + "".join(rows(sys.argv[1])), "utf-8")
