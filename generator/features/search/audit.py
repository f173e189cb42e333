"""Compares a source's search index with its export."""

import orjson

from generator.features.search import form_lines
from generator.verify.expected import Expected
from generator.verify.inspection import MALFORMED, Inspection


def check(inspection: Inspection, expected: Expected) -> None:
    """The packs hold a copy of every verse. The rest of the index can misrank a verse but not misquote it."""
    index, texts = inspection.json("tables/search/index.json"), list(expected.texts.values())
    try:
        size, counts = index["packSize"], {"words": index["lexicons"], "places": index["shards"]}
        packs = {f"text-{n}": texts[start : start + size] for n, start in enumerate(range(0, len(texts), size))}
        if not packs:
            raise ValueError
        others = [f"{kind}-{n}" for kind, count in counts.items() for n in range(min(count, 1000))]
    except MALFORMED:
        inspection.fault("tables/search/index.json", "not a search index")
        return
    for name in inspection.sample([*packs, *others]):
        path = f"tables/search/{name}.json"
        if name not in packs:
            inspection.json(path, convert=form_lines.read if name.startswith("words") else None)
        # A resolver finds a verse in a pack by its line, so even white space matters.
        elif inspection.read(path) not in (None, orjson.dumps(packs[name], option=orjson.OPT_INDENT_2)):
            inspection.fault(path, "differs from the verses")
