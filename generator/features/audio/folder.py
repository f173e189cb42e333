"""Reads a folder of recordings, each named for its chapter, and any files of labels that give their timings."""

import re
from collections.abc import Iterator
from pathlib import Path

from generator.errors import InputError
from generator.features.audio.found import Found, Recording
from generator.ingest import limits, sheet_rows
from generator.ingest.table_passages import BookNames
from generator.model.audio import TYPES
from generator.model.canon import ONE_CHAPTER
from generator.model.edition import Edition, one_line
from generator.store.files import read_text

_WORD = re.compile(r"\d+|[^\d\s_.,()/-]+")
_FILLER = ("chapter", "chap", "ch")
_RUNS_ON = ("–", "&", "and", "to", "part", "pt", "v", "vv", "verses")
_CHAPTER_FIRST = re.compile(r"[AB]\d\d_+(\d+)_+(\d?[A-Za-z]+?)_*(?:[A-Z]{6}[A-Z0-9]{4})?")
"""How Faith Comes By Hearing names its files."""
_LONGEST_NAME = 5
_LABEL = re.compile(r"\s*(\S+)\t\S*(?:\t(.*))?")
_VERSE_LABEL = re.compile(r"(?:v(?:erse)?\.? ?|.*\d[:.])?(\d{1,3})(?:[-–]\d{1,3})?(?:a|(?P<later_part>[b-z]|_.*))?\.?")


def is_recording(path: Path) -> bool:
    return path.suffix.lower()[1:] in TYPES


def read(given: Path, edition: Edition, found: Found) -> None:
    """`given` is a folder or one file. Where two folders inside it have one chapter, each folder is a reader's."""
    top = given if given.is_dir() else given.parent
    inside = sorted(given.rglob("*")) if given.is_dir() else [given]
    files = [path for path in inside if path.is_file() and "/." not in f"/{path.relative_to(top).as_posix()}"]
    limits.check(str(given), len(files), limits.SHEET_ROWS)
    names = BookNames(edition)
    refs = {path: _chapter_of(path, names) for path in files if is_recording(path)}
    if not refs:
        raise InputError(f"{given} has no file that ends in {', '.join(TYPES)}. If it has a table, name that.")
    has_readers = len(set(refs.values())) < len(refs)
    for path, ref in refs.items():
        with sheet_rows.at(str(path)):
            if ref not in edition.by_ref:
                raise ValueError(f"this edition has no chapter {ref}. Rename the file, or move it away")
            folders = path.relative_to(top).parts[:-1]
            reader = one_line(folders[0]) if has_readers and folders else ""
            (recording := found.recording(edition.by_ref[ref], reader, str(path))).locate(path)
        if (labels := path.with_suffix(".txt")).is_file():
            found.passed_over += _read_labels(labels, recording)
    used = {*refs, *(path.with_suffix(".txt") for path in refs)}
    found.passed_over += [path.name for path in files if path not in used]


def _chapter_of(path: Path, names: BookNames) -> str:
    stem = f"{found[2]} {found[1]}" if (found := _CHAPTER_FIRST.fullmatch(path.stem)) else path.stem
    for text in (stem, f"{path.parent.name} {stem}"):
        refs = set(_mentions([word for word in _WORD.findall(text) if word.lower() not in _FILLER], names))
        if len(refs) == 1:
            return refs.pop()
    raise InputError(f"{path}: its name does not give one chapter. Name it as John-3{path.suffix}, or use a table.")


def _mentions(words: list[str], names: BookNames) -> Iterator[str]:
    """The longest name wins, so 1 John is not John. A number such as 01 is no part of a name."""
    at = 0
    while at < len(words):
        ends = range(min(at + _LONGEST_NAME, len(words)), at, -1)
        runs = ((end, words[at:end]) for end in ends if not any(map(str.isdecimal, words[at + 1 : end])))
        named = ((end, names.find(" ".join(run))) for end, run in runs if not run[-1].isdecimal() and run[0][0] != "0")
        at, book = next(((end, book) for end, book in named if book), (at + 1, None))
        number = "".join(words[at : at + 1])
        # John 6-7 and John 9 part 1 are not one whole chapter.
        runs_on = any(word.isdecimal() or word.lower() in _RUNS_ON for word in words[at + 1 : at + 2])
        if book and not runs_on and (number.isdecimal() or book in ONE_CHAPTER):
            yield f"{book}.{int(number[:9]) if number.isdecimal() else 1}"


def _read_labels(path: Path, recording: Recording) -> list[str]:
    """As Audacity and aeneas write them: a start, an end and a name, with tabs. Returns those that are no verse's."""
    text, others = read_text(path), []
    limits.check(str(path), text.count("\n"), limits.SHEET_ROWS)
    for number, line in enumerate(text.split("\n"), 1):
        # A line that starts with a backslash has the frequencies of the label above it.
        if not line.strip() or line.startswith("\\"):
            continue
        with sheet_rows.at(place := f"{path}:{number}"):
            if not (label := _LABEL.fullmatch(line[:200])):
                raise ValueError("this is not a start, an end and a verse, with tabs between them. Export the labels")
            if not (verse := _VERSE_LABEL.fullmatch(name := (label[2] or "").strip().lower())):
                others.append(f"the label {name[:20]!r} of {path.name}")
            elif not verse["later_part"]:
                recording.time(int(verse[1]), label[1], place)
    if not recording.starts:
        raise InputError(f"{path}: no label is a verse's number. Name each as 16 or 3:16, or move the file away.")
    return others
