"""The schemas of a lexicon entry, and of the tables that it is made from.

An id is H or G and a Strong's number, with no leading zero and no closing letter: H430, G26.

A page that shows a verse's words needs only `Glosses`, which are at the site's root: `addresses.glosses(id)`. Each file
has a thousand numbers, so a verse takes at most nine small reads, and the next verse mostly the same ones. They are
there only if the site table's `lexicon` has the id's letter. An id that a file lacks has no entry.

A word that has a lemma and no number, as in MorphGNT, gets its id from its source's `ConcordanceIndex.lemmas`.
"""

from typing import TypedDict


class Gloss(TypedDict):
    transliteration: str
    gloss: str


Glosses = dict[str, Gloss]
"""tables/lexicon/glosses-H0.json, for H1 to H999, and so on. By id."""


class Definition(TypedDict):
    """What a dictionary says of a number, as plain text that names other entries by id. What it lacks is empty.

    `usage` lists the words that the King James Version has for it.
    """

    lemma: str
    transliteration: str
    pronunciation: str
    gloss: str
    definition: str
    derivation: str
    usage: str


Definitions = dict[str, Definition]
"""tables/lexicon/H4.json, for H400 to H499, and so on. By id."""


class BookUses(TypedDict):
    """`count` is of words in the tagged source, and `verseCount` of the entry's `refs` in this book."""

    id: str
    name: str
    count: int
    verseCount: int


class LexiconEntry(Definition):
    """/api/v1/lexicon/H430. `original` is the tagged source whose words were counted, or null if the site has none.

    `count` is of its words. `refs` has each verse once, in the numbers of `source`, and `verseCount` is its length.
    `omitted` counts the verses of `original` that are not verses of `source`, such as the titles of Psalms.
    """

    id: str
    source: str
    original: str | None
    count: int
    verseCount: int
    omitted: int
    books: list[BookUses]
    refs: list[str]
    attribution: str


class ConcordanceIndex(TypedDict):
    """tables/concordance/index.json, of each source that has words.

    `packs` names its other files, such as H4. `lemmas` has the id of each lemma that came without a number and matches
    exactly one entry of the lexicon. It is empty on a site with no lexicon.
    """

    packs: list[str]
    lemmas: dict[str, str]


Concordance = dict[str, dict[str, str]]
"""tables/concordance/H4.json: by id and then by book, each word's place, with spaces between."""
