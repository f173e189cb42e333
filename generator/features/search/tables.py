"""The schemas of the search index's tables. docs/search.md describes the files."""

from typing import NotRequired, TypedDict

from generator.protocol.references.substitution import Substitution


class WordRules(TypedDict):
    """How text is cut into words, and how they are folded."""

    word: str
    unspaced: str
    ignored: str
    letters: dict[str, str]
    splits: dict[str, str]


class VerseRun(TypedDict):
    """Verses in a row, by the first one's position among the leaves and its standard number."""

    verse: int
    standard: int
    count: int


class Alignment(TypedDict):
    """How an edition lines up with the wordings of its language."""

    language: str
    runs: list[VerseRun]


class Wording(TypedDict):
    name: str
    language: str
    shards: int


class Wordings(TypedDict):
    """tables/wordings.json."""

    stride: int
    wordings: list[Wording]


class WordingShard(TypedDict):
    """tables/wordings/NAME/N.json: the gaps between the slots of each family of forms, under the first of them."""

    aliases: dict[str, str]
    places: dict[str, str]


class SearchIndex(WordRules):
    """tables/search/index.json. docs/search.md describes the files."""

    respellings: list[Substitution]
    endings: list[Substitution]
    lexicons: int
    """How many files the vocabulary is in."""
    shards: int
    groupsStems: bool
    """Whether a stem is sharded by its start."""
    packSize: int
    stride: int
    lengths: list[int]
    alignment: NotRequired[Alignment]
    unlike: NotRequired[list[str]]
    """The forms that are too unlike their modern words to pass for them in a quotation. Search still finds them."""


Vocabulary = dict[str, str]
"""For each form, its modern word and its stem, with a space between. form_lines.py makes it a words-N.json."""

Places = dict[str, dict[str, str]]
"""tables/search/places-N.json: for each stem and each of its words, the gaps between that word's slots."""


class Limits(TypedDict):
    words: int
    guesses: int
    hits: int
    defaultHits: int
