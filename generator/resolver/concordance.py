"""The verses of any edition in which a Strong's number is used. edge/concordance.js is the twin."""

import re
from typing import NamedTuple

from generator.protocol import addresses, counterparts
from generator.protocol.edition_tables import NumberingTable
from generator.protocol.lexicon_tables import Concordance, ConcordanceIndex
from generator.protocol.numbering import translate
from generator.resolver.scripture import PublishedSource
from generator.scripture.schemes import Place

_ID = re.compile(" *([HGhg])0*([1-9][0-9]{0,4})[A-Za-z]? *")


class BookUsage(NamedTuple):
    """`words` counts those of the tagged source. `omitted` counts its verses that are not verses of the edition."""

    book: str
    words: int
    omitted: int
    verses: dict[str, list[str]]
    """By the edition's ref, in order, the places of the words in the tagged source."""


class Usage(NamedTuple):
    original: str
    attribution: str
    books: list[BookUsage]


def read_id(given: str) -> str | None:
    """H1004 for h01004b. Some texts add a letter to tell a number's senses apart, which Strong's entries do not."""
    return found[1].upper() + found[2] if (found := _ID.fullmatch(given)) else None


def usage(edition: PublishedSource, word_id: str) -> Usage | None:
    """From the edition's own words if they have such numbers, or else the site's original. None if it has neither."""
    if not (offered := edition.site["concordances"].get(word_id[0])):
        return None
    tagged = edition if edition.id in offered else PublishedSource(edition.store, offered[0])
    index: ConcordanceIndex = edition.store.table(tagged.prefix + addresses.concordance("index"))
    # A text with only lemmas has no numbers until the site has the Greek dictionary.
    if not index["packs"]:
        return None
    name = addresses.lexicon_pack(word_id)
    pack: Concordance = (
        edition.store.json(tagged.prefix + addresses.concordance(name)) if name in index["packs"] else {}
    )
    table = edition.store.numbering_table()
    books = [
        _in_book(edition, tagged, book, places.split(" "), table) for book, places in pack.get(word_id, {}).items()
    ]
    return Usage(tagged.id, index["attribution"], books)


def _in_book(
    edition: PublishedSource, tagged: PublishedSource, book: str, places: list[str], table: NumberingTable
) -> BookUsage:
    by_verse: dict[str, list[str]] = {}
    for place in places:
        by_verse.setdefault(place.partition(":")[0], []).append(place)
    if book not in edition.outline["books"]:
        return BookUsage(book, len(places), len(by_verse), {})
    numbering = edition.numbering(book)
    origin, target = tagged.outline["numbering"][book], numbering["scheme"]
    # With only this book's shifts, the commonest words take a fraction of the time.
    schemes = {name: {book: table["schemes"][name].get(book, [])} for name in (origin, target)}
    found: dict[Place, list[str]] = {}
    omitted = 0
    for label, words in by_verse.items():
        translated = translate([Place(book, *map(int, label.split(".")))], schemes[origin], schemes[target])
        held = counterparts.held([each for each in translated if each.book == book], numbering)
        omitted += not held
        for verse in held:
            found.setdefault(verse, []).extend(words)
    verses = {f"{book}.{verse.chapter}.{verse.verse}": found[verse] for verse in sorted(found)}
    return BookUsage(book, len(places), omitted, verses)
