"""What --books decides: whether an edition has the books beyond the 66, and a reading order of its own."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from generator.errors import some
from generator.ingest import reading_order
from generator.ingest.inputs import File
from generator.ingest.intake import Intake
from generator.model.canon import Book
from generator.model.edition import Chapter, Edition

Ask = Callable[[Sequence[Book]], bool]
"""Asks the user whether to keep these books."""


def chosen(chapters: tuple[Chapter, ...], found: Intake) -> tuple[Chapter, ...]:
    """An export or a source's folder is read whole, to check it against its root. `--books 66` then cuts it down."""
    further = [chapter for chapter in chapters if chapter.book.testament == "DC"]
    if found.books != "66" or not further:
        return chapters
    for chapter in further:
        found.keep(chapter.book, chapter.book.name)
        for rows in found.layer_rows.values():
            rows.pop(chapter.ref, None)
    if found.signatures:
        found.remarks.append(("signed", "the signatures are left out, as they hold only for all of the books"))
        found.signatures = None
    return tuple(chapter for chapter in chapters if chapter.book.testament != "DC")


def in_order(edition: Edition, files: Sequence[File], found: Intake) -> Edition:
    """Chapters' prev and next follow the order, so the same command as ever must not start to take it from files."""
    if found.order is not None:
        return _with_order(edition, found.order)
    ordered = _with_order(edition, reading_order.stated(files, found.collector))
    if found.books == "all":
        return ordered
    if ordered.own_order:
        found.remarks.append(("order", "the files have a reading order of their own, which `--books all` keeps"))
    return edition


def report(edition: Edition, found: Intake) -> Iterator[tuple[str, str]]:
    if edition.own_order:
        yield "order", _in_runs(edition)
    if found.further and not found.books:
        yield "books", f"To keep {names(list(found.further))}, ingest it under another id with `--books all`."


def names(books: Sequence[Book]) -> str:
    return some([book.name for book in sorted(books, key=lambda book: book.ordinal)])


def _in_runs(edition: Edition) -> str:
    """The reading order in short, as in "Genesis to Nehemiah, Tobit to Judith, Esther to Revelation"."""
    places = {book: place for place, book in enumerate(edition.books)}
    runs: list[list[Book]] = []
    for book in edition.reading_order:
        if not runs or places[book] != places[runs[-1][-1]] + 1:
            runs.append([])
        runs[-1].append(book)
    return ", ".join(f"{run[0].name} to {run[-1].name}" if len(run) > 1 else run[0].name for run in runs)


def _with_order(edition: Edition, order: tuple[str, ...]) -> Edition:
    return replace(edition, metadata=replace(edition.metadata, order=order))
