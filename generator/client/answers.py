"""The types of the documents that hold scripture, which the client's core calls return."""

from typing import Annotated, Literal

from generator.client.records import Also, Count, Hash, Number, Quartet, Record, Ref, Refs, Result, Rule, Url, document
from generator.protocol.tables import Testament


@document("BookHead")
class Book(Record):
    """The book that a verse is in."""

    id: str
    name: str
    ordinal: Number
    testament: Testament


@document()
class Verse(Result):
    """One verse. `text` is exactly what `sha256` covers, with any ¶."""

    ref: Ref
    display: str
    book: Book
    chapter: Number
    verse: Number
    text: Annotated[
        str, Rule("description", "It may start with a paragraph mark and a space, as in '¶ For God so loved'.")
    ]
    source: str
    sha256: Annotated[
        Hash, Rule("description", "Over the UTF-8 of ref, a line feed and text exactly as given, with any ¶.")
    ]
    quartet: Quartet
    url: Url


@document("CitedPassage")
class Passage(Record):
    """Verses in a row. `missing` has those that the source skips: numbers within one chapter, and refs across more."""

    ref: Refs
    display: str
    verses: tuple[Verse, ...]
    missing: tuple[Number | Ref, ...] = ()


@document("Passages")
class PassageList(Result):
    """All that a reference names, in the order that it was asked for."""

    ref: Refs
    display: str
    source: str
    count: Count
    passages: tuple[Passage, ...]


@document("RootedPassages", served=False)
class Passages(PassageList):
    """All that a reference names, with the source's `merkleRoot`."""

    merkleRoot: Hash

    @property
    def verses(self) -> tuple[Verse, ...]:
        """The verses of every passage."""
        return tuple(verse for passage in self.passages for verse in passage.verses)

    @property
    def text(self) -> str:
        """The verses' texts, joined by spaces."""
        return " ".join(verse.text for verse in self.verses)


@document()
class Heading(Record):
    """An editor's heading, which stands before the verse with that number."""

    before: Number
    text: str


@document()
class Bridge(Record):
    """Verses that are given as one. The text is at the first."""

    first: Number
    last: Number


@document()
class Chapter(Result):
    """A whole chapter. Only a publisher's signature covers its `title`, `headings` and `bridges`."""

    ref: Ref
    display: str
    book: Annotated[Book, Also("chapters", Number)]
    chapter: Number
    source: str
    quartet: Quartet
    prev: Ref | None
    next: Ref | None
    verses: tuple[Verse, ...]
    missing: tuple[Number, ...] = ()
    title: str | None = None
    headings: tuple[Heading, ...] = ()
    bridges: tuple[Bridge, ...] = ()


@document()
class SpanEnd(Record):
    """The first or last verse of a span."""

    chapter: Number
    verse: Number
    address: Quartet


@document()
class Span(Result):
    """The verses between two quartets. `merkleRoot` is of the span's own leaves, and `root` is the source's."""

    address: str
    scope: Literal["span"]
    display: str
    book: Book
    start: SpanEnd
    end: SpanEnd
    count: Count
    merkleRoot: Hash
    source: str
    verses: tuple[Annotated[Verse, Also("address", Quartet)], ...]


@document("AnyIndex", served=False)
class Index(Result):
    """The index of a book or of a whole source. It holds no verse, and `json()` has its contents."""
