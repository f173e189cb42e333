"""The types of a chapter's recordings."""

from dataclasses import field

from generator.client.records import Record, Ref, Result, Url, document


@document()
class Recording(Record):
    """One reader's whole chapter. `timings` has the second at which a verse starts, by the verse's number."""

    url: Url
    reader: str | None = None
    timings: dict[str, float] = field(default_factory=dict)


@document()
class Audio(Result):
    """A chapter's recordings, of which there may be none. Show `attribution` wherever you play one."""

    ref: Ref
    source: str
    attribution: str
    recordings: tuple[Recording, ...]
