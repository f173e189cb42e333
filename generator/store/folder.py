"""corpus/{id}/: a source's metadata, text and pin."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

import orjson

from generator.errors import InputError
from generator.model import aliases
from generator.model.canon import BY_ID, Book
from generator.model.collector import Collector
from generator.model.edition import FACTS, Edition, Metadata, Pin, Predecessor
from generator.store import books, edition_pages, format_number, layers
from generator.store.alias_table import with_aliases
from generator.store.files import (
    FORMAT,
    FORMAT_2,
    check_table,
    decode,
    format_json,
    parse_toml,
    read_text,
    read_toml,
)
from generator.store.settings import OF_A_SOURCE, kinds

METADATA = "source.toml"
PIN = "pin.json"
SPELLING = "spelling.tsv"
SIGNATURES = "signatures.json"
NOTES = "notes.json"
"""Release 0.1 passes over this file, so it needs no later format."""
SUPERSEDES = "supersedes.json"
"""A file of its own, because release 0.1 would refuse a new key in source.toml."""
OF_A_PIN = (PIN, "signatures.", NOTES)
"""How the names start of the files that hold for one exact text, and that a revision does not inherit."""
OF_A_TEXT = (*OF_A_PIN, SPELLING, f"{layers.FOLDER}/", f"{edition_pages.FOLDER}/")
"""Likewise for those that a build would publish with whatever text is in the folder."""

LANGUAGE = re.compile(r"[A-Za-z]{2,8}(-[A-Za-z0-9]{1,8})*")


def read_edition(folder: Path) -> Edition:
    edition = read_without_layers(folder)
    return replace(edition, layers=layers.read_layers(folder, edition), pages=edition_pages.read(folder))


def read_without_layers(folder: Path) -> Edition:
    """For a reader of the words alone. Checking the layers takes longer than reading the verses."""
    collector = Collector()
    for path in books.files_in(folder):
        books.read_book(path, collector)
    chapters = collector.chapters()
    if not chapters:
        raise InputError(f"{folder} holds no verses.")
    return Edition(read_metadata(folder), chapters, spelling=_spelling_rows(folder / SPELLING))


def read_verses(folder: Path, wanted: Iterable[Book]) -> dict[str, str]:
    """The texts of those of these books that the source has, by ref."""
    collector = Collector()
    for path in (folder / books.file_name(book) for book in wanted):
        if path.exists():
            books.read_book(path, collector)
    return dict(Edition(Metadata(folder.name), collector.chapters()).verses())


def _spelling_rows(path: Path) -> str | None:
    """The owner's remarks are not published."""
    if not path.exists():
        return None
    return "\n".join(line for line in read_text(path).split("\n") if not line.strip().startswith("#"))


def read_metadata(folder: Path) -> Metadata:
    path = folder / METADATA
    table = check_table(str(path), read_toml(path), kinds(OF_A_SOURCE))
    names = check_table(f"{path} [books]", table.pop("books", {}), dict.fromkeys(BY_ID, str))
    listed = table.pop("aliases", {})
    table["order"] = _read_order(path, table.get("order", []))
    metadata = Metadata(**{"name": folder.name, **table}, book_names={k: names[k] for k in BY_ID if names.get(k)})
    check_language(path, metadata.language)
    for book, name in names.items():
        if re.search("[\x00-\x1f]", name):
            raise InputError(f"{path} [books]: the name of {book} holds a tab or a line end. Remove it.")
    return replace(with_aliases(path, metadata, listed), supersedes=read_predecessor(folder))


def read_predecessor(folder: Path) -> Predecessor | None:
    path = folder / SUPERSEDES
    if not path.exists():
        return None
    try:
        return Predecessor.from_json(orjson.loads(read_text(path)))
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{path} is damaged. Restore it, or delete it if this source supersedes none.") from None


def format_predecessor(old: Predecessor) -> bytes:
    return format_json({"format": FORMAT, **old.to_json()})


def _read_order(path: Path, listed: list[object]) -> tuple[str, ...]:
    order: list[str] = []
    for name in listed:
        book = aliases.all_table().get(aliases.key(str(name)))
        if book is None or book in order:
            fault = "twice. Remove one" if book else "which is not a book. Use an id, such as gn or tob"
            raise InputError(f"{path}: order has {str(name)[:40]!r}, {fault}.")
        order.append(book)
    return tuple(order)


def with_order(content: bytes, order: tuple[str, ...]) -> bytes:
    """A source.toml, comments and all, with this reading order."""
    import tomlkit  # Slow to import, and a build only reads.

    document = tomlkit.parse(decode(METADATA, content))
    if tuple(document.get("order", ())) == order:
        return content
    document.pop("order", None)
    if order:
        document["order"] = list(order)
    return tomlkit.dumps(document).encode()


def check_language(place: Path, language: str) -> None:
    if not LANGUAGE.fullmatch(language):
        raise InputError(f"{place}: language is {language!r}. Use a language tag, such as en or pt-BR.")


def read_pin(folder: Path) -> Pin | None:
    path = folder / PIN
    if not path.exists():
        return None
    try:
        document = orjson.loads(read_text(path))
        return Pin(document["merkleRoot"], dict(document["chapters"]), tuple(document.get("order", ())))
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{path} is damaged. Restore it from version control or a backup.") from None


def files(edition: Edition, *, pinned: bool) -> dict[str, bytes]:
    """The folder's files by name."""
    content = {books.file_name(book): books.format_book(chapters).encode() for book, chapters in edition.books.items()}
    content |= layers.files(edition) | edition_pages.files(edition.pages)
    if edition.metadata.supersedes:
        content[SUPERSEDES] = format_predecessor(edition.metadata.supersedes)
    content[METADATA] = with_order(_format_metadata(edition.metadata).encode(), edition.own_order)
    if pinned:
        content[PIN] = format_pin(edition.pin)
    return with_format_number(content)


def with_format_number(content: Mapping[str, bytes]) -> dict[str, bytes]:
    """A folder's files, with source.toml stating the format that they need."""
    if METADATA not in content:
        return dict(content)
    text = decode(METADATA, content[METADATA])
    needed = max(format_number.of_source(parse_toml(METADATA, text), content), format_number.of_tables(content))
    stated = format_number.raised(text, needed)
    return {**content, METADATA: content[METADATA] if stated == text else stated.encode()}


def format_pin(pin: Pin) -> bytes:
    document = {"format": FORMAT, "merkleRoot": pin.root, "chapters": pin.chapters}
    if pin.order:
        document |= {"format": FORMAT_2, "order": pin.order}
    return format_json(document)


def _format_metadata(metadata: Metadata) -> str:
    table = {"format": FORMAT, **{key: getattr(metadata, key) for key in FACTS}}
    if metadata.numbering:
        table["numbering"] = metadata.numbering
    import tomlkit  # Slow to import, and a build only reads.

    names = {"books": metadata.book_names, "aliases": {book: list(each) for book, each in metadata.aliases.items()}}
    return tomlkit.dumps(table | {key: value for key, value in names.items() if value})
