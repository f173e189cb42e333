"""Writes the table of English names and subjects from its lists: python -m tools.write_passage_names"""

import gzip
from collections.abc import Iterator
from typing import Literal

from generator.features.search.passages import english, keys, names
from generator.ingest.table_passages import PassageReader
from generator.model.site_layers import DEFAULT_NUMBERING
from generator.protocol.limits import LIMITS

_KINDS: dict[str, Literal["passage", "subject", "heading"]] = {
    "old-testament": "passage",
    "new-testament": "passage",
    "subjects": "subject",
    "naves": "heading",
}


def entries() -> Iterator[names.Entry]:
    reader = PassageReader(DEFAULT_NUMBERING, LIMITS["passageVerses"])
    for file, kind in _KINDS.items():
        for line in (english.FOLDER / f"{file}.tsv").read_text("utf-8").splitlines():
            if not line.startswith("#"):
                refs, called = line.split("\t")
                yield names.Entry(kind, called.split(" | "), [reader.runs(ref) for ref in refs.split()])


def content() -> bytes:
    return b"\f".join(names.contents(list(entries()), keys.rules("en"), DEFAULT_NUMBERING, english.KEY_FILES))


if __name__ == "__main__":
    english.TABLE.write_bytes(gzip.compress(content(), mtime=0))
