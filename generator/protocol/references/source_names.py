"""Which names a source answers to, besides the English ones: its books' own, its aliases, and its language's."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import cached_property

from generator.model import aliases, usual_names
from generator.model.canon import ALL_BOOKS, BOOKS, BY_ID
from generator.model.edition import Metadata
from generator.protocol.references import book_names
from generator.protocol.references.grammar import canon_table
from generator.protocol.tables import CanonTable, SourceNames

VERSE_COMMA = ("ca", "cs", "de", "el", "es", "fr", "hr", "hu", "it", "la", "pl", "pt", "ru", "sk", "sl")
"""The languages in which `Lk 2,7` is one verse."""
SHARED_NAMES = ({"1sm", "2sm", "1kg", "2kg"}, {"esg", "et"}, {"dag", "dn"}, {"aps", "ps"})
"""The Vulgate counts the books of Samuel as the first two of Kings. A Greek book may go by the Hebrew one's name."""
FOREIGN_NAMES = {"1cr": "1ch", "2cr": "2ch", "es": "is", "hech": "ac", "jn": "jnh", "mc": "mk", "sg": "wis", "so": "zp"}
"""The usual names of other languages that mean another book in English. Finding them takes too long for every build."""
MAX_ALIAS_LENGTH = 100
_LONGEST_ABBREVIATION = 4
_BY_ENGLISH_NAME = {aliases.key(book.name): book.id for book in BOOKS}

Meanings = dict[str, set[str]]


def table(metadata: Metadata, held: Collection[str]) -> SourceNames:
    """The names in a source's table. `held` is the ids of its books."""
    language = usual_names.language_of(metadata)
    own = _own(metadata.aliases.items(), held) | _own(metadata.book_names.items(), held)
    # A spelling is tried before a key, so a usual name with an accent could hide an own name without one.
    usual = {name: books for name, books in _usual(language).items() if not _differs_in_accents(name, own)}
    meanings = usual | own
    ordered = {name: [book for book in BY_ID if book in meanings[name]] for name in sorted(meanings)}
    names: SourceNames = {"names": {name: books[0] for name, books in ordered.items() if len(books) == 1}}
    if ambiguous := {name: books for name, books in ordered.items() if len(books) > 1}:
        names["ambiguous"] = ambiguous
    if language in VERSE_COMMA:
        names["verseComma"] = True
    return names


def _differs_in_accents(name: str, own: Meanings) -> bool:
    plain = re.sub("[\u0300-\u036f]", "", name)
    return len(plain) > 2 and plain in own


def _own(pairs: Iterable[tuple[str, str | tuple[str, ...]]], held: Collection[str]) -> Meanings:
    meanings: Meanings = {}
    for book, names in pairs:
        for name in (names,) if isinstance(names, str) else names:
            key = aliases.key(name)
            # Greek Daniel may be called just Daniel, which still means the Hebrew book where the edition has both.
            if BY_ID[book].testament == "DC" and aliases.table().get(key) in held:
                continue
            # In a very short name the accent matters: Portuguese has Jó for Job and Jo for John.
            forms = {unicodedata.normalize("NFKD", name).lower(), aliases.spelling(name), key if len(key) > 2 else ""}
            for form in filter(None, forms):
                meanings.setdefault(form, set()).add(book)
    return meanings


def _usual(language: str) -> Meanings:
    spelt: Meanings = {}
    keyed: Meanings = {}
    for name, book in usual_names.of(language):
        spelt.setdefault(aliases.spelling(name), set()).add(book)
        # Hindi's vowels are marks, and too little of a name is left without them.
        if language != "hi":
            keyed.setdefault(aliases.key(name), set()).add(book)
    # A spelling is needed only where the key alone would not do.
    meanings = keyed | {name: books for name, books in spelt.items() if name in keyed}
    meanings |= {name: books for name, books in spelt.items() if meanings.get(aliases.key(name)) != books}
    # Portuguese has Jn for Jonah, but an id means its book in every source.
    return {name: books | {name} if name in BY_ID else books for name, books in meanings.items()}


def may_share_names(book: str, other: str) -> bool:
    return any({book, other} <= books for books in SHARED_NAMES)


def is_another_books_name(name: str, book: str) -> bool:
    """Whether a verse of `book` that is displayed under this name would pass for one of another of the 66."""
    other = _BY_ENGLISH_NAME.get(aliases.key(name), book)
    return other != book and not may_share_names(book, other)


class AliasRules:
    """Which aliases an edition may have. Ingest, the corpus and `verify` all ask here."""

    def __init__(self, metadata: Metadata) -> None:
        self._metadata, self._canon = metadata, canon_table()

    def fault(self, name: str, book: str) -> str | None:
        """Why the book cannot have this alias, in words that follow the alias."""
        if len(name) > MAX_ALIAS_LENGTH or not name.isprintable() or not any(map(str.isalpha, name)):
            return f"is not a name. Write one with a letter in it, on one line of at most {MAX_ALIAS_LENGTH} characters"
        before_number = re.split(r"(?<=\D)\d", name)[0]
        if before_number != name and self._books_called(before_number):
            return "would be read as a book and a chapter. Remove it"
        for other in sorted(self._books_called(name) - {book}):
            if not self._may_share(name, book, other):
                return f"is a name of {BY_ID[other].name}, and cannot also mean {BY_ID[book].name}. Remove it"
        return None

    def _books_called(self, name: str) -> set[str]:
        books = set(self._in_this_language.get(aliases.spelling(name)) or ())
        books = books or self._in_this_language.get(aliases.key(name), set())
        # In another language an English abbreviation may well be another book's, as Mc is Mark's.
        if not books or aliases.key(name) in _FULL_NAMES:
            return books | set(filter(None, [_in_english(name, self._canon)]))
        return books

    def _may_share(self, name: str, book: str, other: str) -> bool:
        key, own_name = aliases.key(name), self._metadata.book_name(BY_ID[book])
        if may_share_names(book, other) and not self._metadata.is_english:
            return True
        if key in _FULL_NAMES or aliases.spelling(name) == aliases.spelling(self._metadata.book_name(BY_ID[other])):
            return False
        if self._metadata.is_english or len(key) > _LONGEST_ABBREVIATION:
            return False
        return book in self._in_this_language.get(key, ()) or (
            book in self._metadata.book_names and aliases.abbreviates(name, own_name)
        )

    @cached_property
    def _in_this_language(self) -> Meanings:
        return _usual(usual_names.language_of(self._metadata)) | _own(self._metadata.book_names.items(), ())


_FULL_NAMES = {aliases.key(book.name) for book in ALL_BOOKS}


def _in_english(name: str, canon: CanonTable) -> str | None:
    """The book of any English name that has these letters, however it is spaced: "gospelofjohn" is John."""
    key = aliases.key(name)
    rest = book_names.bare(re.sub(canon["grammar"]["beforeName"].replace("[. ]+", "").replace(" ", ""), "", key), canon)
    # Without its "the", Thess would be the Song of Solomon.
    return canon["names"].get(key) or (None if key.startswith("thes") and len(rest) < 3 else canon["names"].get(rest))


def first_fault(metadata: Metadata) -> str | None:
    """What is wrong with an edition's aliases, if anything is."""
    if not metadata.aliases:
        return None
    rules = AliasRules(metadata)
    for book, names in metadata.aliases.items():
        for name in names:
            if fault := rules.fault(name, book):
                return f"{name[:40]!r} {fault}"
    return None
