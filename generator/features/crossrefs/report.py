"""Counts the cross references that an edition cannot show."""

import re
from collections import Counter

from generator.model.edition import Edition
from generator.model.naming import some_places
from generator.model.schemes import places_of
from generator.model.site_layers import DEFAULT_NUMBERING, SiteLayer
from generator.protocol import numbering_tables
from generator.protocol.edition_map import EditionMap

_PASSAGE = re.compile(r"(\S+)=")


def fit(layer: SiteLayer, edition: Edition) -> str:
    mapped = EditionMap(layer.numbering or DEFAULT_NUMBERING, numbering_tables.of_edition(edition))

    from_absent, to_absent, targets = Counter[str](), Counter[str](), Counter[str]()
    for ref, entries in layer.rows():
        if mapped.verses_of(ref):
            targets.update(_PASSAGE.findall(entries))
        else:
            from_absent[ref] += entries.count("=")
    shortened = 0
    for passage, count in targets.items():
        held = list(map(mapped.in_edition, places_of(passage)))
        if not any(held):
            to_absent[passage] = count
        elif not all(held):
            shortened += count
    finding = f"{targets.total() - to_absent.total():,} served"
    finding += f", {shortened:,} of them in part" if shortened else ""
    finding += f"; {from_absent.total() + to_absent.total():,} left out"
    if absent := list(from_absent | to_absent):
        finding += f", {from_absent.total():,} from and {to_absent.total():,} to verses that it lacks: "
        finding += some_places(absent, 3)
    return finding
