"""Chooses the wordings that a site publishes: indexes of an edition's words, which help the search of the others.

Only a few editions of each language have one, so that no source's cost grows with the number of sources.
"""

import gzip

import orjson

from generator import bundled
from generator.build.model import Site, Source
from generator.features.search.tables import Wording, Wordings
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


def shard_count(source: Source) -> int:
    return SHARDS if source.count >= SMALL else FEW_SHARDS


def helping_editions(sources: list[Source]) -> list[Source]:
    """Those of one language that have a wording. A draft would keep changing it, and nobody types old spelling."""
    able = [source for source in sources if source.pinned and not source.spelling and not source.superseded_by]
    best_first = sorted(able, key=lambda source: (source.count < SMALL, not source.default, source.id))
    return best_first[:MAX_EDITIONS] if len(sources) > 1 else []


def has_modern_english(site: Site) -> bool:
    return any(source.metadata.is_english and source.count >= SMALL for source in site.sources)


def tables(site: Site) -> dict[str, Wordings]:
    """By path. A library has one for each language."""
    by_language = {
        language: [
            Wording(name=each.id, language=language, shards=shard_count(each)) for each in helping_editions(sources)
        ]
        for language, sources in site.by_language.items()
    }
    if has_modern_english(site):
        by_language["en"].insert(0, Wording(name=_MODERN_ENGLISH_FOLDER, language="en", shards=SHARDS))
    if site.is_library:
        return {addresses.wordings_of(tag): Wordings(stride=STRIDE, wordings=own) for tag, own in by_language.items()}
    return {
        addresses.WORDINGS: Wordings(stride=STRIDE, wordings=[each for own in by_language.values() for each in own])
    }


def list_files(by_path: dict[str, Wordings]) -> Files:
    return (((path,), orjson.dumps(table)) for path, table in by_path.items())


def modern_english_files() -> Files:
    with gzip.open(MODERN_ENGLISH) as lines:
        for n, line in enumerate(lines):
            yield (addresses.wording_shard(_MODERN_ENGLISH_FOLDER, n),), line
