"""A book's text file: one `label<TAB>text` row a line."""

import re
from collections.abc import Iterable
from pathlib import Path

from generator.errors import InputError
from generator.model import aliases
from generator.model.canon import BY_ID, Book
from generator.model.collector import Collector, Place
from generator.model.edition import Chapter
from generator.model.spreadsheet import guard, unguard
from generator.store import sheets
from generator.store.files import read_text
from generator.store.rows import LABEL, QUOTED, is_remark, quote

PATTERN = "[0-9][0-9]-*.[tT][sS][vV]"
DC_PATTERN = f"1{PATTERN}"

# Rows of one chapter that are written just as we write them. Nearly all are, and they are read in bulk.
_PLAIN_RUN = re.compile(
    r"^(?=(?P<prefix>(?P<book>[1-4]?[a-z]+)\.(?P<chapter>\d{1,3})\.))"
    r'(?>(?:(?P=prefix)\d{1,3}\t[^"\'\t\n][^\t\n]*+\n)+)',
    re.MULTILINE,
)
# A spreadsheet puts every text that holds a comma in quotes.
_BARE_COMMA = re.compile(r'\t[^"\n]*,')
_SAVED_AS = re.compile(r"(?:\d{2,3}[-_ ]|\d-)?([^.]+)(?:\.tsv)?\.(?:tsv|tab|csv|txt|xlsx?|ods)", re.IGNORECASE)


def file_name(book: Book) -> str:
    return f"{book.ordinal:02}-{book.id}.tsv"


def is_book_file(name: str) -> bool:
    """`name` is a path in a source's folder."""
    return "/" not in name and (Path(name).match(PATTERN) or Path(name).match(DC_PATTERN))


def files_in(folder: Path) -> list[Path]:
    """A source's books. One that was saved under another name is refused, or its edits would quietly go unpublished."""
    paths = sorted(folder.glob(PATTERN)) + sorted(folder.glob(DC_PATTERN))
    for path in sorted(set(folder.glob("*")).difference(paths)):
        if (saved := _SAVED_AS.fullmatch(path.name)) and (book := aliases.all_table().get(aliases.key(saved[1]))):
            raise InputError(
                f"{path} looks like {BY_ID[book].name}, which is read only from {file_name(BY_ID[book])}. "
                "Save it as text under that name, and move this file out of the folder."
            )
    return paths


def format_book(chapters: Iterable[Chapter]) -> str:
    return "".join(f"{label}\t{quote(guard(text))}\n" for chapter in chapters for label, text in chapter.rows())


def read_book(path: Path, collector: Collector) -> None:
    name, text, line = str(path), sheets.with_tabs(str(path), read_text(path)), 1
    end, by_spreadsheet = 0, not _BARE_COMMA.search(text)
    for run in _PLAIN_RUN.finditer(text):
        _read_rows(name, line, text[end : run.start()], collector, by_spreadsheet)
        line += text.count("\n", end, run.start())
        if not _read_plain_run((name, line), run, collector):
            _read_rows(name, line, run[0], collector, by_spreadsheet)
        line, end = line + run[0].count("\n"), run.end()
    _read_rows(name, line, text[end:], collector, by_spreadsheet)


def _read_plain_run(place: Place, run: re.Match[str], collector: Collector) -> bool:
    """The fast way: one split for a whole chapter. Returns False, having added nothing, if a row needs more care."""
    prefix, book = run["prefix"], BY_ID.get(run["book"])
    cells = run[0].removeprefix(prefix).removesuffix("\n").replace(f"\n{prefix}", "\t").split("\t")
    numbers, texts = list(map(int, cells[::2])), cells[1::2]
    return book is not None and collector.plain_verses(place, book, int(run["chapter"]), numbers, texts)


def _read_rows(name: str, first_line: int, rows: str, collector: Collector, by_spreadsheet: bool) -> None:
    for number, line in enumerate(rows.split("\n"), first_line):
        found = LABEL.match(line)
        if not found:
            if line.replace('""', "").strip() and not is_remark(line):
                raise InputError(
                    f"{name}:{number}: {line[:40]!r} is not a reference, a tab and the text, as in 'jn.3.16<tab>For "
                    "God'. Keep each verse on one line, and start a remark with #."
                )
            continue
        quoted, book_id, chapter, title, first, last, heading = found.groups()
        book = BY_ID.get(book_id.lower())
        if book is None:
            raise InputError(f"{name}:{number}: {book_id!r} is not a book id. Use the id in the file's name.")
        place, text = (name, number), line[found.end() :].strip()
        if "\t" in text:
            raise InputError(f"{name}:{number}: there is a third column, or a tab in the text. Remove it.")
        if text.startswith('"') and QUOTED.fullmatch(text):
            if not (quoted or '""' in text or (by_spreadsheet and "," in text)):
                raise InputError(
                    f"{name}:{number}: the whole text is in straight quotes, which a spreadsheet may have added. "
                    'Remove them or, if they belong to the text, triple them: """like this""".'
                )
            text = text[1:-1].replace('""', '"')
        text = unguard(text)
        if title:
            collector.title(place, book, int(chapter), text)
        elif heading:
            collector.heading(place, book, int(chapter), int(first), text)
        else:
            collector.verse(place, book, int(chapter), int(first), int(last or first), text)
