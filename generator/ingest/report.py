"""What a user should look at before trusting an ingested text."""

from collections.abc import Iterator
from pathlib import PurePath

from generator.errors import some
from generator.ingest import further_books
from generator.ingest.intake import Intake
from generator.ingest.running_text import found_words
from generator.model.edition import Edition
from generator.protocol import numbering_tables

_MAX_LISTED = 20
_MAX_PASSED_OVER = 200


def lines(edition: Edition, found: Intake, kjv: Edition) -> Iterator[tuple[str, str]]:
    """(label, finding)"""
    metadata = edition.metadata
    yield "name", f"{metadata.name} ({metadata.language}, {metadata.direction}; licence: {metadata.license})"
    yield from found.remarks
    if not (metadata.is_english or metadata.book_names):
        yield "names", "the books are shown under their English names. Set their own under [books] in source.toml"
    yield "read as", ", ".join(found.formats)
    yield "counts", f"{len(edition.books)} books, {len(edition.chapters):,} chapters, {edition.count:,} verses"
    yield "root", edition.root
    yield from further_books.report(edition, found)
    yield from found_words.report(edition)
    yield from found.markup.report(edition)
    yield "scheme", _schemes(edition)
    bridges = [f"{c.ref}.{first}-{last}" for c in edition.chapters for first, last in c.bridges.items()]
    for label, items, meaning in (
        ("gaps", _gaps(edition, found), "with no text"),
        ("bridged", bridges, "given as one, at the first number"),
        ("numbering", _numbering(edition, kjv), "ending at another number than in the KJV"),
        ("books", [book.id for book in found.books_found.by_order], "known only by their order and their chapters"),
        ("left out", list(found.outside), "outside the 66 books"),
        ("passed over", [PurePath(name).name for name in found.passed_over], "from which no verses were taken"),
    ):
        if items:
            yield (
                label,
                f"{len(items):,} {meaning}: {some(items, _MAX_PASSED_OVER if label == 'passed over' else _MAX_LISTED)}",
            )
        elif label in ("gaps", "bridged"):
            yield label, "none"
    if found.notes_left_out:
        yield "not kept", f"{found.notes_left_out:,} notes. They are kept from the same text's USFM or USX"


def doubts(found: Intake) -> Iterator[tuple[str, str]]:
    label = "doubt" if found.in_doubt else "warning"
    for meaning, places in found.doubts.items():
        yield label, f"{len(places):,} {meaning}: {some(places, _MAX_LISTED)}"


def _schemes(edition: Edition) -> str:
    fits, told = numbering_tables.fits(edition), edition.metadata.numbering
    books: dict[str, list[str]] = {}
    for book, fit in fits.items():
        books.setdefault(fit.scheme, []).append(book)
    main, *others = sorted(books, key=lambda name: (name != told, -len(books[name])))
    parts = [f"{main}, as told" if main == told else f"{main}, recognised from the verse counts (--numbering sets it)"]
    parts += [f"{name} in {some(books[name], _MAX_LISTED)}" for name in others]
    if misfits := [f"{book}.{n}" for book, fit in fits.items() for n in fit.misfits]:
        parts.append(f"parallels are approximate in {some(misfits, _MAX_LISTED)}")
    return "; ".join(parts)


def _gaps(edition: Edition, found: Intake) -> list[str]:
    gaps = []
    for book, chapters in edition.books.items():
        present = {chapter.n for chapter in chapters}
        gaps += [f"{book.id}.{n}" for n in range(1, max(present)) if n not in present]
        for chapter in chapters:
            gaps += [f"{chapter.ref}.{n}" for n in chapter.skipped]
    return list(dict.fromkeys(gaps + found.collector.empty_verses()))


def _numbering(edition: Edition, kjv: Edition) -> list[str]:
    usual = {chapter.ref: chapter.last for chapter in kjv.chapters}
    books = [
        f"{book.id} ({chapters[-1].n} chapters, not {len(kjv.books[book])})"
        for book, chapters in edition.books.items()
        if book in kjv.books and chapters[-1].n != len(kjv.books[book])
    ]
    return books + [
        f"{c.ref} ({c.last}, not {usual[c.ref]})" for c in edition.chapters if usual.get(c.ref, c.last) != c.last
    ]
