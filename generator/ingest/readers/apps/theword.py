"""theWord's modules: a line for each verse of the KJV, and then the settings."""

import re

from generator.errors import InputError
from generator.ingest.inputs import File
from generator.ingest.intake import Intake
from generator.ingest.kjv1769 import kjv
from generator.ingest.readers.apps import gbf, tagged_verses
from generator.ingest.readers.apps.tagged_verses import Module, plain
from generator.ingest.readers.verse_rows import VerseRows

TESTAMENTS = {".ont": ("OT", "NT"), ".ot": ("OT",), ".nt": ("NT",)}
"""By the file's suffix."""
ENCRYPTED = (".ontx", ".otx", ".ntx")

_SETTING = re.compile(r"\s*+(?P<key>[A-Za-z][\w.]*+)\s*+=(?P<value>.*)")
_FACTS = {"name": "description", "language": "lang", "license": "copyright", "provenance": "publisher"}


def read(file: File, text: str, found: Intake) -> None:
    if not (testaments := TESTAMENTS.get(file.path.suffix.lower())):
        raise InputError(f"{file.name}: a module of theWord ends in .ont, .ot or .nt, which says where it starts.")
    places = [(each, n) for each in kjv().chapters if each.book.testament in testaments for n in each.verses]
    lines, verses, is_first = text.removesuffix("\n").split("\n"), VerseRows(found), True
    if len(lines) < len(places):
        shown = f"{file.name} ({len(lines):,} of {len(places):,})"
        found.doubt("with fewer lines than the KJV has verses, so its verses may be misplaced", shown)
    for number, ((chapter, verse), line) in enumerate(zip(places, lines, strict=False), 1):
        if _SETTING.match(line):
            raise _misplaced(file, number, len(places), "a setting stands where a verse should")
        if line.strip():
            if is_first and verse > 1:
                found.doubt(
                    "with a first verse that opens no chapter, so all may be misplaced", f"{file.name}:{number}"
                )
            verses.add((file.name, number), chapter.book, str(chapter.n), str(verse), gbf.as_elements(line))
            is_first = False
    _describe(file, lines[len(places) :], len(places), found)
    tagged_verses.store(verses, Module(gbf.STYLES), file.name)


def _describe(file: File, lines: list[str], above: int, found: Intake) -> None:
    settings: dict[str, list[str]] = {}
    value: list[str] = []
    for number, line in enumerate(lines, above + 1):
        if value and value[-1].rstrip().endswith("\\"):
            value.append(line)
        elif setting := _SETTING.match(line):
            value = settings[setting["key"].lower()] = [setting["value"]]
        elif line.strip() and not line.lstrip().startswith(("#", ";")):
            raise _misplaced(file, number, above, f"{line.strip()[:40]!r} stands after the last verse")
    stated = {key: plain(" ".join(line.rstrip("\\ ") for line in value)) for key, value in settings.items()}
    for fact, key in _FACTS.items():
        found.describe(fact, stated.get(key, ""))
    found.describe("direction", "rtl" if stated.get("r2l") == "1" else "")
    found.remark(stated.get("about", ""))
    if "verse.rule" in stated:
        found.remarks.append(("not read", "the module's verse.rule, which changes how theWord shows a verse"))


def _misplaced(file: File, line: int, verses: int, fault: str) -> InputError:
    return InputError(
        f"{file.name}:{line}: {fault}, so the verses would be misplaced. This module must start with {verses:,} lines, "
        "one for each verse of the KJV."
    )
