"""The other names that a text has for its books: those in its files' headers, and the forms that its notes cite."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from generator.ingest.intake import Intake
from generator.ingest.running_text.citations import cited_places
from generator.model import aliases
from generator.model.canon import BOOKS, BY_ID
from generator.model.collector import fold_spaces
from generator.model.edition import Edition, Metadata
from generator.protocol.references import source_names

_ENOUGH_PLACES = 3
_MAX_PER_BOOK = 20
_MAX_CITED_FORMS = 1000


def with_aliases(edition: Edition, found: Intake, inherited: Mapping[str, tuple[str, ...]]) -> Edition:
    """A name that would send readers to the wrong book is left out, and the report says so."""
    metadata, rules = edition.metadata, source_names.AliasRules(edition.metadata)
    held = {book.id for book in edition.books}
    stated = [(book, name) for each in (inherited, found.aliases) for book, names in each.items() for name in names]
    headed = [(book, fold_spaces(name)) for book, name in found.markup.other_names if book in held]
    by_book: dict[str, dict[str, None]] = {}
    for book, name in dict.fromkeys([*stated, *headed, *_cited(edition, found, [*stated, *headed])]):
        # A mirror keeps every alias, needed or not, as a signature may cover them.
        if (book, name) not in stated and (
            _is_needless(name, book, metadata) or len(by_book.get(book, ())) >= _MAX_PER_BOOK
        ):
            continue
        if fault := rules.fault(name, book):
            found.remarks.append(("aliases", f"{name[:40]!r} is left out: it {fault.rpartition('. ')[0]}"))
        else:
            by_book.setdefault(book, {})[name] = None
    kept = {book: tuple(by_book[book]) for book in BY_ID if book in by_book}
    return replace(edition, metadata=replace(metadata, aliases=kept))


def _is_needless(name: str, book: str, metadata: Metadata) -> bool:
    if aliases.spelling(name) == aliases.spelling(metadata.book_name(BY_ID[book])):
        return True
    return metadata.is_english and aliases.typed().get(aliases.key(name)) == book


def _cited(edition: Edition, found: Intake, named: list[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """A form is a book's if it shortens that book's name, and no other such book has all the verses cited with it."""
    places: dict[str, set[tuple[int, int]]] = {}
    for text in found.markup.citing_texts():
        for name, chapter, verse in cited_places(text):
            if name in places or len(places) < _MAX_CITED_FORMS:
                places.setdefault(name, set()).add((chapter, verse))
    metadata = edition.metadata
    names = [*named, *((book.id, metadata.book_name(book)) for book in edition.books)]
    known = {*source_names.table(metadata, ())["names"], *(aliases.spelling(name) for _, name in names)}
    known |= set(aliases.all_table()) if metadata.is_english else set()
    # A part of the Bible also cites the books that it lacks, whose names we cannot compare.
    is_whole = all(book in edition.books for book in BOOKS)
    for form, cited in places.items():
        short = aliases.spelling(form)
        if len(short) < 2 or short in known or aliases.key(form) in known or aliases.is_outside(form):
            continue
        books = {book for book, name in names if aliases.spelling(name).startswith(short)}
        if not books and is_whole and len(cited) >= _ENOUGH_PLACES:
            books = {book for book, name in names if aliases.abbreviates(form, name)}
        if not is_whole and aliases.typed().get(aliases.key(form)) not in (None, *books):
            continue
        if len(fitting := [book for book in books if _has_all(edition, book, cited)]) == 1:
            yield fitting[0], form


def _has_all(edition: Edition, book: str, places: set[tuple[int, int]]) -> bool:
    return all((chapter := edition.by_ref.get(f"{book}.{n}")) and verse <= chapter.last for n, verse in places)
