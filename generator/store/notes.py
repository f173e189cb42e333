"""corpus/{id}/notes.json: the readers' notes that the publisher accepted, each with its author's signatures."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import orjson

from generator.errors import InputError
from generator.model.canon import BY_ID
from generator.model.edition import Edition
from generator.model.notes import NoteDocument
from generator.records import notes
from generator.records.notes import SignedNote
from generator.store import changes, corpus, folder
from generator.store.files import FORMAT, format_json, read_text


def read(source_folder: Path, edition: Edition) -> list[SignedNote]:
    """A source's accepted notes, each one checked, by verse and then by time."""
    path = source_folder / folder.NOTES
    return checked(path, _listed(path), edition)


def with_notes(source_folder: Path, edition: Edition) -> Edition:
    return replace(edition, notes=documents(read(source_folder, edition)))


def add(home: Path, source: str, accepted: Iterable[SignedNote]) -> Path:
    """Returns the file. A note whose author already has the same words on that verse is not added twice."""
    with changes.changing(home) as listed:
        edition, path = corpus.open_source(listed, source), listed.folder / source
        if listed.entry(source).status != "pinned" or not (path / folder.SIGNATURES).exists():
            raise InputError(f"{source} is not signed, so it takes no notes. Run `harness sign {source} --key FILE`.")
        kept = {(signed.author, signed.note): signed for signed in read(path, edition)}
        for signed in accepted:
            if fault := notes.fault(signed, edition):
                raise InputError(f"The note {signed.hash.text} cannot be accepted: {fault}.")
            kept.setdefault((signed.author, signed.note), signed)
        return changes.set_notes(listed, source, format_notes(documents(kept.values())))


def remove(home: Path, source: str, actions: Collection[str]) -> Path:
    """`actions` are the notes' hashes, as text. None is checked, so that a damaged note can be removed."""
    with changes.changing(home) as listed:
        stored = _listed(path := listed.folder / listed.entry(source).id / folder.NOTES)
        for action in actions:
            if all(note.get("action") != action for note in stored):
                raise InputError(f"{path} has no note {action[:60]!r}. `harness note list` shows what there is.")
        return changes.set_notes(listed, source, format_notes([n for n in stored if n.get("action") not in actions]))


def documents(signed: Iterable[SignedNote]) -> tuple[NoteDocument, ...]:
    return tuple(map(notes.to_document, sorted(signed, key=_order)))


def format_notes(listed: Sequence[NoteDocument]) -> bytes:
    return format_json({"format": FORMAT, "notes": listed})


def checked(place: object, listed: Iterable[Any], edition: Edition) -> list[SignedNote]:
    """`listed` is from a notes file or an export."""
    found: dict[object, SignedNote] = {}
    for number, document in enumerate(listed, 1):
        try:
            signed = notes.from_document(document)
        except ValueError:
            raise InputError(f"{place}: note {number} is damaged. Restore it, or remove it from the file.") from None
        fault = notes.fault(signed, edition)
        if not fault and document.get("action") != signed.hash.text:
            fault = f"its action should be {signed.hash.text}"
        if not fault and found.setdefault((signed.author, signed.note), signed) is not signed:
            fault = "it is there twice"
        if fault:
            name = f"note {number} ({str(document.get('action'))[:53]!r}, on {signed.note.ref[:20]!r})"
            raise InputError(f"{place}: {name} does not hold: {fault}. Restore it, or remove it from the file.")
    return sorted(found.values(), key=_order)


def _listed(path: Path) -> list[Any]:
    return parse(path, read_text(path)) if path.exists() else []


def parse(path: object, text: str | bytes) -> list[Any]:
    """The notes that a file lists, not yet checked."""
    try:
        document = orjson.loads(text)
    except ValueError as error:
        raise InputError(f"{path}: this is not valid JSON: {error}. Restore it from version control.") from None
    match document:
        case {"format": number} if number != FORMAT:
            raise InputError(f"{path}: this release reads notes of format {FORMAT}, not {number!r}. Upgrade harness.")
        case {"format": _, "notes": list(listed)} if all(isinstance(note, dict) for note in listed):
            return listed
    raise InputError(f"{path} is not a list of notes. Restore it from version control.")


def _order(signed: SignedNote) -> tuple[int, int, int, int, str]:
    book, chapter, verse = signed.note.ref.split(".")
    return BY_ID[book].ordinal, int(chapter), int(verse), signed.create.action["timestamp"], signed.hash.text
