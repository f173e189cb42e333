"""The schemas of a lexicon entry, and of the tables that it is made from.

An id is H or G and a Strong's number, with no leading zero and no closing letter: H430, G26.

A page that shows a verse's words needs only `Glosses`, which are at the site's root: `addresses.glosses(id)`. Each file
has a thousand numbers, so a verse takes at most nine small reads, and the next verse mostly the same ones. They are
there only if the site table's `siteLayers` has `lexicon`, whose value is its credit. An id has no entry if its file
lacks it or is missing.

A word that came with a lemma and no number, as in MorphGNT, is published with the number that its lemma matches.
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


class LexiconIndex(TypedDict):
    """tables/lexicon/index.json. `packs` names the files of definitions, such as H4."""

    packs: list[str]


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

    attribution: str
    packs: list[str]
    lemmas: dict[str, str]


Concordance = dict[str, dict[str, str]]
"""tables/concordance/H4.json: by id and then by book, each word's place, with spaces between.

A place such as 3.16:4-7 has the chapter, the verse, and the word's start and end in code points if the text has it.
"""
