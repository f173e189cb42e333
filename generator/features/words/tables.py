"""The schemas of the tables of tagged words, and of their concordance."""

from typing import NotRequired, TypedDict


class TaggedRow(TypedDict):
    """A row of the words layer, without its empty cells. generator/model/words.py describes them."""

    verse: int
    words: str
    strongs: NotRequired[str]
    lemmas: NotRequired[str]
    morphs: NotRequired[str]
    pos: NotRequired[str]
    cuts: NotRequired[str]
    read_at: NotRequired[str]
    read: NotRequired[str]
    read_strongs: NotRequired[str]
    read_morphs: NotRequired[str]


WordPack = dict[str, list[TaggedRow]]
"""tables/words/gn-0.json, for Genesis 1 to 6, and so on. By the chapter's ref."""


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
