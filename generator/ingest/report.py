"""What a user should look at before trusting an ingested text."""

from collections.abc import Iterator
from pathlib import PurePath

from generator.errors import some
from generator.ingest import further_books
from generator.ingest.intake import Intake
from generator.ingest.running_text import found_words
from generator.model import schemes
from generator.model.canon import BY_ID
from generator.model.edition import Edition, Metadata
from generator.model.naming import counted, some_places
from generator.protocol import numbering_tables

_MAX_LISTED = 20
_MAX_PASSED_OVER = 200
_DIRECTIONS = {"ltr": "left to right", "rtl": "right to left"}


def lines(source: str, edition: Edition, found: Intake, kjv: Edition) -> Iterator[tuple[str, str]]:
    """(label, finding)"""
    yield from _description(source, edition.metadata)
    yield from found.remarks
    if not (edition.metadata.is_english or edition.metadata.book_names):
        yield "names", "the books are shown under their English names. Set their own under [books] in source.toml"
    yield "read as", ", ".join(found.formats)
    sizes = {"books": len(edition.books), "chapters": len(edition.chapters), "verses": edition.count}
    yield "counts", ", ".join(counted(count, what) for what, count in sizes.items())
    yield "root", edition.root
    yield from further_books.report(edition, found)
    yield from found_words.report(edition)
    yield from found.markup.report(edition)
    if edition.pages:
        yield "pages", f"{', '.join(edition.pages)}, as Markdown in {source}/pages/"
    yield from (("scheme", finding) for finding in _schemes(edition))
    bridges = [f"{c.ref}.{first}-{last}" for c in edition.chapters for first, last in c.bridges.items()]
    by_order = [book.name for book in found.books_found.by_order]
    for label, items, what in (
        ("gaps", _gaps(edition, found), "places with no text"),
        ("bridged", bridges, "runs of verses given as one"),
        ("numbering", _numbering(edition, kjv), "endings at another number than in the KJV"),
        ("books", by_order, "books known only by their order and length"),
        ("left out", list(found.outside), "books outside the 66"),
    ):
        if items:
            yield label, f"{counted(len(items), what)}: {some_places(items, _MAX_LISTED)}"
        elif label in ("gaps", "bridged"):
            yield label, "none"
    if names := [PurePath(name).name for name in found.passed_over]:
        what = counted(len(names), "parts of the input from which no verse was taken")
        yield "passed over", f"{what}: {some(names, _MAX_PASSED_OVER)}"
    if found.notes_left_out:
        yield "not kept", f"{counted(found.notes_left_out, 'notes')}. Notes are kept from the same text's USFM or USX"


def doubts(found: Intake, most: int = _MAX_LISTED) -> Iterator[tuple[str, str]]:
    label = "doubt" if found.in_doubt else "warning"
    for meaning, places in found.doubts.items():
        yield label, f"{counted(len(places), 'places')} {meaning}: {some_places(places, most)}"


def _description(source: str, metadata: Metadata) -> Iterator[tuple[str, str]]:
    language = "not known (--language sets it)" if metadata.language == "und" else metadata.language
    yield "name", f"{source}, as none was found (--name sets it)" if metadata.name == source else metadata.name
    yield "language", f"{language}, written {_DIRECTIONS[metadata.direction]}"
    yield "licence", "not stated (--license sets it)" if metadata.license == "unspecified" else metadata.license


def _schemes(edition: Edition) -> Iterator[str]:
    fits, told = numbering_tables.fits(edition), edition.metadata.numbering
    books: dict[str, list[str]] = {}
    for book, fit in fits.items():
        books.setdefault(fit.scheme, []).append(BY_ID[book].name)
    main, *others = sorted(books, key=lambda name: (name != told, -len(books[name])))
    how = "as you said" if main == told else "judging by where the chapters end (--numbering sets it)"
    yield f"the verses have {schemes.TITLES[main]} numbers ({main}), {how}"
    for name in others:
        listed = some(books[name], _MAX_LISTED)
        yield f"{schemes.TITLES[name]} numbers ({name}) are used to match {listed} with other editions"
    if misfits := [f"{book}.{n}" for book, fit in fits.items() for n in fit.approximate]:
        yield f"other editions may be matched only roughly in {some_places(misfits, _MAX_LISTED)}"
        yield "`harness layer add numbering` says where such verses belong"
    if others or misfits:
        yield "this is common, and your own verse numbers stay as they are"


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
        f"{book.name} ({chapters[-1].n} chapters, not {len(kjv.books[book])})"
        for book, chapters in edition.books.items()
        if book in kjv.books and chapters[-1].n != len(kjv.books[book])
    ]
    return books + [
        f"{c.ref} (verse {c.last}, not {usual[c.ref]})" for c in edition.chapters if usual.get(c.ref, c.last) != c.last
    ]
