"""JSON that holds books, chapters or verse records, however they are wrapped. The tables below name the keys."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from generator.errors import InputError
from generator.ingest import limits
from generator.ingest.inputs import File
from generator.ingest.intake import Intake, is_placeholder, number, span
from generator.ingest.readers import verse_rows
from generator.ingest.readers.verse_rows import VerseRows
from generator.model.canon import Book
from generator.model.collector import Place, fold_spaces
from generator.model.markup import INNER_HEADING, Mark

Fields = dict[str, Any]
"""An object, with its keys in lower case."""

_SHAPE = '{"book": "John", "chapters": [{"chapter": 1, "verses": [{"verse": 1, "text": "..."}]}]}'
_WRAPPERS = ("books", "verses", "data")
_BOOK_NAMES = ("book", "book_name", "bookname", "name", "abbrev", "abbreviation", "book_id", "nr", "book_nr", "number")
_CHAPTER_NUMBERS = ("chapter", "chapter_nr", "chapter_number", "chapternumber", "number")
_VERSES = ("verses", "content", "chapter")
_VERSE_NUMBERS = ("verse_nr", "verse_number", "versenumber", "verse", "number")
_TEXTS = ("text", "content", "verse")
_TITLES = ("title", "subtitle", "superscription", "heading", "headings", "header", "section")
_FACTS = {
    "name": ("name", "translation", "title"),
    "language": ("lang", "lang_short", "language"),
    "direction": ("direction", "textdirection"),
    "license": ("license", "distribution_license", "licenseurl"),
}
_UNSPACED = "\u0e00-\u0eff\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"
_NO_SPACE_BEFORE = re.compile(f"[,.;:!?)\\]”’»—{_UNSPACED}]")
_NO_SPACE_AFTER = re.compile(f"[(\\[“‘«—{_UNSPACED}]")


def read(file: File, text: str, found: Intake) -> bool:
    """Returns whether the file holds verses."""
    try:
        items = [item for document in _parse(file, text) for item in _items(document, found)]
    except RecursionError:
        raise InputError(f"{file.name}: the JSON is nested too deeply to be a Bible.") from None
    if not any(map(_holds_verses, items)):
        if file.named:
            raise InputError(f"{file.name}: no verses were found. A book looks like {_SHAPE}.")
        return False
    verses = VerseRows(found)
    for position, item in enumerate(items, 1):
        try:
            _read_item(file, position, _fields(item), verses)
        except (KeyError, TypeError, AttributeError) as error:
            what = f"has no {error}" if isinstance(error, KeyError) else "has the wrong shape"
            raise InputError(f"{file.name}: item {position} {what}. A book looks like {_SHAPE}.") from None
    verses.close()
    return True


def _parse(file: File, text: str) -> Iterator[Any]:
    """A file may hold one document, or one on each line."""

    def refuse_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        seen = set()
        for key in (key.strip().lower() for key, _ in pairs):
            if key in seen:
                raise InputError(f"{file.name}: the key {key[:40]!r} appears twice in one object. Remove one.")
            seen.add(key)
        return dict(pairs)

    decoder, at = json.JSONDecoder(object_pairs_hook=refuse_repeats), 0
    try:
        while (at := json.decoder.WHITESPACE.match(text, at).end()) < len(text):  # type: ignore[attr-defined]
            document, at = decoder.raw_decode(text, at)
            yield document
    except ValueError as error:
        raise InputError(f"{file.name}: this is not valid JSON: {error}.") from None


def _fields(item: Any) -> Fields:
    return {key.strip().lower(): value for key, value in item.items()}


def _collection(fields: Fields, *keys: str) -> Any:
    return next((fields[key] for key in keys if isinstance(fields.get(key), list | dict)), None)


def _scalars(fields: Fields, keys: Sequence[str]) -> list[str]:
    return [str(fields[key]) for key in keys if isinstance(fields.get(key), str | int | float)]


def _chapters(fields: Fields) -> Any:
    """The chapters of an object that is a book, or one chapter of a book. None for any other."""
    if (chapters := _collection(fields, "chapters", *(["book"] if "book_nr" in fields else []))) is not None:
        return chapters
    has_book = any(key.startswith("book") and key != "books" for key in fields)
    has_number = any(key.startswith("chapter") for key in fields)
    return [fields] if has_book and has_number and _collection(fields, "verses", "chapter") is not None else None


def _holds_verses(item: Any) -> bool:
    if not isinstance(item, dict):
        return False
    fields = _fields(item)
    return "text" in fields or "field" in fields or bool(_chapters(fields) or verse_rows.columns_of(fields))


def _items(document: Any, found: Intake) -> list[Any]:
    """The books, chapters or verse records, without what is around them."""
    if isinstance(document, list):
        return [item for each in document for item in (isinstance(each, dict) and _items(each, found)) or [each]]
    if not isinstance(document, dict):
        return []
    fields = _fields(document)
    wrapped = next((fields[key] for key in _WRAPPERS if isinstance(fields.get(key), list)), None)
    is_chapter = _chapters(fields) is not None
    if is_chapter or (wrapped is None and _holds_verses(fields)):
        _describe({key: value for key, value in fields.items() if is_chapter and key not in ("name", "title")}, found)
        return [document]
    items = _items(wrapped, found) if wrapped is not None else _members(document, found)
    if items:
        _describe(fields, found)
    if wrapped is not None:
        beside = [key for key, value in fields.items() if value is not wrapped and _holds_more_verses(value, found)]
        found.unplaced += [f"the key {key[:40]!r}" for key in beside]
    return items


def _holds_more_verses(value: Any, found: Intake) -> bool:
    """A `text` alone, as in a copyright notice, is no verse."""
    records = [_fields(item) for item in _items(value, found) if isinstance(item, dict)]
    return any(_chapters(record) or verse_rows.columns_of(record) for record in records)


def _members(document: Mapping[str, Any], found: Intake) -> list[Any]:
    """Of an object whose keys are references, or books, or just names for what it wraps."""
    if any(isinstance(text, str) and verse_rows.REF_CELL.fullmatch(key[:200]) for key, text in document.items()):
        return [{"ref": ref, "text": text} for ref, text in document.items()]
    items: list[Any] = []
    unread = []
    for key, value in document.items():
        if _is_bare_book(value) and (isinstance(value, dict) or found.books_found.is_known(key[:80])):
            items.append({"name": key, "chapters": value})
        elif isinstance(value, dict) and "chapters" in value and not _scalars(value, (*_BOOK_NAMES, "id")):
            items.append({"name": key, **value})
        elif any(map(_holds_verses, inner := _items(value, found))):
            items += inner
        elif value and isinstance(value, list | dict) and found.books_found.is_known(key[:80]) and len(key) > 2:
            unread.append(key[:40])
    if items:
        found.unplaced += [f"the key {key!r}" for key in unread]
    return items


def _is_bare_book(value: Any) -> bool:
    """Whether this is {"1": {"1": "text"}} or [["text"]]."""
    if isinstance(value, dict) and value and all(map(str.isdigit, value)):
        first = next(iter(value.values()))
        return isinstance(first, list) or (isinstance(first, dict) and bool(first) and all(map(str.isdigit, first)))
    return isinstance(value, list) and bool(value) and isinstance(value[0], list)


def _describe(fields: Fields, found: Intake) -> None:
    about = _collection(fields, "translation", "metadata")
    for source in (_fields(about) if isinstance(about, dict) else {}, fields):
        for fact, keys in _FACTS.items():
            for value in _scalars(source, keys):
                # Half of a surrogate pair is valid JSON, but cannot be stored.
                found.describe(fact, (value.lower() if fact == "direction" else value).encode(errors="ignore").decode())


def _read_item(file: File, position: int, item: Fields, verses: VerseRows) -> None:
    if (chapters := _chapters(item)) is None:
        if "field" in item:  # A row of a MySQL export.
            item = dict(zip(("text", "verse", "chapter", "book", "verse id"), reversed(item["field"]), strict=False))
        if not (columns := verse_rows.columns_of(item)):
            raise KeyError("ref" if any(verse_rows.columns_of([key, "ref"]) for key in item) else "text")
        values = list(item.values())
        verses.name_unread_columns(file.name, list(item), columns)
        verses.add_cells((f"{file.name} item {position}", 0), {part: _text(values[at]) for part, at in columns.items()})
        return
    place, about = (file.name, 0), item
    if chapters == [item]:
        # Its name and its number are the chapter's.
        only_book = {key: value for key, value in item.items() if key.startswith("book")}
        about = _fields(item["book"]) if isinstance(item.get("book"), dict) else only_book
    ids = _scalars(about, ["id"])
    names = [*_scalars(about, _BOOK_NAMES), *(each for each in ids if not each.isdigit())]
    stem = [] if file.path.stem.isdigit() else [file.path.stem]
    is_getbible = bool(about.keys() & {"nr", "book_nr"})
    book = verses.found.book(place, *(names or [file.path.stem]), hints=[*stem, *ids], counts_66=is_getbible)
    for key, chapter in _numbered(chapters):
        _read_chapter(place, book, key, chapter, verses)


def _read_chapter(place: Place, book: Book | None, n: str, chapter: Any, verses: VerseRows) -> None:
    while isinstance(chapter, dict) and (inner := _collection(fields := _fields(chapter), *_VERSES)) is not None:
        n, chapter = [*_scalars(fields, _CHAPTER_NUMBERS), n][0], inner
        verses.name_unread_columns(place[0], _titles_in(fields), {})
    found, headings = verses.found, []
    for key, verse in _numbered(chapter):
        fields = _fields(verse) if isinstance(verse, dict) else {"text": verse}
        kind = fields.get("type") if "content" in fields or fields.get("type") == "line_break" else None
        if kind == "line_break" or not book:
            continue
        verses.name_unread_columns(place[0], _titles_in(fields), {})
        # In some files `verse` is the number, and in others the text.
        text_key = next((each for each in _TEXTS if each in fields), "text")
        if text_key == "verse" and len(_scalars(fields, _VERSE_NUMBERS)) < 2:
            raise KeyError("text")
        content = fields[text_key]
        pieces = content if text_key == "content" and isinstance(content, list) else [_text(content)]
        if kind == "heading":
            headings.append(_joined(pieces))
        elif kind == "hebrew_subtitle":
            found.collector.title(place, book, number(place, n), _joined(pieces))
        else:
            key = [*_scalars(fields, [each for each in _VERSE_NUMBERS if each != text_key]), key][0]
            verses.add(place, book, n, key, text := _joined(pieces))
            while headings and not is_placeholder(text):
                found.collector.heading(place, book, number(place, n), span(place, key).first, headings.pop(0))
            inner, later = _headings_among(pieces, text := fold_spaces(text))
            if inner:
                found.markup.add(f"{book.id}.{number(place, n)}", span(place, key).first, text, inner)
            headings += later
            found.notes_left_out += sum(isinstance(piece, dict) and "noteId" in piece for piece in pieces)
    found.unplaced += [f"{book.id}.{n} (closing heading {text[:30]!r})" for text in headings if book]


def _titles_in(fields: Fields) -> list[str]:
    """The keys that may hold a title or a heading. Files disagree on which is which, so they are only reported."""
    return [key for key in _TITLES if fields.get(key)]


def _headings_among(pieces: list[Any], text: str) -> tuple[list[Mark], list[str]]:
    """The marks of the headings inside this verse, and the words of those that go before the next."""
    inner, later = [], []
    for at, piece in enumerate(pieces):
        if isinstance(piece, dict) and (heading := fold_spaces(_text(piece.get("heading")))):
            limits.check(heading[:40], at, limits.VERSE_PIECES)
            start = len(fold_spaces(_joined(pieces[:at])))
            if 0 < start < len(text):
                inner.append(Mark(0, INNER_HEADING, start + (text[start] == " "), level=1, text=heading))
            else:
                later.append(heading)
    return inner, later


def _joined(pieces: list[Any]) -> str:
    """HelloAO cuts a verse at each note and each line of poetry, and leaves out the spaces there."""
    parts: list[str] = []
    for piece in pieces:
        if text := _text(piece.get("text") if isinstance(piece, dict) else piece):
            new_line = isinstance(piece, dict) and "poem" in piece and not _NO_SPACE_BEFORE.match(text)
            if parts and (new_line or not (_NO_SPACE_BEFORE.match(text) or _NO_SPACE_AFTER.match(parts[-1][-1]))):
                parts.append(" ")
            parts.append(text)
    return "".join(parts)


def _numbered(items: Any) -> Iterator[tuple[str, Any]]:
    """Things are numbered by their keys or their order, unless they have a number of their own."""
    if not isinstance(items, list | dict):
        raise TypeError
    return ((str(key), item) for key, item in (items.items() if isinstance(items, dict) else enumerate(items, 1)))


def _text(value: Any) -> str:
    if isinstance(value, list | dict | bool):
        raise TypeError
    return "" if value is None else str(value)
