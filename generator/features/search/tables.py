"""The schemas of the search index's tables, which are in each source's tables/search/.

index.json has the rules for cutting text into words, each verse's length, and how the verses line up with the wordings.
words-N.json has each form with its modern word and stem, divided by a form's first two letters. places-N.json has each
word's positions, divided by stem; a draft has few of these, so that an edit changes few files. text-N.json has the
verses, for hits that span too many chapters to read each. A wording is stored once for the site, in tables/wordings/,
so adding a source rebuilds no other source's index.

In a table of names, NAME-index.json finds names by their words, perhaps with NAME-N.json. NAME-entries.json is a list
with an entry on each line: its kind, its passages and the name to show, with tabs between them.
"""

from typing import NotRequired, TypedDict

from generator.protocol.references.substitution import Substitution


class WordRules(TypedDict):
    """How text is cut into words, and how they are folded."""

    word: str
    unspaced: str
    sequences: dict[str, str]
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
    """tables/search/index.json. A client of one release reads the site of another, so keys may only be added."""

    question: str
    """Matches the words of a question around what is sought, or is empty."""
    contractions: list[Substitution]
    respellings: list[Substitution]
    endings: list[Substitution]
    lexicons: int
    """How many files the vocabulary is in."""
    shards: int
    groupsStems: bool
    """Whether a stem is sharded by its start."""
    packSize: int
    stride: int
    """A power of two."""
    lengths: list[int]
    renown: str
    """For each verse, a digit from 0 to 3 for how well known it is."""
    hasSections: bool
    """Whether its headings are in a table of names."""
    isEnglish: bool
    alignment: NotRequired[Alignment]
    unlike: NotRequired[list[str]]
    """The forms that are too unlike their modern words to pass for them in a quotation. Search still finds them."""


class KeyRules(TypedDict):
    """How the words of a name or a query become keys."""

    words: WordRules
    irregular: dict[str, str]
    stemming: list[Substitution]
    ignored: list[str]
    slight: list[str]


class NameIndex(TypedDict):
    """Names are numbered from 0, and so are entries."""

    rules: KeyRules
    numbering: str
    """The scheme of the passages, or empty for the edition's own numbers."""
    keyFiles: int
    """If it is not 0, the keys are divided among so many files."""
    keys: str
    """A line for each key, with the gaps between the names that have it."""
    entries: str
    """The gaps between the names' entries."""
    sizes: str
    """A character for each name, which is past "0" by 4 for each key, and by 1 for a slight one."""


Vocabulary = dict[str, str]
"""For each form, its modern word, its stem and any looser stem, with spaces between. See sorted_lines.py."""

Places = dict[str, dict[str, str]]
"""tables/search/places-N.json: for each stem and each of its words, the gaps between that word's slots."""


class Limits(TypedDict):
    searchCharacters: int
    words: int
    guesses: int
    hits: int
    defaultHits: int
    passages: int
