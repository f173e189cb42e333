"""Compares the tables of topics with the layer's export."""

from collections.abc import Mapping

from generator.features.topics.tables import TopicIndex, TopicPack
from generator.verify.inspection import Inspection

_FOLDER = "tables/topics"
_MAX_PACKS = 1000


def check(inspection: Inspection, facts: Mapping[str, str], rows: list[list[str]]) -> None:
    """The table of names can misrank a passage, but not misquote it."""
    inspection.json(f"{_FOLDER}/list.json", {slug: name for slug, name, _ in rows}, exact=True)
    if not (index := inspection.json(f"{_FOLDER}/index.json", shape=TopicIndex)):
        return
    inspection.compare(f"{_FOLDER}/index.json", {"numbering": facts.get("numbering", "eng")}, index)
    packs = [f"{_FOLDER}/{n}.json" for n in range(min(index["packs"], _MAX_PACKS))]
    unseen = {slug: [name, *passages.split(" ")] for slug, name, passages in rows}
    for path in packs:
        for slug, topic in (inspection.json(path, shape=TopicPack) or {}).items():
            if unseen.pop(slug, None) != topic:
                inspection.fault(path, "a topic differs from the layer's export")
                return
    if unseen:
        inspection.fault(f"{_FOLDER}/index.json", f"its files lack {len(unseen):,} of the layer's topics")
    others = (f"{_FOLDER}/{name}.json" for name in ("list", "names-index", "names-entries"))
    inspection.reject_unexpected_files(_FOLDER, {*packs, *others})
