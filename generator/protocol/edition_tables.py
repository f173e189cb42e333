"""The schemas of the tables that list a site's editions and line up their numbering."""

from typing import NotRequired, TypedDict


class Shift(TypedDict):
    """The verses from `first` to `last` of a chapter are those from `toFirst` on in the original numbering."""

    chapter: int
    first: int
    last: int
    toBook: str
    toChapter: int
    toFirst: int


Scheme = dict[str, list[Shift]]
"""A numbering scheme's shifts, by book."""


class VersePair(TypedDict):
    """A verse and the next."""

    book: str
    chapter: int
    first: int


class NumberingTable(TypedDict):
    """tables/numbering.json. `books` are those that have a list of editions.

    `eitherOrder` has the pairs of verses that some editions give in the other order.
    """

    books: list[str]
    eitherOrder: list[VersePair]
    schemes: dict[str, Scheme]


class BookNumbering(TypedDict):
    """How an edition numbers a book. `lastVerses` has 0 for a chapter that it lacks.

    `gaps` has each skipped number, as "17.21", with the verse of the bridge that holds its text, or 0.
    If the book departs from its scheme, `shifts` stands in for all that the scheme says of it.
    """

    name: str
    scheme: str
    lastVerses: list[int]
    approximate: list[int]
    gaps: dict[str, int]
    shifts: NotRequired[list[Shift]]


class Credit(TypedDict):
    """tables/credit.json: what the embed says of a source beside its text. What is not known is empty."""

    name: str
    language: str
    direction: str
    license: str
    provenance: str
    messages: str
    """The language of its table of messages, unless that is English."""


class ListedWords(TypedDict):
    """An edition has words in a book. `original` is its place among that book's originals, or 0 for a translation."""

    attribution: str
    original: int


class EditionBook(TypedDict):
    """What an edition has of a book. `chapters` are their numbers."""

    chapters: list[int]
    numbering: NotRequired[BookNumbering]
    words: NotRequired[ListedWords]


class ListedEdition(EditionBook):
    """An item of tables/editions/BOOK.json. In a library, that lists only the sources that all others use."""

    id: str
    name: str
    language: str
    direction: str
    supersededBy: list[str]


class EditionTable(TypedDict):
    """tables/edition.json, in a library. `language` names the table of the editions in its language."""

    edition: ListedEdition
    language: str
    books: dict[str, EditionBook]


class StudyTable(TypedDict):
    """tables/study.json, from which the verse panel learns what to offer.

    `layers` has the attribution of each layer that the site has once. `originalBooks` are the books that have Hebrew or
    Greek words, and `ownBooks` has, by source, those in which a translation tags its own.
    """

    layers: dict[str, str]
    originalBooks: list[str]
    ownBooks: dict[str, list[str]]
