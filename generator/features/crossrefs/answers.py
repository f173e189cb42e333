"""The types of the answers about cross references. Show `attribution` wherever you show them."""

from dataclasses import field
from typing import Annotated, Literal

from generator.client.records import Count, Hash, Quartet, Record, Ref, Refs, Result, Rule, document


@document()
class Crossref(Record):
    """A related passage. `text` is its first three verses at most, and `address` and `sha256` are its first verse's."""

    ref: Refs
    votes: Count
    display: str
    text: Annotated[str, Rule("description", "Its first three verses at most, with a space between them.")]
    address: Annotated[Quartet, Rule("description", "Of its first verse.")]
    sha256: Annotated[Hash, Rule("description", "Of its first verse.")]


@document(served=False)
class Crossrefs(Result):
    """A verse or range has `count` of its `total` references. A chapter has `verses`, a total for each number."""

    ref: Ref
    display: str
    source: str
    attribution: str
    kind: Literal["verse", "range", "chapter"]
    total: Count | None = None
    count: Count | None = None
    references: tuple[Crossref, ...] = ()
    verses: dict[str, Count] = field(default_factory=dict, hash=False)


@document()
class VerseCrossrefs(Crossrefs):
    """Those of a verse or a range, with the most votes first."""

    kind: Literal["verse", "range"]
    total: Count = field()
    count: Count = field()
    references: tuple[Crossref, ...] = field()


@document()
class ChapterCrossrefs(Crossrefs):
    """How many each verse of a chapter has."""

    kind: Literal["chapter"]
    verses: dict[str, Count] = field(hash=False)


@document()
class Links(Result):
    """The cross references of the verse at a quartet."""

    address: Quartet
    scope: Literal["links"]
    ref: Ref
    display: str
    source: str
    sha256: Hash
    attribution: str
    total: Count
    count: Count
    links: tuple[Crossref, ...]
