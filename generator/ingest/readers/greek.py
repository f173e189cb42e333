"""Two formats of the Greek New Testament that tag every word: the Byzantine text's tables, and MorphGNT's lines."""

import csv
import io
import re
from itertools import groupby

from generator.errors import InputError
from generator.ingest import intake, limits
from generator.ingest.inputs import File
from generator.ingest.intake import Intake, VerseNumbers
from generator.ingest.readers.rows import check_comment
from generator.ingest.running_text import word_tags
from generator.model import aliases
from generator.model.canon import BOOKS, BY_ID, Book
from generator.model.collector import Place, where
from generator.model.words import TaggedWord

_NEW_TESTAMENT = [book for book in BOOKS if book.testament == "NT"]

_BYZANTINE_FILES = (
    "MAT MAR LUK JOH ACT ROM 1CO 2CO GAL EPH PHP COL 1TH 2TH 1TI 2TI TIT PHM HEB JAM 1PE 2PE 1JO 2JO 3JO JUD REV"
)
_BYZANTINE_BOOKS = dict(zip(_BYZANTINE_FILES.split(), _NEW_TESTAMENT, strict=True))
_BYZANTINE_HEADER = re.compile(
    r'^"?chapter"?(?P<separator>[,;\t])"?verse"?.\"?text\b.*\n', re.IGNORECASE | re.MULTILINE
)
_PARSING = re.compile(r"\s++([0-9]++)\s++\{([^{}\s]++)\}")
_BYZANTINE_WORD = re.compile(rf"\s*+([^\s{{}}0-9]++)((?>(?:{_PARSING.pattern})+))\s*+")

_MORPHGNT_LINE = re.compile(r"^[0-9]{6}[ \t]+[A-Z][A-Z-][ \t]+[A-Z1-3-]{8}[ \t]", re.MULTILINE)
_MORPHGNT_REF = re.compile("(?:0[1-9]|1[0-9]|2[0-7])[0-9]{4}")
_APPARATUS_SIGN = re.compile("[\u2e00-\u2e05][0-9]?")
"""These point to the printed edition's notes on variants, and are no part of its text."""


def recognise(start: str) -> str | None:
    if _MORPHGNT_LINE.search(start, 0, 1000):
        return "morphgnt"
    header = _BYZANTINE_HEADER.search(start, 0, 1000)
    return "byzantine" if header and _PARSING.search(start, header.end(), 2000) else None


def read_byzantine(file: File, text: str, found: Intake) -> None:
    """A file is a book. A verse is a run of `word number {parsing}`, where a word may have a second parsing."""
    named_book = BY_ID.get(aliases.all_table().get(aliases.key(file.path.stem), ""))
    if not (book := _BYZANTINE_BOOKS.get(file.path.stem.upper(), named_book)) or book.testament != "NT":
        if file.named:
            raise InputError(f"{file.name}: its name must say which book it is. Use one of: {_BYZANTINE_FILES}.")
        found.passed_over.append(file.name)  # The publisher has files of other forms of a few passages.
        return
    if not (header := _BYZANTINE_HEADER.search(text)):
        raise InputError(f"{file.name}: the line that names the columns is missing. Put it back: chapter,verse,text.")
    above = text.count("\n", 0, header.end())
    for number, line in enumerate(text[: header.start()].split("\n"), 1):
        if _PARSING.search(line):
            found.unplaced.append(f"{file.name}:{number}")
        elif line.strip():
            found.passed_over.append(f"{file.name}:{number}")
    table = csv.reader(io.StringIO(text[header.end() :]), delimiter=header["separator"])
    try:
        for cells in (cells for cells in table if "".join(cells).strip()):
            place = (file.name, above + table.line_num)
            chapter, verse, tagged, *rest = cells
            words = _byzantine_words(place, " ".join([tagged, *rest]).strip())
            plain = " ".join(word.text for word in words)
            _add(found, place, book, intake.number(place, chapter), intake.span(place, verse), plain, words)
    except (ValueError, csv.Error):
        raise InputError(
            f"{file.name}:{above + table.line_num}: this is not a row of chapter, verse and text."
        ) from None


def _byzantine_words(place: Place, tagged: str) -> list[TaggedWord]:
    words, end = [], 0
    while end < len(tagged):
        if not (match := _BYZANTINE_WORD.match(tagged, end)):
            raise InputError(
                f"{where(place)}: {tagged[end : end + 40]!r} is not a word with its Strong's number and parsing. "
                "Write it as in `λογος 3056 {N-NSM}`."
            )
        numbers, parsings = zip(*_PARSING.findall(match[2]), strict=True)
        tags = {"strong": " ".join(numbers), "morph": " ".join(dict.fromkeys(parsings))}
        words.append(word_tags.word(match[1], tags, "NT"))
        end = match.end()
    return words


def read_morphgnt(name: str, text: str, found: Intake) -> None:
    """A line is a word: its verse, part of speech, parsing, text with punctuation, bare word, usual form and lemma."""
    for number, line in enumerate(text.split("\n"), 1):
        if line.lstrip().startswith("#"):
            check_comment((name, number), line, found, holds_verse=bool(_MORPHGNT_LINE.match(line.lstrip("# "))))
    lines = ((number, line.split()) for number, line in enumerate(text.split("\n"), 1))
    rows = ((number, cells) for number, cells in lines if cells and not cells[0].startswith("#"))
    for ref, verse_rows in groupby(rows, key=lambda row: row[1][0]):
        words, printed, is_ref = [], [], _MORPHGNT_REF.fullmatch(ref)
        for number, cells in verse_rows:
            if not is_ref or len(cells) != 7:
                raise InputError(
                    f"{name}:{number}: this is not a line of MorphGNT. It needs seven columns, of which the first is "
                    "the book, chapter and verse, as 010203 is for Matthew 2:3."
                )
            _, pos, morph, punctuated, bare, _, lemma = cells
            words.append(TaggedWord(bare, lemma=lemma, morph=morph, pos=pos))
            printed.append(punctuated)
            limits.check(name, len(words), limits.TAGGED_WORDS)
        book, chapter, verse = int(ref[:2]), int(ref[2:4]), int(ref[4:])
        plain, span = _APPARATUS_SIGN.sub("", " ".join(printed)), VerseNumbers(verse, verse)
        _add(found, (name, number), _NEW_TESTAMENT[book - 1], chapter, span, plain, words)


def _add(
    found: Intake, place: Place, book: Book, chapter: int, span: VerseNumbers, text: str, words: list[TaggedWord]
) -> None:
    found.describe("language", "grc")
    found.verse(place, book, chapter, span, text)
    found.words.add(f"{book.id}.{chapter}", span.first, words)
