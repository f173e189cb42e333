"""The answer of /api/v1/words: the tagged words of the verses that stand behind a passage of any edition."""

from typing import NotRequired, TypedDict

from generator.protocol.documents import BookHead


class WordForm(TypedDict):
    """A word `w` as it is spelt, and those of its tags that are known.

    `s` is one Strong's number, as /api/v1/lexicon takes it: H430 or G26. A word that stands for several has the others
    in `also`. `l` is the lemma, `m` the morphology code, and `pos` the part of speech where `m` does not hold it.
    """

    w: str
    s: NotRequired[str]
    also: NotRequired[list[str]]
    l: NotRequired[str]  # noqa: E741
    m: NotRequired[str]
    pos: NotRequired[str]


class Word(WordForm):
    """`p` counts a verse's words from 1. `cuts` says where each morpheme after the first starts, in code points of `w`.

    `q` is what is read in place of a written word (the qere), so it is empty for one that is not read. A reading of
    several written words is at the first. One that is not written is in the `q` of its neighbour, beside that word.
    """

    p: int
    cuts: NotRequired[list[int]]
    q: NotRequired[list[WordForm]]


class WordsVerse(TypedDict):
    """A verse of the source that the words are from, under that source's own number."""

    ref: str
    display: str
    book: BookHead
    chapter: int
    verse: int
    source: str
    language: str
    text: str
    sha256: str
    words: list[Word]


class WordsTitle(TypedDict):
    """The title of the chapter `ref`, in a source that tags it and does not number it as a verse."""

    ref: str
    text: str
    words: list[Word]


class WordsDocument(TypedDict):
    """`ref` and `missing` are in the numbers of `edition`, which was asked. The verses are those of `source`.

    `missing` has the asked verses that `source` lacks. `approximate` says that the two may not line up.
    `fields` explains each key that these words have. `attribution` is the credit and licence of `source`.
    """

    ref: str
    edition: str
    source: str
    count: int
    missing: NotRequired[list[int]]
    approximate: NotRequired[bool]
    attribution: str
    fields: dict[str, str]
    verses: list[WordsVerse]
    title: NotRequired[WordsTitle]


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
