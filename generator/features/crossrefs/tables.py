"""The schemas of the tables of cross references."""

from typing import TypedDict


class CrossrefIndex(TypedDict):
    """tables/crossrefs/index.json. `chapters` are those that have a table, by their refs in the scheme `numbering`."""

    numbering: str
    chapters: list[str]


CrossrefChapter = dict[str, str]
"""tables/crossrefs/gn.1.json: by verse number, its targets with their votes, as in "hb.11.3=264 ps.89.11-12=60".

A target is runs of verses with commas between them, and each run is within a chapter.
"""


class Limits(TypedDict):
    links: int
    rangeLinks: int
    defaultLinks: int
