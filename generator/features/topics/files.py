"""The tables of topics. They keep the layer's own numbers, and a resolver carries those to each edition."""

import re

import orjson

from generator.errors import InputError
from generator.features.search.language.words import shard
from generator.features.search.passages import keys, names
from generator.features.topics.tables import TopicIndex, TopicNames, TopicPack
from generator.model.site_layers import DEFAULT_NUMBERING, SiteLayer
from generator.output.files import Files
from generator.protocol import addresses

_TOPICS_IN_A_PACK = 200


def files(layer: SiteLayer) -> Files:
    rows, numbering = list(layer.rows()), layer.numbering or DEFAULT_NUMBERING
    packs: list[TopicPack] = [{} for _ in range(1 + len(rows) // _TOPICS_IN_A_PACK)]
    for slug, name, passages in rows:
        if slug in (pack := packs[shard(slug, len(packs))]):
            raise InputError(f"{layer.file}: the topic {slug} has two rows. Remove one.")
        pack[slug] = [name, *passages.split(" ")]
    index: TopicIndex = {"numbering": numbering, "packs": len(packs)}
    listed: TopicNames = {slug: name for slug, name, _ in rows}
    for file, table in (("index", index), ("list", listed), *((str(n), pack) for n, pack in enumerate(packs))):
        yield (addresses.topics_table(file),), orjson.dumps(table)

    entries = [names.Entry("topic", [name], re.findall(r"(\S+)=", scored)) for _, name, scored in rows]
    rules = keys.rules_for_any_language("".join(listed.values()))
    yield from names.files(addresses.TOPIC_NAMES, names.contents(entries, rules, numbering))
