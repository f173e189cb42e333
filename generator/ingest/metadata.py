"""Settles an edition's name, language, licence and book names, from the user, the registry, the files and the text."""

import re
from collections.abc import Mapping

from generator.ingest.intake import Intake
from generator.model.canon import BY_ID
from generator.model.collector import fold_spaces
from generator.model.edition import Edition, Metadata, direction_of
from generator.protocol.references import source_names
from generator.store import folder
from generator.store.registry import Entry

_ENGLISH_WORDS = re.compile(r"\b(?:the|and|of)\b")


def describe(
    entry: Entry, edition: Edition, found: Intake, told: Mapping[str, str], told_names: Mapping[str, str]
) -> Metadata:
    """Each fact is the user's if they told it, else the registry's, else the files', else a guess from the text."""
    # A mirror must say exactly what its original does, as a signature may cover it.
    is_mirror = set(found.formats) <= {"jsonl", "source"}
    stated = ({"license": " ".join(found.notices)} if found.notices else {}) | found.metadata
    if stated.get("direction") not in ("ltr", "rtl"):
        stated.pop("direction", None)
    blank = Entry(entry.id)
    registered = {
        k: getattr(entry, k) for k in ("name", "language", "license") if getattr(entry, k) != getattr(blank, k)
    }
    facts = (registered | stated if found.signatures else stated | registered) | dict(told)
    if language := facts.pop("language", ""):
        is_copied = is_mirror and "language" not in told and folder.LANGUAGE.fullmatch(language)
        if tag := language if is_copied else _language_tag(language, found):
            facts["language"] = tag
    names = found.book_names if is_mirror else _own_names(found, edition)
    names = {**names, **{book: fold_spaces(name) for book, name in told_names.items()}}
    usual = {book for book in told_names if names[book] == BY_ID[book].name or names[book].isdigit()}
    ordered = {book: names[book] for book in BY_ID if names.get(book) and book not in usual}
    return Metadata(
        **_guesses(entry.id, edition) | facts,
        book_names=ordered,
        aliases={},
        supersedes=found.supersedes,
        order=edition.metadata.order,
    )


def _guesses(source: str, edition: Edition) -> dict[str, str]:
    sample = " ".join(text for chapter in edition.chapters[:5] for text in chapter.verses.values())
    english = len(_ENGLISH_WORDS.findall(sample)) > sample.count(" ") / 15
    return {
        "name": source,
        "language": "en" if english else "und",
        "direction": direction_of(sample),
    }


def _language_tag(language: str, found: Intake) -> str | None:
    """One that is unknown is kept if it has a tag's form, as it may be newer than the library."""
    from generator.ingest import languages  # Its tables are slow to load, and many inputs name no language.

    if (tag := languages.tag_of(language)) and folder.LANGUAGE.fullmatch(tag):
        return tag
    kept = language.replace("_", "-") if folder.LANGUAGE.fullmatch(language.replace("_", "-")) else None
    advice = f"Set a tag such as en or pt-BR with --language, or in {folder.METADATA}"
    found.remarks.append(
        ("warning", f"{language[:40]!r} is not a known language, and is {'kept' if kept else 'left out'}. {advice}")
    )
    return kept


def _own_names(found: Intake, edition: Edition) -> dict[str, str]:
    """Those that are not the usual ones. A project may also name books that it has not translated yet."""
    names = {}
    for book in edition.books:
        name = fold_spaces(found.book_names.get(book.id, ""))
        if source_names.is_another_books_name(name, book.id):
            found.doubt("with another book's name, which was left out", f"{book.name} ({name})")
        elif name != book.name:
            names[book.id] = name
    return names
