"""Writes the modern English wording that search uses, from the World English Bible, which is in the public domain.

apt-get install sword-text-web
python -m tools.write_modern_wording /usr/share/sword/mods.d/engWEB2015eb.conf
"""

import gzip
import sys

from generator.features.search import wording_index, wordings
from generator.ingest import pipeline
from generator.progress import Progress
from generator.protocol import numbering_tables
from generator.store.registry import Entry


def content(module: str) -> bytes:
    edition, _ = pipeline.ingest(Entry("web"), [module], pipeline.Choices(books="66"), Progress())
    shards = wording_index.shards(edition, numbering_tables.of_edition(edition), wordings.SHARDS)
    return b"".join(shard + b"\n" for shard in shards)


if __name__ == "__main__":
    wordings.MODERN_ENGLISH.write_bytes(gzip.compress(content(sys.argv[1]), mtime=0))
