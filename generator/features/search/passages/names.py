"""Writes a table of names. tables.py describes its two files."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple

import orjson

from generator.features.search.passages.keys import Keys
from generator.features.search.slots import to_gaps
from generator.features.search.tables import KeyRules, NameIndex
from generator.output.files import Files
from generator.protocol import addresses, sorted_lines

MAX_PASSAGES = 10
"""Of one entry. A search shows no more."""
_SLIGHT_SIZE, _SIZE = 1, 4


class Entry(NamedTuple):
    kind: Literal["passage", "section", "topic", "subject", "heading"]
    """resolver/names.js says which is preferred. A heading is one of Nave's."""
    names: Sequence[str]
    """The first is shown."""
    passages: Sequence[str]
    """The best first, each as runs of verses: is.52.13-15,is.53.1-12."""


def contents(entries: Sequence[Entry], rules: KeyRules, numbering: str) -> tuple[bytes, bytes]:
    """The index and the entries. `numbering` is empty if the passages have their edition's own numbers."""
    keys, slight = Keys(rules), set(rules["slight"])
    names = [(n, keys.of(name)) for n, entry in enumerate(entries) for name in entry.names]
    by_key = defaultdict(list)
    for number, (_, of_name) in enumerate(names):
        for key in of_name:
            by_key[key].append(number)
    index: NameIndex = {
        "rules": rules,
        "numbering": numbering,
        "keys": sorted_lines.write({key: to_gaps(numbers) for key, numbers in by_key.items()}),
        "entries": to_gaps([entry for entry, _ in names]),
        "sizes": [sum(_SLIGHT_SIZE if key in slight else _SIZE for key in of_name) for _, of_name in names],
    }
    rows = ["\t".join([each.kind, " ".join(each.passages[:MAX_PASSAGES]), each.names[0]]) for each in entries]
    return orjson.dumps(index), orjson.dumps(rows, option=orjson.OPT_INDENT_2)


def files(table: str, content: Sequence[bytes]) -> Files:
    for path, each in zip(addresses.name_files(table), content, strict=True):
        yield (path,), each
