"""The types of a lexicon entry. Show `attribution` wherever you show one."""

from generator.client.records import Count, Record, Ref, Result, document


@document()
class BookUses(Record):
    """How often one book uses a word, and in how many verses."""

    id: str
    name: str
    count: Count
    verseCount: Count


@document()
class LexiconEntry(Result):
    """A Strong's entry. `count` is of its uses in the source `original`, and `refs` are in the numbers of `source`.

    `omitted` counts the verses of `original` that are not verses of `source`, such as the titles of Psalms.

    `usage` lists the KJV's renderings. `gloss` is the same in every verse, so it may not be the sense in a given one.
    `count` is of written words, and a name of two words counts twice. A word has its lemma's number, so the numbers
    that Strong gave to single forms, such as G2076, list no verses.
    """

    id: str
    lemma: str
    transliteration: str
    pronunciation: str
    gloss: str
    definition: str
    derivation: str
    usage: str
    source: str
    original: str | None
    count: Count
    verseCount: Count
    omitted: Count
    books: tuple[BookUses, ...]
    refs: tuple[Ref, ...]
    attribution: str
