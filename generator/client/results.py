"""What the client's calls return: frozen records whose attributes are named as the API's JSON keys."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cache
from types import UnionType
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints


@dataclass(frozen=True, kw_only=True)
class Record:
    """A JSON object. Its lists are tuples here, and a key that it leaves out has a default."""

    _json: dict[str, Any] = field(repr=False, compare=False)

    def json(self) -> dict[str, Any]:
        """A copy as plain dicts and lists, as the API gives it. It keeps any key that has no attribute here."""
        return deepcopy(self._json)


@dataclass(frozen=True, kw_only=True)
class Result(Record):
    """What a call returns, and each verse in it."""

    verified: bool
    """Whether all of it was proved. A result that is not verified may hold verses that are."""
    root: str | None = field(repr=False)
    """The Merkle root that the text of its verses was proved against, if it was."""


@dataclass(frozen=True, kw_only=True)
class Book(Record):
    """The book that a verse is in."""

    id: str
    name: str
    ordinal: int
    testament: str


@dataclass(frozen=True, kw_only=True)
class Verse(Result):
    """One verse. `text` is exactly what `sha256` covers, with any ¶."""

    ref: str
    display: str
    book: Book
    chapter: int
    verse: int
    text: str
    source: str
    sha256: str
    quartet: str
    url: str


@dataclass(frozen=True, kw_only=True)
class Passage(Record):
    """Verses in a row. `missing` has those that the source skips: numbers within one chapter, and refs across more."""

    ref: str
    display: str
    verses: tuple[Verse, ...]
    missing: tuple[int | str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Passages(Result):
    """All that a reference names, in the order that it was asked for. `merkleRoot` is the source's."""

    ref: str
    display: str
    source: str
    count: int
    passages: tuple[Passage, ...]
    merkleRoot: str

    @property
    def verses(self) -> tuple[Verse, ...]:
        """The verses of every passage."""
        return tuple(verse for passage in self.passages for verse in passage.verses)

    @property
    def text(self) -> str:
        """The verses' texts, joined by spaces."""
        return " ".join(verse.text for verse in self.verses)


@dataclass(frozen=True, kw_only=True)
class Hit(Verse):
    """A verse that a search found. Each of `marks` is the start and end in `text` of a matched word.

    `verified` is that of the verse. The `Search` says whether the rest is proved.
    """

    score: int
    matched: tuple[str, ...]
    marks: tuple[tuple[int, ...], ...]


@dataclass(frozen=True, kw_only=True)
class Search(Result):
    """A page of hits. `near` has verses that lack a word, and `ref` is set if the query was a reference."""

    query: str
    source: str
    mode: str
    total: int
    hits: tuple[Hit, ...]
    near: tuple[Hit, ...]
    words: tuple[str, ...]
    unmatched: tuple[str, ...]
    limit: int
    offset: int
    ref: str | None = None
    original: str | None = None
    attribution: str | None = None
    lacking: str | None = None


@dataclass(frozen=True, kw_only=True)
class Difference(Record):
    """`quoted` has the quotation's words and `actual` the verse's. One is empty unless the kind is `changed`."""

    kind: Literal["changed", "added", "dropped"]
    ref: str
    quoted: str
    actual: str


@dataclass(frozen=True, kw_only=True)
class Quote(Result):
    """The verdict on a quotation. `cited` is the reference that was given, and the rest describe the best match."""

    verdict: Literal["exact", "altered", "elsewhere", "not_found"]
    message: str
    cited: str | None
    ref: str | None
    display: str | None
    source: str
    verses: tuple[Verse, ...]
    differences: tuple[Difference, ...]


@dataclass(frozen=True, kw_only=True)
class Counterpart(Record):
    """A passage's place in one edition. `ref` is None if the edition has none of it."""

    source: str
    ref: str | None
    display: str | None
    approximate: bool = False


@dataclass(frozen=True, kw_only=True)
class Parallel(Result):
    """Where each edition has a passage."""

    ref: str
    source: str
    editions: tuple[Counterpart, ...]


@dataclass(frozen=True, kw_only=True)
class Annotation(Record):
    """A note at the offset `start` of a verse. Only a reader's note has `author` and `action`."""

    id: str
    kind: str
    ref: str
    start: int
    text: str
    source: str
    anchor: str | None = None
    targets: tuple[str, ...] = ()
    author: str | None = None
    action: str | None = None


@dataclass(frozen=True, kw_only=True)
class Annotations(Result):
    """The notes on a verse, a range or a chapter."""

    ref: str
    source: str
    count: int
    annotations: tuple[Annotation, ...]


@dataclass(frozen=True, kw_only=True)
class Heading(Record):
    """An editor's heading, which stands before the verse with that number."""

    before: int
    text: str


@dataclass(frozen=True, kw_only=True)
class Bridge(Record):
    """Verses that are given as one. The text is at the first."""

    first: int
    last: int


@dataclass(frozen=True, kw_only=True)
class Chapter(Result):
    """A whole chapter. Only a publisher's signature covers its `title`, `headings` and `bridges`."""

    ref: str
    display: str
    book: Book
    chapter: int
    source: str
    quartet: str
    prev: str | None
    next: str | None
    verses: tuple[Verse, ...]
    missing: tuple[int, ...] = ()
    title: str | None = None
    headings: tuple[Heading, ...] = ()
    bridges: tuple[Bridge, ...] = ()


@dataclass(frozen=True, kw_only=True)
class SpanEnd(Record):
    """The first or last verse of a span."""

    chapter: int
    verse: int
    address: str


@dataclass(frozen=True, kw_only=True)
class Span(Result):
    """The verses between two quartets. `merkleRoot` is of the span's own leaves, and `root` is the source's."""

    address: str
    scope: str
    display: str
    book: Book
    start: SpanEnd
    end: SpanEnd
    count: int
    merkleRoot: str
    source: str
    verses: tuple[Verse, ...]


@dataclass(frozen=True, kw_only=True)
class Index(Result):
    """The index of a book or of a whole source. It holds no verse, and `json()` has its contents."""


R = TypeVar("R", bound=Record)
A = TypeVar("A", bound=Result)


def load(kind: type[R], document: dict[str, Any], root: str | None, *, verified: bool = False) -> R:
    """`root` is what the text of the document's verses was proved against. `verified` is given to each of them too."""
    proof = {"verified": verified, "root": root}
    given = {**document, "_json": document, **proof}
    return kind(**{name: _value(each, given[name], proof) for name, each in _types(kind).items() if name in given})


_types: Callable[[type], dict[str, Any]] = cache(get_type_hints)


def _value(kind: Any, value: Any, proof: dict[str, Any]) -> Any:
    if get_origin(kind) is UnionType and value is not None:
        kind = get_args(kind)[0]
    if get_origin(kind) is tuple:
        return tuple(_value(get_args(kind)[0], item, proof) for item in value)
    return load(kind, value, **proof) if isinstance(kind, type) and issubclass(kind, Record) else value
