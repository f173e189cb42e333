"""JSON with a file a book, a list of such books, or a list of verse records."""

import json
from typing import Any

from generator.errors import InputError
from generator.ingest import rows
from generator.ingest.inputs import File
from generator.ingest.intake import Intake
from generator.scripture import aliases

_SHAPE = '{"book": "John", "chapters": [{"chapter": 1, "verses": [{"verse": 1, "text": "..."}]}]}'


def read(file: File, text: str, found: Intake) -> None:
    def record(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        merged = {key.strip().lower(): value for key, value in pairs}
        if len(merged) < len(pairs):
            keys = [key.strip().lower() for key, _ in pairs]
            twice = next(key for key in merged if keys.count(key) > 1)
            raise InputError(f"{file.name}: the key {twice[:40]!r} appears twice in one object. Remove one.")
        return merged

    decoder, documents, at = json.JSONDecoder(object_pairs_hook=record), [], 0
    try:
        while (at := json.decoder.WHITESPACE.match(text, at).end()) < len(text):  # type: ignore[attr-defined]
            document, at = decoder.raw_decode(text, at)
            documents.append(document)
    except RecursionError:
        raise InputError(f"{file.name}: the JSON is nested too deeply to be a Bible.") from None
    except ValueError as error:
        raise InputError(f"{file.name}: this is not valid JSON: {error}.") from None
    items = [item for document in documents for item in _items(document, found)]
    if not any(isinstance(item, dict) and ("text" in item or _is_list(item.get("chapters"))) for item in items):
        if file.named:
            raise InputError(f"{file.name}: no verses were found. A book looks like {_SHAPE}.")
        found.passed_over.append(file.name)
        return
    for number, item in enumerate(items, 1):
        try:
            _item(file, number, item, found)
        except (KeyError, TypeError, AttributeError) as error:
            what = f"has no {error}" if isinstance(error, KeyError) else "has the wrong shape"
            raise InputError(f"{file.name}: item {number} {what}. A book looks like {_SHAPE}.") from None


def _is_list(value: Any) -> bool:
    return isinstance(value, list | dict)


def _items(document: Any, found: Intake) -> list[Any]:
    if isinstance(document, dict) and "chapters" not in document:
        for key in ("books", "verses", "data"):
            if isinstance(document.get(key), list):
                for fact in ("name", "language", "license"):
                    found.describe(fact, document[fact] if isinstance(document.get(fact), str) else "")
                return list(document[key])
    return document if isinstance(document, list) else [document]


def _item(file: File, number: int, item: dict[str, Any], found: Intake) -> None:
    if "chapters" not in item:
        if not (columns := rows.columns_of(item)):
            raise KeyError("reference and text")
        values = list(item.values())
        rows.add((f"{file.name} item {number}", 0), {part: _text(values[at]) for part, at in columns.items()}, found)
        return
    names = [_text(item[key]) for key in ("book", "name", "abbrev", "id") if item.get(key)] + [file.path.stem]
    # A name in another language may come with an id that we know.
    name = next((name for name in names if aliases.key(name) in aliases.table() or aliases.is_outside(name)), names[0])
    if (book := found.book((file.name, 0), name)) and name != names[0] and not names[0].isdigit():
        found.book_names.setdefault(book.id, names[0])
    for chapter, verses in _numbered(item["chapters"], "chapter", "verses"):
        for verse, text in _numbered(verses, "verse", "text"):
            found.verse((file.name, 0), name, chapter, verse, _text(text))


def _numbered(items: Any, label: str, content: str) -> list[tuple[str, Any]]:
    """Things are numbered by their keys, by a field of their own, or else by their order."""
    if not _is_list(items):
        raise TypeError
    numbered = []
    for key, item in items.items() if isinstance(items, dict) else enumerate(items, 1):
        if isinstance(item, dict) and content in item:
            key, item = item.get(label, item.get("number", key)), item[content]
        numbered.append((_text(key), item))
    return numbered


def _text(value: Any) -> str:
    if isinstance(value, list | dict | bool):
        raise TypeError
    return "" if value is None else str(value)
