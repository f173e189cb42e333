"""What the readers have found so far: text, metadata, and whatever was left out."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from generator.errors import InputError
from generator.ingest import identity, limits
from generator.ingest.running_text.found_markup import FoundMarkup
from generator.ingest.running_text.found_pages import FoundPages
from generator.ingest.running_text.found_words import FoundWords
from generator.model.canon import MAX_NUMBER, Book
from generator.model.collector import Collector, Place, fold_spaces, where
from generator.model.edition import FACTS, Edition, Predecessor
from generator.model.layers import Row

DIRECTION_MARKS = "\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"
"""For a pattern's set. Editors of right-to-left text put these invisible signs around numbers."""

_DIRECTION_MARK = re.compile(f"[{DIRECTION_MARKS}]")
_NUMBER = re.compile(r"\s*(\d{1,9})(?:[.,]0+)?\s*")
_SPAN = re.compile(
    r"(?P<first>\d{1,9})(?:\.0+|(?P<part>[a-z]))?(?:\s*(?P<joiner>[-–—,])\s*(?P<last>\d{1,9})[a-z]?)?", re.IGNORECASE
)
_PLACEHOLDER = re.compile(
    r"[-–—_*.…\s\[\](){}]*"
    r"|[\[({<]+\s*(?:empty|blank|omitted|missing|verse omitted)\.?\s*[\])}>]+"
    r"|(?-i:NULL|N/A|NaN|nan)",
    re.IGNORECASE,
)
_NOTICE = re.compile(
    r"©|\(c\) ?\d|copyright|rights reserved|by permission|"
    r"public domain|\blicen[cs]e|creative ?commons|\bCC[ -]?(?:BY|0)\b",
    re.IGNORECASE,
)
_MAX_NOTICES = 5


class VerseNumbers(NamedTuple):
    """A verse's number, or the first and last of a bridge."""

    first: int
    last: int
    part: str = ""
    """The letter of the first's part, as in 4b."""


class FoundSignatures(NamedTuple):
    file: str
    json: str | bytes
    notes: str | bytes = ""
    """The notes that their publisher accepted, as a notes file has them."""


class NamedSiteLayers(NamedTuple):
    """The layers of the whole site that an export names."""

    export: str
    """Its path or address."""
    digests: dict[str, str]
    """The hash of each layer's own export, by the layer's name."""


class Intake:
    def __init__(self, book_names: Mapping[str, str], books: str | None = None) -> None:
        self.books = books
        """What --books says: `66`, `all` or nothing."""
        self.collector = Collector()
        self.markup = FoundMarkup()
        self.words = FoundWords(self.markup.drop)
        self.pages = FoundPages()
        self.metadata: dict[str, str] = {}
        self.book_names: dict[str, str] = {}
        self.aliases: dict[str, tuple[str, ...]] = {}
        """Those that an export or a source's folder states."""
        self.outside: dict[str, None] = {}
        """The books that were left out, as the files name them."""
        self.further: dict[Book, None] = {}
        """Those of them that `--books all` would keep."""
        self.order: tuple[str, ...] | None = None
        """The reading order that an export or a source's folder states, which is empty for the canon's."""
        self.unplaced: list[str] = []
        """Where text stood in no verse."""
        self.unmarked_quotations: dict[str, bool] = {}
        """The verses in which markup alone opens a quotation, and whether its marks may be in an earlier verse."""
        self.notices: dict[str, None] = {}
        """The remarks that speak of copyright or a licence."""
        self.doubts: dict[str, list[str]] = {}
        """The places, by what is doubtful about them."""
        self.already_pinned = False
        """The text has a registered root, or is a pinned source's export or folder. That settles any doubt."""
        self.passed_over: list[str] = []
        self.remarks: list[tuple[str, str]] = []
        """Lines for the report about the metadata, as (label, finding)."""
        self.supersedes: Predecessor | None = None
        self.spelling: str | None = None
        """The table that an export or a source's folder has."""
        self.formats: dict[str, None] = {}
        self.signatures: FoundSignatures | None = None
        """An export or a source's folder may come with some."""
        self.site_layers = NamedSiteLayers("", {})
        self.layer_rows: dict[str, dict[str, list[Any]]] = {}
        """By the layer's name, and then by the chapter's ref."""
        self.attributions: dict[str, str] = {}
        """The credit and licence of each layer that has its own."""
        self.books_found = identity.BookFinder(book_names)
        self.notes_left_out = 0
        self._books: dict[tuple[str, ...], Book | None] = {}
        self._verses = self._characters = self._rows = 0

    def describe(self, key: str, value: str) -> None:
        """The first file to say something about the text is believed."""
        if (value := fold_spaces(value)) not in ("", "und", "unspecified"):
            self.metadata.setdefault(key, value)

    def remark(self, text: str) -> None:
        """A comment or a title above the text, which is where many files state their terms."""
        if len(self.notices) < _MAX_NOTICES and _NOTICE.search(text := fold_spaces(text[:1000]).strip('#,;|" ')):
            self.notices[text] = None

    def doubt(self, meaning: str, place: str) -> None:
        """Scripture would be lost here, or something else would stay in a verse, so the source is stored as a draft.

        The report counts the places before the meaning, as in "1 place with leftover markup: John 1:4 (<i>)".
        """
        self.doubts.setdefault(meaning, []).append(place)
        limits.check(place, len(self.doubts[meaning]), limits.FINDINGS)

    @property
    def in_doubt(self) -> bool:
        return bool(self.doubts) and not self.already_pinned

    def keep(self, book: Book | None, name: str) -> Book | None:
        """The book, if this ingest takes it. Otherwise it is noted as left out, under the file's name for it."""
        if book and (book.testament != "DC" or self.books == "all"):
            return book
        is_new, self.outside[name] = name not in self.outside, None
        if book:
            self.further[book] = None
        elif is_new and not identity.is_beyond_our_lists(name):
            self.doubt("with a book whose code harness does not know, which is left out", repr(name[:40]))
        return None

    def book(self, place: Place, *names: str, hints: Sequence[str] = (), counts_66: bool = False) -> Book | None:
        """The book that a file gives these names, abbreviations and numbers, or None for one that is left out.

        `counts_66` says that the format numbers the books from 1 to 66.
        """
        if (key := (*names, *hints)) not in self._books:
            limits.check(place[0], len(self._books), limits.BOOK_NAMES)
            labels = [label for name in names if (label := fold_spaces(name[:200]))] or [*hints, ""][:1]
            book = self.books_found.find(place, labels, hints, counts_66=counts_66)
            # A book that is left out goes by the name or number for which it is.
            name = labels[0] if book else next(filter(identity.is_beyond_our_lists, [*labels, *hints]), labels[0])
            book = self._books[key] = self.keep(book, name)
            if book and (own := next(filter(identity.is_own_name, labels), "")).isprintable() and own:
                self.book_names.setdefault(book.id, own)
        return self._books[key]

    def verse(self, place: Place, book: Book, chapter: int, span: VerseNumbers, text: str) -> None:
        """Add a verse or a bridge. A placeholder leaves a gap."""
        self._verses += max(span.last - span.first, 0) + 1 if span.last <= MAX_NUMBER else 1
        limits.check(place[0], self._verses, limits.VERSES)
        self.count_characters(place, len(text))
        self.collector.verse(place, book, chapter, span.first, span.last, "" if is_placeholder(text) else text)

    def count_characters(self, place: Place, count: int) -> None:
        self._characters += count
        limits.check(place[0], self._characters, limits.CHARACTERS)

    def add_rows(self, layer: str, chapter: str, rows: Iterable[Row]) -> None:
        added = list(rows)
        self._rows += len(added)
        limits.check(chapter, self._rows, limits.LAYER_ROWS)
        self.layer_rows.setdefault(layer, {}).setdefault(chapter, []).extend(added)

    def edition(self, place: Place, edition: Edition) -> None:
        """A mirror must say exactly what its original does, as a seal may cover it, so nothing is tidied."""
        stated = {key: value for key in (*FACTS, "numbering") if (value := getattr(edition.metadata, key))}
        self.metadata, self.spelling = stated | self.metadata, edition.spelling
        self.book_names |= edition.metadata.book_names
        self.pages.copied |= edition.pages
        self.aliases |= edition.metadata.aliases
        self.supersedes = edition.metadata.supersedes
        self.order = (*(self.order or ()), *edition.own_order)
        for name, layer in edition.layers.items():
            self.attributions[name] = layer.attribution
            for ref, rows in layer.chapters.items():
                self.add_rows(name, ref, rows)
        for chapter in edition.chapters:
            for n, text in chapter.verses.items():
                self.collector.verse(place, chapter.book, chapter.n, n, chapter.bridges.get(n, n), text)
            for before, text in chapter.headings:
                self.collector.heading(place, chapter.book, chapter.n, before, text)
            if chapter.title:
                self.collector.title(place, chapter.book, chapter.n, chapter.title)


def is_placeholder(text: str) -> bool:
    """Whether this only stands where an edition has no verse, as a dash, `[[EMPTY]]` or a note's empty brackets do."""
    return bool(_PLACEHOLDER.fullmatch(text.strip()))


def without_direction_marks(text: str) -> str:
    return text if text.isascii() else _DIRECTION_MARK.sub("", text)


def number(place: Place, text: str) -> int:
    if found := _NUMBER.fullmatch(without_direction_marks(text)):
        return int(found[1])
    raise InputError(f"{where(place)}: {text[:40]!r} is not a chapter number.")


def span(place: Place, text: str) -> VerseNumbers:
    """Read `4`, `4b` or `4-5`."""
    found = _SPAN.fullmatch(without_direction_marks(text).strip())
    if not found or (found["joiner"] == "," and int(found["last"]) != int(found["first"]) + 1):
        raise InputError(f"{where(place)}: {text[:40]!r} is not a verse number, such as 4 or 4-5.")
    return VerseNumbers(int(found["first"]), int(found["last"] or found["first"]), (found["part"] or "").lower())
