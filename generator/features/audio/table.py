"""Reads a table of recordings: a chapter and its url in each row, or a verse and the time at which it starts."""

import re
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote, urljoin, urlsplit

from generator.features.audio.found import Found
from generator.ingest import inputs, sheet_rows
from generator.ingest.table_passages import BookNames
from generator.model.audio import MAX_URL, TYPES, WEB_ADDRESS
from generator.model.canon import ONE_CHAPTER
from generator.model.edition import Chapter, Edition
from generator.protocol.addresses import is_url

_REF = re.compile(r"(?P<name>[1-4]?[\s.]*+[^\W\d]\D*+)(?:(?P<chapter>\d{1,3})(?:\s*[:.]\s*(?P<verse>\d{1,3}))?)?")
_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]+:|//|www\.")


def _is_a_row(cells: Sequence[str]) -> bool:
    return "://" in cells[1] or cells[1].lower().strip().endswith(tuple(f".{suffix}" for suffix in TYPES))


_LAYOUT = sheet_rows.Layout(
    {
        "ref": "ref(erence)?|chapter|passage|osis",
        "url": "(audio|mp3)?(url|link|file(name)?|path|address)|audio|recording",
        "reader": "reader|narrator|voice|speaker|readby",
        "start": "start(s|time)?|seconds|time|timing",
    },
    2,
    _is_a_row,
    "John 3, https://example.org/john-3.mp3",
)


def read(file: inputs.File, encoding: str, edition: Edition, static: Path, found: Found) -> None:
    sheet, names = sheet_rows.read(file.name, file.text(encoding), _LAYOUT), BookNames(edition)
    found.passed_over += [f"the column {heading[:40]!r}" for heading in sheet.unread]
    latest: dict[str, str] = {}
    for row in sheet.rows:
        with sheet_rows.at(row.place):
            chapter, verse = _place(row.cell("ref"), edition, names)
            url, reader, start = "".join(row.cells["url"][:1]), row.cell("reader"), row.cell("start")
            if (verse is None) == bool(start) or not row.cell("url") + start:
                raise ValueError("give a chapter with its url, or a verse with its start")
            # A verse's row need not repeat the reader of the recording above it.
            latest[chapter.ref] = reader if url or reader else latest.get(chapter.ref, "")
            recording = found.recording(chapter, latest[chapter.ref], row.place)
            if url:
                recording.locate(_location(url, file.name, static))
            if verse is not None:
                recording.time(verse, start, row.place)


def _place(cell: str, edition: Edition, names: BookNames) -> tuple[Chapter, int | None]:
    """The numbers are the edition's own."""
    if not (found := _REF.fullmatch(cell[:200])):
        raise ValueError(f"{cell[:60]!r} is not one chapter or verse. Write it as John 3 or John 3:16")
    book = names.book(found["name"])
    if not found["chapter"] and book not in ONE_CHAPTER:
        raise ValueError(f"{cell[:60]!r} is a whole book. Give each chapter its own recording, as in John 3")
    if not (chapter := edition.by_ref.get(f"{book}.{int(found['chapter'] or 1)}")):
        raise ValueError(f"this edition has no {cell[:60]!r}. Correct the row, or remove it")
    return chapter, int(found["verse"]) if found["verse"] else None


def _location(cell: str, table: str, static: Path) -> str | Path:
    if _SCHEME.match(cell) or is_url(table):
        return _web_address(urljoin(table, cell) if is_url(table) else cell)
    name = cell.replace("\\", "/")
    if Path(name).suffix.lower()[1:] not in TYPES:
        raise ValueError(f"{cell[:60]!r} is not an http or https address, or a file that ends in {', '.join(TYPES)}")
    for path in (Path(table).parent / name, static / name.lstrip("/")):
        if path.is_file():
            return path
    raise ValueError(f"there is no file {cell[:80]!r} beside the table or in static/. Correct its name")


def _web_address(cell: str) -> str:
    parts = urlsplit(cell)
    host = parts.netloc.lower() if parts.netloc.isascii() else parts.netloc.encode("idna").decode()
    rest = quote(cell.partition(parts.netloc or "//")[2], safe="~!$&*+(),;=:@/?#%[]")
    if not WEB_ADDRESS.fullmatch(url := f"{parts.scheme}://{host}{rest}") or len(url) > MAX_URL:
        raise ValueError(
            f"{cell[:60]!r} is not the address of a file. It must start with https:// or http://, and have no password"
        )
    return url
