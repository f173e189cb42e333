"""The types of a quotation check's answer."""

from typing import Literal

from generator.client.answers import Verse
from generator.client.records import Record, Ref, Result, document


@document()
class Difference(Record):
    """`quoted` has the quotation's words and `actual` the verse's. One is empty unless the kind is `changed`."""

    kind: Literal["changed", "added", "dropped"]
    ref: Ref
    quoted: str
    actual: str


@document("QuoteCheck")
class Quote(Result):
    """The verdict on a quotation. `cited` is the reference that was given, and the rest describe the best match.

    `message` is the verdict in English, and its wording may change. `omitted` has each run of words that the quotation
    leaves out: inside it, and in the rest of its first and last sentences, as far as those verses go.
    """

    verdict: Literal["exact", "altered", "elsewhere", "not_found"]
    message: str
    cited: str | None
    ref: str | None
    display: str | None
    source: str
    verses: tuple[Verse, ...]
    differences: tuple[Difference, ...]
    omitted: tuple[str, ...]
