"""The steps of an ingest, short of storing the result."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from generator.errors import InputError, some
from generator.ingest import (
    doubts,
    formats,
    found_aliases,
    further_books,
    inputs,
    kjv1611,
    metadata,
    originals,
    stated_numbering,
)
from generator.ingest.intake import Intake
from generator.ingest.kjv1769 import kjv as kjv
from generator.model.edition import Edition, Metadata
from generator.model.layer_types import LAYER_TYPES, with_layer
from generator.model.markup import MARKUP
from generator.model.stated_numbers import NUMBERING
from generator.model.words import WORDS
from generator.progress import Progress
from generator.store.registry import Entry


@dataclass(frozen=True)
class Choices:
    """What the user said, which overrides what the files say."""

    format: str | None = None
    encoding: str | None = None
    metadata: Mapping[str, str] = field(default_factory=dict)
    book_names: Mapping[str, str] = field(default_factory=dict)
    books: str | None = None
    """`66` or `all`."""
    table: str | None = None
    """Of an SQLite database."""
    ask: further_books.Ask | None = None
    """Settles `books` where it is not given and the input has further books."""
    aliases: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Those of the source that this one corrects."""


def ingest(entry: Entry, given: Sequence[str], choices: Choices, progress: Progress) -> tuple[Edition, Intake]:
    if not given and not entry.url and (original := originals.BY_ID.get(entry.id)):
        entry = replace(entry, url=original.url, root=entry.root or original.root)
    if not given and not entry.url:
        raise InputError(f"Say where the text is: `harness ingest {entry.id} FILE`, a folder or a URL.")
    unread: list[str] = []
    gathered = inputs.gather(given or [entry.url or ""], progress, unread)
    files = originals.without_other_folders(gathered)
    unread += sorted({file.name for file in gathered} - {file.name for file in files})
    found = _read(files, choices)
    if found.further and not (choices.books or entry.root) and choices.ask:
        found.books = "all" if choices.ask(list(found.further)) else "66"
        found = _read(files, replace(choices, books="all")) if found.books == "all" else found
    found.passed_over += unread
    if not (chapters := further_books.chosen(found.collector.chapters(), found)):
        left = [f"{label}: {some(list(items))}." for label, items in _left_out(found) if items]
        left += ["`--books all` keeps the books beyond the 66."] if found.further else []
        raise InputError(" ".join([f"No verse of the 66 books was found in {some(given) or entry.url}.", *left]))
    edition = Edition(Metadata(entry.id), chapters)
    found.books_found.check(edition)
    if entry.id == kjv1611.ID and entry.root:
        edition = kjv1611.with_titles(kjv1611.restore(edition, kjv()) if "json" in found.formats else edition, kjv())
        found.metadata = {key: getattr(kjv1611.METADATA, key) for key in ("name", "language", "license", "provenance")}
    elif found.books == "all" and "json" in found.formats and (whole := kjv1611.with_apocrypha(edition, kjv())):
        edition = whole
        found.metadata = {key: getattr(whole.metadata, key) for key in ("name", "language", "license", "provenance")}
    edition = further_books.in_order(edition, files, found)
    if entry.root and edition.root != entry.root:
        raise InputError(
            f"This text gives the root {edition.root}, but {entry.id} must have {entry.root}. "
            "Check the input, or ingest it under another id."
        )
    originals.describe(entry.id, edition, found)
    found.already_pinned = bool(entry.root) or (found.already_pinned and len(found.formats) == 1)
    doubts.find(edition, found)
    edition = replace(edition, metadata=metadata.describe(entry, edition, found, choices.metadata, choices.book_names))
    edition = found_aliases.with_aliases(edition, found, choices.aliases)
    for ref, marks in found.markup.rows(edition).items():
        found.add_rows(MARKUP.name, ref, marks)
    for ref, tagged in found.words.rows(edition).items():
        found.add_rows(WORDS.name, ref, tagged)
    _add_stated_numbering(files, edition, found)
    for name, rows in found.layer_rows.items():
        edition = with_layer(edition, LAYER_TYPES[name], rows, found.attributions.get(name, ""))
    return replace(edition, pages=found.pages.markdown(found.passed_over)), found


def _read(files: Sequence[inputs.File], choices: Choices) -> Intake:
    found = Intake(choices.book_names, choices.books)
    formats.read(files, found, choices.format, choices.encoding, choices.table)
    return found


def _add_stated_numbering(files: Sequence[inputs.File], edition: Edition, found: Intake) -> None:
    for file in filter(stated_numbering.is_a_projects, files):
        stated_numbering.read_vrs(file, stated := stated_numbering.Statements(edition))
        for ref, rows in stated.rows().items():
            found.add_rows(NUMBERING.name, ref, rows)
        found.remarks += stated.findings(file.name)


def _left_out(found: Intake) -> list[tuple[str, Sequence[str]]]:
    return [("Other books", list(found.outside)), ("Passed over", found.passed_over)]
