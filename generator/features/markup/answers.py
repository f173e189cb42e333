"""The types of the markup's and the annotations' answers."""

from generator.client.records import Count, Number, Record, Ref, Result, document


@document()
class Mark(Record):
    """Verse 0 is the chapter's title. `start` and `end` count code points."""

    verse: Count
    kind: str
    start: Count
    end: Count | None = None
    level: Number | None = None
    text: str | None = None
    anchor: str | None = None
    targets: str | None = None


@document()
class Markup(Record):
    """The marks of a verse, a range or a chapter."""

    ref: Ref
    source: str
    marks: tuple[Mark, ...]


@document()
class Annotation(Record):
    """A note at the offset `start` of a verse. Only a reader's note has `author` and `action`."""

    id: str
    kind: str
    ref: Ref
    start: Count
    text: str
    source: str
    anchor: str | None = None
    targets: tuple[str, ...] = ()
    author: str | None = None
    action: str | None = None


@document()
class Annotations(Result):
    """The notes on a verse, a range or a chapter."""

    ref: Ref
    source: str
    count: Count
    annotations: tuple[Annotation, ...]
