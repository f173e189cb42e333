"""As much of a site's documents as a checker relies on before it has compared them with anything.

`read_json` holds a document to one of these, or to a table's schema, and names the key that is wrong.
"""

from typing import Annotated, NotRequired, TypedDict

from msgspec import Meta

SourceId = Annotated[str, Meta(pattern=r"\A[a-z0-9][a-z0-9._-]*\Z")]
"""The id goes into paths, so it is checked before any is read."""


class ListedSource(TypedDict):
    id: SourceId
    name: str
    language: str
    license: str
    merkleRoot: NotRequired[str]
    supersedes: NotRequired[str]
    supersededBy: NotRequired[list[str]]


class Sources(TypedDict):
    default: str
    sources: list[ListedSource]


class Corpus(TypedDict):
    merkleRoot: str
    layout: str
    status: str


class Export(TypedDict):
    sha256: str


class Chain(TypedDict):
    dna: str


class Discovery(TypedDict):
    name: str
    version: str
    openapi: Annotated[str, Meta(pattern=r"\Ahttps?://[\w.:/~\[\]-]+\Z")]
    corpus: Corpus
    exports: dict[str, Export]
    records: NotRequired[Chain]
    notes: NotRequired[Chain]


class Format(TypedDict):
    format: int


class ChapterList(TypedDict):
    """Of tables/source.json, in any release."""

    chapters: dict[Annotated[str, Meta(pattern=r"\A\w+\.[0-9]+\Z")], object]


class VerseText(TypedDict):
    ref: Annotated[str, Meta(pattern=r"\A\w+\.[0-9]+\.[0-9]+\Z")]
    text: str


class ChapterText(TypedDict):
    verses: list[VerseText]
