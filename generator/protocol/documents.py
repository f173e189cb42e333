"""The documents that hold scripture. The build makes them here, and edge/documents.js makes the same bytes."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NotRequired, TypedDict

from generator.protocol import addresses
from generator.protocol.tables import Bridge, Testament


class BookHead(TypedDict):
    id: str
    name: str
    ordinal: int
    testament: Testament


class Verse(TypedDict):
    ref: str
    display: str
    book: BookHead
    chapter: int
    verse: int
    text: str
    source: str
    sha256: str
    quartet: str
    url: str


class PassageDocument(TypedDict):
    """A range of verses, or a whole chapter's."""

    ref: str
    display: str
    quartet: str
    source: str
    count: int
    verses: list[Verse]
    missing: NotRequired[list[int]]


class CitedPassage(TypedDict):
    """`missing` has verse numbers for a passage within one chapter, and refs for one across chapters."""

    ref: str
    display: str
    verses: list[Verse]
    missing: NotRequired[list[int | str]]


class Passages(TypedDict):
    ref: str
    display: str
    source: str
    count: int
    passages: list[CitedPassage]


class SpanEnd(TypedDict):
    chapter: int
    verse: int
    address: str


class SpanVerse(Verse):
    address: str


class QuartetSpan(TypedDict):
    """`merkleRoot` is of the span's own leaves."""

    address: str
    scope: str
    display: str
    book: BookHead
    start: SpanEnd
    end: SpanEnd
    count: int
    merkleRoot: str
    source: str
    verses: list[SpanVerse]


class Heading(TypedDict):
    before: int
    text: str


class Apparatus(TypedDict):
    """What a chapter has beside its verses. A key is there only when there is something to say."""

    title: NotRequired[str]
    headings: NotRequired[list[Heading]]
    bridges: NotRequired[list[Bridge]]


class ChapterBook(BookHead):
    chapters: int


class ChapterDocument(Apparatus):
    ref: str
    display: str
    book: ChapterBook
    chapter: int
    source: str
    quartet: str
    prev: str | None
    next: str | None
    missing: NotRequired[list[int]]
    verses: list[Verse]


class Proof(TypedDict):
    ref: str
    source: str
    sha256: str
    index: int
    count: int
    path: list[str]
    merkleRoot: str


class Annotation(TypedDict):
    """A note on a chapter's title has the chapter's ref. Only a reader's note has `author` and `action`."""

    id: str
    kind: str
    ref: str
    start: int
    text: str
    source: str
    anchor: NotRequired[str]
    targets: NotRequired[list[str]]
    author: NotRequired[str]
    action: NotRequired[str]


class Annotations(TypedDict):
    ref: str
    source: str
    count: int
    annotations: list[Annotation]


class Counterpart(TypedDict):
    """A passage in one edition. `ref` is null if the edition has none of it."""

    source: str
    ref: str | None
    display: str | None
    approximate: NotRequired[bool]


class Parallel(TypedDict):
    ref: str
    source: str
    editions: list[Counterpart]


class Hit(Verse):
    """`marks` has the start and end of each matched word, in code points."""

    score: int
    matched: list[str]
    marks: list[list[int]]


class Findings(TypedDict):
    """A reference sets `source`, as it may name another edition. An answer always has it.

    A search for a Strong's number has the tagged `original` and its `attribution`, or else says what is `lacking`.
    """

    source: NotRequired[str]
    mode: str
    ref: NotRequired[str]
    total: int
    hits: list[Hit]
    words: list[str]
    unmatched: list[str]
    original: NotRequired[str]
    attribution: NotRequired[str]
    lacking: NotRequired[str]


class SearchAnswer(Findings):
    near: list[Hit]
    query: str
    limit: int
    offset: int


Verdict = Literal["exact", "altered", "elsewhere", "not_found"]


class Difference(TypedDict):
    """`quoted` has the quotation's words and `actual` the verse's. One is empty unless the kind is `changed`."""

    kind: Literal["changed", "added", "dropped"]
    ref: str
    quoted: str
    actual: str


class QuoteCheck(TypedDict):
    """`cited` is the reference that was given, in canonical form. The keys after it describe the best match."""

    verdict: Verdict
    message: str
    cited: str | None
    ref: str | None
    display: str | None
    source: str
    verses: list[Verse]
    differences: list[Difference]


@dataclass(frozen=True)
class ChapterPlace:
    """Where a chapter is, which is all that its verse objects have in common."""

    source: str
    home: str
    """The URL of the source's home page, with its closing slash."""
    book: BookHead
    n: int


def verses(place: ChapterPlace, rows: Iterable[tuple[int, str, bytes]]) -> list[Verse]:
    """A verse object for each (number, text, leaf)."""
    book, chapter, source = place.book, place.n, place.source
    ref, display = f"{book['id']}.{chapter}.", f"{book['name']} {chapter}:"
    quartet = addresses.quartet(book["ordinal"], chapter, "")
    url = place.home + addresses.chapter_page(book["id"], chapter) + addresses.anchor("")
    return [
        {
            "ref": f"{ref}{n}",
            "display": f"{display}{n}",
            "book": book,
            "chapter": chapter,
            "verse": n,
            "text": text,
            "source": source,
            "sha256": leaf.hex(),
            "quartet": f"{quartet}{n}",
            "url": f"{url}{n}",
        }
        for n, text, leaf in rows
    ]


def passage(chapter: ChapterDocument, first: int | None = None, last: int | None = None) -> PassageDocument:
    """The verses of a chapter from `first` to `last`, or all of them."""
    chosen, missing = chapter["verses"], chapter.get("missing", [])
    ref, display, quartet = chapter["ref"], chapter["display"], chapter["quartet"]
    if first and last:
        chosen = [verse for verse in chosen if first <= verse["verse"] <= last]
        missing = [n for n in missing if first <= n <= last]
        numbers = f"{first}" if first == last else f"{first}-{last}"
        ref, display, quartet = f"{ref}.{numbers}", f"{display}:{numbers}", chosen[0]["quartet"]
    document: PassageDocument = {
        "ref": ref,
        "display": display,
        "quartet": quartet,
        "source": chapter["source"],
        "count": len(chosen),
        "verses": chosen,
    }
    if missing:
        document["missing"] = missing
    return document


def proof(ref: str, leaf: str, index: int, path: list[str], *, source: str, count: int, root: str) -> Proof:
    return {
        "ref": ref,
        "source": source,
        "sha256": leaf,
        "index": index,
        "count": count,
        "path": path,
        "merkleRoot": root,
    }
