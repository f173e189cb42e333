"""The types of a search's answer."""

from typing import Literal

from generator.client.answers import Verse
from generator.client.records import Count, Record, Refs, Result, document


@document()
class Hit(Verse):
    """A verse that a search found. Each of `marks` is the start and end in `text` of a matched word.

    They count code points. `verified` is that of the verse. The `Search` says whether the rest is proved.
    """

    score: Count
    matched: tuple[str, ...]
    marks: tuple[tuple[Count, ...], ...]


@document()
class NamedPassage(Record):
    """A passage that a query means. `name` is its own, its section's or its subject's, and `text` is a preview."""

    ref: Refs
    display: str
    name: str
    text: str


@document()
class OriginalWord(Record):
    """An entry of the lexicon that a query spells."""

    id: str
    lemma: str
    transliteration: str
    gloss: str


@document()
class Search(Result):
    """A page of hits. `near` has verses that lack a word, and `ref` is set if the query was a reference.

    `passages` has up to ten that the query means by a name or a subject, best first. Only the first page has them.
    `entries` is there if the query spells a word of the lexicon. Show `attribution` if there is one.

    A search for a Strong's number has the tagged `original`, or else says what is `lacking`.

    `total` counts the hits exactly, and `unmatched` has the query's words that are nowhere in the text.
    """

    query: str
    source: str
    mode: Literal["reference", "phrase", "terms", "idea", "strongs"]
    total: Count
    passages: tuple[NamedPassage, ...]
    hits: tuple[Hit, ...]
    near: tuple[Hit, ...]
    words: tuple[str, ...]
    unmatched: tuple[str, ...]
    limit: Count
    offset: Count
    ref: Refs | None = None
    entries: tuple[OriginalWord, ...] | None = None
    original: str | None = None
    attribution: str | None = None
    lacking: str | None = None
