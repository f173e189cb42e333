"""The schemas of the answers about cross references, and of the tables that they are made from."""

from typing import Literal, TypedDict


class CrossrefIndex(TypedDict):
    """tables/crossrefs/index.json. `chapters` are those that have a table, by their refs in the scheme `numbering`."""

    numbering: str
    chapters: list[str]


CrossrefChapter = dict[str, str]
"""tables/crossrefs/gn.1.json: by verse number, its targets with their votes, as in "hb.11.3=264 ps.89.11-12=60".

A target is runs of verses with commas between them, and each run is within a chapter.
"""


class Crossref(TypedDict):
    """`ref` is a canonical passage, as /api/v1/passages reads it. `text` is its first three verses at most.

    `address` is the quartet of its first verse, and `sha256` is that verse's.
    """

    ref: str
    votes: int
    display: str
    text: str
    address: str
    sha256: str


class CrossrefsHead(TypedDict):
    ref: str
    display: str
    source: str
    attribution: str


class VerseCrossrefs(CrossrefsHead):
    """/api/v1/crossrefs/jn.3.16, or a range. `count` of the `total` are given, with the most votes first."""

    kind: Literal["verse", "range"]
    total: int
    count: int
    references: list[Crossref]


class ChapterCrossrefs(CrossrefsHead):
    """/api/v1/crossrefs/jn.3. `verses` has the `total` of each verse that has any, by its number."""

    kind: Literal["chapter"]
    verses: dict[str, int]


class Links(CrossrefsHead):
    """/api/v1/resolve/127.43.3.16/links"""

    address: str
    scope: Literal["links"]
    sha256: str
    total: int
    count: int
    links: list[Crossref]
