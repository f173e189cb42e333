"""Counts the cross references that an edition cannot show."""

from functools import cache

from generator.errors import some
from generator.protocol import numbering_tables
from generator.protocol.crossrefs import EditionMap, places_of
from generator.scripture.edition import Edition
from generator.scripture.site_layers import SiteLayer


def fit(layer: SiteLayer, edition: Edition) -> str:
    schemes, numberings = numbering_tables.table(())["schemes"], numbering_tables.of_edition(edition)
    book_schemes = {book: schemes[numbering["scheme"]] for book, numbering in numberings.items()}
    mapped = EditionMap(schemes[layer.numbering or "eng"], book_schemes, numberings.__getitem__)

    @cache
    def lacking(passage: str) -> tuple[bool, bool]:
        """Whether the edition lacks all of its verses, and whether it lacks any."""
        held = [mapped.in_edition(place) for place in places_of(passage)]
        return not any(held), not all(held)

    served = shortened = from_absent = to_absent = 0
    absent: dict[str, None] = {}
    for ref, entries in layer.rows():
        targets = [entry.partition("=")[0] for entry in entries.split(" ")]
        if lacking(ref)[0]:
            from_absent += len(targets)
            absent[ref] = None
            continue
        for target in targets:
            lacks_all, lacks_some = lacking(target)
            if lacks_all:
                to_absent += 1
                absent[target] = None
            else:
                served += 1
                shortened += lacks_some
    finding = f"{served:,} served" + (f", {shortened:,} of them in part" if shortened else "")
    finding += f"; {from_absent + to_absent:,} left out"
    if absent:
        finding += f", {from_absent:,} from and {to_absent:,} to verses that it lacks: {some(list(absent))}"
    return finding
