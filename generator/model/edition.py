"""One edition of the text, with its own chapter and verse numbers."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from typing import TYPE_CHECKING, Any

from generator.model import merkle
from generator.model.canon import BY_ID, Book
from generator.model.layers import TITLE, Layer

if TYPE_CHECKING:
    from generator.model.notes import NoteDocument


@dataclass(frozen=True)
class Chapter:
    book: Book
    n: int
    verses: Mapping[int, str]
    """Text by verse number, rising. A number that the source skips is absent."""
    title: str | None = None
    headings: tuple[tuple[int, str], ...] = ()
    """(the verse that it stands before, text), in reading order."""
    bridges: Mapping[int, int] = field(default_factory=dict)
    """First to last number of verses that are given as one. The text is at the first."""

    @cached_property
    def ref(self) -> str:
        return f"{self.book.id}.{self.n}"

    @cached_property
    def verse_refs(self) -> list[str]:
        ref = self.ref
        return [f"{ref}.{n}" for n in self.verses]

    @property
    def last(self) -> int:
        """The highest verse number, bridged ones included."""
        return max([*self.verses, *self.bridges.values()])

    @property
    def missing(self) -> list[int]:
        last = self.last
        return [n for n in range(1, last + 1) if n not in self.verses] if len(self.verses) < last else []

    @property
    def skipped(self) -> list[int]:
        """The missing numbers whose text is in no bridge either."""
        return [n for n in self.missing if not any(first <= n <= last for first, last in self.bridges.items())]

    def text_at(self, verse: int) -> str | None:
        """A verse's text or, for verse 0, the title."""
        return self.title if verse == TITLE else self.verses.get(verse)

    def rows(self) -> Iterator[tuple[str, str]]:
        """Everything in the chapter as (label, text), in reading order. Pins hash this: it can never change."""
        ref = self.ref
        if self.title:
            yield f"{ref}.title", self.title
        if not self.headings and not self.bridges:
            yield from zip(self.verse_refs, self.verses.values(), strict=True)
            return
        for n, text in self.verses.items():
            for before, heading in self.headings:
                if before == n:
                    yield f"{ref}.{n}.heading", heading
            yield (f"{ref}.{n}-{self.bridges[n]}" if n in self.bridges else f"{ref}.{n}"), text

    @cached_property
    def leaves(self) -> list[bytes]:
        return merkle.leaves(self.verse_refs, self.verses.values())

    @cached_property
    def leaf_by_verse(self) -> dict[int, bytes]:
        return dict(zip(self.verses, self.leaves, strict=True))

    @cached_property
    def digest(self) -> str:
        return sha256("".join([f"{label}\t{text}\n" for label, text in self.rows()]).encode()).hexdigest()


FACTS = ("name", "language", "direction", "license", "provenance")
"""The fields of Metadata that are plain text, in the order of source.toml."""


_ORIGINAL_LANGUAGES = {
    **dict.fromkeys(("hbo", "he", "heb", "arc"), "hebrew"),
    **dict.fromkeys(("grc", "el", "ell"), "greek"),
}

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")


def one_line(text: str) -> str:
    """Turn line ends and other control characters into a space, so that a name cannot add lines to a document.

    They are not refused, as corpora and exports that hold them must still open.
    """
    parts = _CONTROL_CHARACTERS.split(text)
    return text if len(parts) == 1 else " ".join(filter(None, map(str.strip, parts)))


def direction_of(text: str) -> str:
    """The direction of most of its letters."""
    sides = [unicodedata.bidirectional(character) for character in text]
    return "rtl" if sides.count("R") + sides.count("AL") > sides.count("L") else "ltr"


@dataclass(frozen=True)
class Predecessor:
    """The pinned source that an edition corrects."""

    source: str
    root: str

    def to_json(self) -> dict[str, str]:
        return {"source": self.source, "merkleRoot": self.root}

    @classmethod
    def from_json(cls, document: Any) -> "Predecessor | None":
        """Raises ValueError, KeyError or TypeError for a wrong shape."""
        if document is None:
            return None
        source, root = document["source"], document["merkleRoot"]
        if not re.fullmatch("[a-z0-9._-]{1,40}", source) or not re.fullmatch("[0-9a-f]{64}", root):
            raise ValueError("it supersedes something that is not a source's id and root")
        return cls(source, root)


def aliases_from_json(document: Any) -> dict[str, tuple[str, ...]]:
    """An export's aliases. Raises ValueError or AttributeError for a wrong shape."""
    for book, names in document.items():
        if book not in BY_ID or not names or not isinstance(names, list) or {type(name) for name in names} != {str}:
            raise ValueError("its aliases are not lists of names by book")
    return {book: tuple(document[book]) for book in BY_ID if book in document}


@dataclass(frozen=True)
class Metadata:
    """What is said about a text, each fact on one line. The root does not cover it."""

    name: str
    language: str = "und"
    direction: str = "ltr"
    license: str = "unspecified"
    provenance: str = ""
    book_names: Mapping[str, str] = field(default_factory=dict)
    supersedes: Predecessor | None = None
    order: tuple[str, ...] = ()
    """Book ids in the edition's own reading order. The pin covers this alone, as chapters' prev and next follow it."""
    numbering: str = ""
    """The scheme that the owner named. If they named none, each book's is recognised."""
    aliases: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By book id, the other names by which a reference may call it."""

    def __post_init__(self) -> None:
        for key in FACTS:
            object.__setattr__(self, key, one_line(getattr(self, key)))
        object.__setattr__(self, "book_names", {book: one_line(name) for book, name in self.book_names.items()})

    @property
    def primary_language(self) -> str:
        """The first part of the tag, which means the same in any letter case."""
        return self.language.lower().partition("-")[0]

    @property
    def is_english(self) -> bool:
        """Modern or Middle English, of any region."""
        return self.primary_language in ("en", "eng", "enm")

    @property
    def language_group(self) -> str:
        """The same for the editions that can help each other's search."""
        return "en" if self.is_english else self.primary_language

    @property
    def original_language(self) -> str | None:
        """Which of the two languages of scripture it is in, if either: hebrew, which includes Aramaic, or greek."""
        return _ORIGINAL_LANGUAGES.get(self.primary_language)

    def book_name(self, book: Book) -> str:
        return self.book_names.get(book.id, book.name)


@dataclass(frozen=True)
class Pin:
    """The Merkle root, and a digest for each chapter that also covers its title, headings and bridges."""

    root: str
    chapters: Mapping[str, str]
    order: tuple[str, ...] = ()
    """The edition's reading order, if that is not the canon's."""

    @property
    def digest(self) -> str:
        """One hash for the whole pin."""
        lines = "".join(f"{ref}\t{digest}\n" for ref, digest in self.chapters.items())
        lines += f"order\t{' '.join(self.order)}\n" if self.order else ""
        return sha256(f"{self.root}\n{lines}".encode()).hexdigest()

    def changed(self, other: "Pin") -> list[str]:
        """The chapters that were edited, added or removed."""
        refs = [ref for ref in {**self.chapters, **other.chapters} if self.chapters.get(ref) != other.chapters.get(ref)]
        return refs if self.order == other.order else [*refs, "the reading order"]


@dataclass(frozen=True)
class Edition:
    metadata: Metadata
    chapters: tuple[Chapter, ...]
    """In canon order, and never empty."""
    layers: Mapping[str, Layer[Any]] = field(default_factory=dict)
    """By name."""
    notes: "tuple[NoteDocument, ...]" = ()
    """The readers' notes that the publisher accepted, in verse order. Only store/notes.py fills this in."""
    site_layers: Mapping[str, str] | None = None
    """The digest of each layer that the site has once. Only the default source has these, for its export."""
    spelling: str | None = None
    """The rows of its table of old spellings, if it has one."""
    pages: Mapping[str, str] = field(default_factory=dict)
    """Its preface, glossary and the like, by the names in edition_pages.py."""

    @cached_property
    def by_ref(self) -> dict[str, Chapter]:
        return {chapter.ref: chapter for chapter in self.chapters}

    @cached_property
    def notes_by_chapter(self) -> "dict[str, list[NoteDocument]]":
        chapters: dict[str, list[NoteDocument]] = {}
        for note in self.notes:
            chapters.setdefault(note["ref"].rpartition(".")[0], []).append(note)
        return chapters

    @cached_property
    def books(self) -> dict[Book, list[Chapter]]:
        books: dict[Book, list[Chapter]] = {}
        for chapter in self.chapters:
            books.setdefault(chapter.book, []).append(chapter)
        return books

    @property
    def last_verses(self) -> dict[str, dict[int, int]]:
        """By the book's id, and then by chapter."""
        return {book.id: {chapter.n: chapter.last for chapter in chapters} for book, chapters in self.books.items()}

    @cached_property
    def reading_order(self) -> list[Book]:
        """A book that the edition's own order does not list comes after those that it does."""
        places = {book: place for place, book in enumerate(self.metadata.order)}
        return sorted(self.books, key=lambda book: places.get(book.id, len(places)))

    @property
    def has_further_books(self) -> bool:
        """Whether it has any beyond the 66."""
        return any(book.testament == "DC" for book in self.books)

    @property
    def own_order(self) -> tuple[str, ...]:
        """The ids of the reading order, or nothing if that is the canon's."""
        return () if self.reading_order == list(self.books) else tuple(book.id for book in self.reading_order)

    @cached_property
    def tree(self) -> list[list[bytes]]:
        return merkle.levels([leaf for chapter in self.chapters for leaf in chapter.leaves])

    @property
    def root(self) -> str:
        return self.tree[-1][0].hex()

    @cached_property
    def count(self) -> int:
        return sum(len(chapter.verses) for chapter in self.chapters)

    @cached_property
    def pin(self) -> Pin:
        return Pin(self.root, {chapter.ref: chapter.digest for chapter in self.chapters}, self.own_order)

    def book_root(self, book: Book) -> str:
        if book not in self._book_roots:
            self._book_roots[book] = merkle.root([leaf for chapter in self.books[book] for leaf in chapter.leaves])
        return self._book_roots[book]

    @cached_property
    def _book_roots(self) -> dict[Book, str]:
        return {}

    def verses(self) -> Iterator[tuple[str, str]]:
        """(ref, text) in canon order."""
        for chapter in self.chapters:
            yield from zip(chapter.verse_refs, chapter.verses.values(), strict=True)
