"""Chooses the wordings that a site publishes: indexes of an edition's words, which help the search of the others.

Only a few editions of each language have one, so that no source's cost grows with the number of sources.
"""

import gzip
from collections import defaultdict

import orjson

from generator import bundled
from generator.build.model import Site, Source
from generator.features.search.tables import Wording, Wordings
from generator.model.edition import Metadata
from generator.output.files import Files
from generator.protocol import addresses

MODERN_ENGLISH = bundled.PACKAGE / "features/search/modern-english.jsonl.gz"
"""The World English Bible's wording and more, with a shard on each line. tools/write_modern_wording.py makes it."""

MAX_EDITIONS = 3
"""Of one language."""

SHARDS, FEW_SHARDS = 256, 4
SMALL = 2000
"""A source with fewer verses has few shards, and does not bring the modern wording, which would dwarf it."""

STRIDE = 128

# An edition's folder is named by its id, which cannot have two hyphens in a row.
_MODERN_ENGLISH_FOLDER = "english--modern"


def language_of(metadata: Metadata) -> str:
    return "en" if metadata.is_english else metadata.primary_language


def shard_count(source: Source) -> int:
    return SHARDS if source.count >= SMALL else FEW_SHARDS


def helping_editions(site: Site) -> list[Source]:
    """The editions that have a wording. A draft would keep changing it, and nobody types old spelling."""
    by_language = defaultdict(list)
    for source in site.sources:
        by_language[language_of(source.metadata)].append(source)
    chosen = []
    for sources in by_language.values():
        if len(sources) > 1:
            able = [source for source in sources if source.pinned and not source.spelling and not source.superseded_by]
            chosen += sorted(able, key=lambda source: (source.count < SMALL, not source.default, source.id))[
                :MAX_EDITIONS
            ]
    return chosen


def has_modern_english(site: Site) -> bool:
    return any(source.metadata.is_english and source.count >= SMALL for source in site.sources)


def table(site: Site) -> Wordings:
    wordings = [Wording(name=_MODERN_ENGLISH_FOLDER, language="en", shards=SHARDS)] if has_modern_english(site) else []
    wordings += [
        Wording(name=source.id, language=language_of(source.metadata), shards=shard_count(source))
        for source in helping_editions(site)
    ]
    return Wordings(stride=STRIDE, wordings=wordings)


def list_files(table: Wordings) -> Files:
    yield (addresses.WORDINGS,), orjson.dumps(table)


def modern_english_files() -> Files:
    with gzip.open(MODERN_ENGLISH) as lines:
        for n, line in enumerate(lines):
            yield (addresses.wording_shard(_MODERN_ENGLISH_FOLDER, n),), line
