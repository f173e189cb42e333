"""Compares a source's search index with its export."""

import orjson

from generator.features.search.tables import Places, SearchIndex
from generator.verify.expected import Expected
from generator.verify.inspection import Inspection


def check(inspection: Inspection, expected: Expected) -> None:
    """The packs hold a copy of every verse. The rest of the index can misrank a verse but not misquote it."""
    if not (index := inspection.json("tables/search/index.json", shape=SearchIndex)):
        return
    size, texts = max(index["packSize"], 1), list(expected.texts.values())
    packs = {f"text-{n}": texts[start : start + size] for n, start in enumerate(range(0, len(texts), size))}
    counts = {"words": index["lexicons"], "places": index["shards"]}
    others = [f"{kind}-{n}" for kind, count in counts.items() for n in range(min(count, 1000))]
    for name in inspection.sample([*packs, *others]):
        path = f"tables/search/{name}.json"
        if name not in packs:
            inspection.json(path, shape=str if name.startswith("words") else Places)
        # A resolver finds a verse in a pack by its line, so even white space matters.
        elif inspection.read(path) not in (None, orjson.dumps(packs[name], option=orjson.OPT_INDENT_2)):
            inspection.fault(path, "differs from the verses")
