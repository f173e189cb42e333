"""The types of /api/v1/parallel's answer."""

from generator.client.records import Record, Ref, Result, document


@document()
class Counterpart(Record):
    """A passage's place in one edition. `ref` is None if the edition has none of it.

    `ref` may cross chapters, be a list, or be in another book. `approximate` says that the verses may not line up.
    """

    source: str
    ref: str | None
    display: str | None
    approximate: bool = False


@document()
class Parallel(Result):
    """Where each edition has a passage. A library of `total` editions answers for a few, unless others are named."""

    ref: Ref
    source: str
    editions: tuple[Counterpart, ...]
    total: int | None = None
