"""How much input is accepted. Each limit is well above any real Bible, and together they keep memory under 2 GB."""

from typing import NamedTuple

from generator.errors import InputError


class Limit(NamedTuple):
    maximum: int
    unit: str


TEXT_FILE_BYTES = Limit(48 * 2**20, "bytes of text in one file")
PIECES = Limit(4_000_000, "lines, cells, tags, markers or JSON values in one file")
JSON_OBJECTS = Limit(500_000, "JSON objects in one file")
RUN = Limit(1_000_000, "characters from one tag or marker to the next")
VERSES = Limit(200_000, "verses")
CHARACTERS = Limit(32_000_000, "characters in its verses, headings and notes")
LAYER_ROWS = Limit(1_500_000, "marks and notes")
CROSSREFS = Limit(2_000_000, "cross references")
PAGE_CHARACTERS = Limit(900_000, "characters in one preface, glossary or the like")
SHEET_ROWS = Limit(200_000, "lines of topics, recordings, a plan, a numbering or a catalogue, or files of recordings")
TAGGED_WORDS = Limit(20_000, "tagged words in one verse or paragraph")
VERSE_PIECES = Limit(200, "pieces of text before a heading in one verse")
FINDINGS = Limit(100_000, "places that are in doubt or left out")
BOOK_NAMES = Limit(1_000, "names for its books")


def check(name: str, count: int, limit: Limit) -> None:
    if count > limit.maximum:
        raise InputError(
            f"{name}: the input has over {limit.maximum:,} {limit.unit}, which no Bible needs. "
            "Check that this is the right file, and that it holds only one edition."
        )
