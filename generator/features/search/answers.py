"""The types of a search's answer."""

from typing import Literal

from generator.client.answers import Verse
from generator.client.records import Count, Refs, Result, document


@document()
class Hit(Verse):
    """A verse that a search found. Each of `marks` is the start and end in `text` of a matched word.

    They count code points. `verified` is that of the verse. The `Search` says whether the rest is proved.
    """

    score: Count
    matched: tuple[str, ...]
    marks: tuple[tuple[Count, ...], ...]


@document()
class Search(Result):
    """A page of hits. `near` has verses that lack a word, and `ref` is set if the query was a reference.

    A search for a Strong's number has the tagged `original` and its `attribution`, or else says what is `lacking`.

    `total` counts the hits exactly, and `unmatched` has the query's words that are nowhere in the text.
    """

    query: str
    source: str
    mode: Literal["reference", "phrase", "terms", "idea", "strongs"]
    total: Count
    hits: tuple[Hit, ...]
    near: tuple[Hit, ...]
    words: tuple[str, ...]
    unmatched: tuple[str, ...]
    limit: Count
    offset: Count
    ref: Refs | None = None
    original: str | None = None
    attribution: str | None = None
    lacking: str | None = None
