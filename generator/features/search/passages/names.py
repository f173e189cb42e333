"""Writes a table of names. tables.py describes its two files."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple

import orjson

from generator.features.search.language.words import shard
from generator.features.search.passages.keys import SLIGHT, Keys
from generator.features.search.slots import to_gaps
from generator.features.search.tables import KeyRules, NameIndex
from generator.output.files import Files
from generator.protocol import addresses, sorted_lines

MAX_PASSAGES = 10
"""Of one entry. A search shows no more."""
_SLIGHT_SIZE, _SIZE = 1, 4


class Entry(NamedTuple):
    kind: Literal["passage", "section", "topic", "subject", "heading"]
    """resolver/passages.js says which is preferred. A heading is one of Nave's."""
    names: Sequence[str]
    """The first is shown."""
    passages: Sequence[str]
    """The best first, each as runs of verses: is.52.13-15,is.53.1-12."""


def contents(entries: Sequence[Entry], rules: KeyRules, numbering: str, key_files: int = 0) -> list[bytes]:
    """Each file in the order of `addresses.name_files`. `numbering` is empty for an edition's own numbers.

    Every search reads the index, so a table that most sites have keeps its keys apart, in `key_files`.
    """
    keys = Keys(rules)
    names = [(n, keys.of(name)) for n, entry in enumerate(entries) for name in entry.names]
    shards: list[dict[str, list[int]]] = [defaultdict(list) for _ in range(key_files or 1)]
    for number, (_, of_name) in enumerate(names):
        for key in of_name:
            shards[shard(key, len(shards))][key].append(number)
    lines = [sorted_lines.write({key: to_gaps(numbers) for key, numbers in each.items()}) for each in shards]
    sizes = (sum(_SLIGHT_SIZE if key[0] == SLIGHT else _SIZE for key in of_name) for _, of_name in names)
    index: NameIndex = {
        "rules": rules,
        "numbering": numbering,
        "keyFiles": key_files,
        "keys": "" if key_files else lines.pop(),
        "entries": to_gaps([entry for entry, _ in names]),
        "sizes": "".join(chr(ord("0") + size) for size in sizes),
    }
    rows = ["\t".join([each.kind, " ".join(each.passages[:MAX_PASSAGES]), each.names[0]]) for each in entries]
    return [orjson.dumps(index), orjson.dumps(rows, option=orjson.OPT_INDENT_2), *map(orjson.dumps, lines)]


def files(table: str, content: Sequence[bytes]) -> Files:
    return (((path,), each) for path, each in zip(addresses.name_files(table, len(content) - 2), content, strict=True))
