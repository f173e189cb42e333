"""Recognises each file's format, and hands it to that format's reader."""

import re
from collections.abc import Sequence

from generator.errors import InputError
from generator.ingest import encodings, identity, limits, stated_numbering, working_files
from generator.ingest.inputs import File, encrypted
from generator.ingest.intake import FoundSignatures, Intake
from generator.ingest.readers import (
    ces,
    database,
    dialects,
    greek,
    json_books,
    lines,
    metadata_files,
    our_formats,
    rows,
    sqlite_file,
    sword,
    usfm,
    usj,
)
from generator.ingest.readers.apps import esword, mybible, theword
from generator.ingest.readers.xml import Dialect, Walker
from generator.ingest.running_text.flow import Flow
from generator.model.collector import RepeatedVerse, where
from generator.store import folder

NAMES = (
    "usfm",
    "usx",
    "usfx",
    "osis",
    "zefania",
    "xml",
    "sword",
    "jsonl",
    "json",
    "csv",
    "tsv",
    "lines",
    "sqlite",
    "source",
    "byzantine",
    "morphgnt",
    "usj",
    "ces",
    "theword",
)

_DIALECTS: dict[str, Dialect] = {
    "usx": dialects.usx,
    "usfx": dialects.usfx,
    "osis": dialects.osis,
    "zefania": dialects.zefania,
    "xml": dialects.plain,
    "ces": ces.element,
}
_XML_ROOT = re.compile(r"<(?:\w+:)?(usx|usfx|osis|xmlbible|bible|cesdoc)[\s>]", re.IGNORECASE)
_FORMAT_OF_ROOT = {"xmlbible": "zefania", "bible": "xml", "cesdoc": "ces"}
_LONG_TAG = re.compile("<[^<]{1000,}")
_USFM_ID = re.compile(r"^[^\S\n]*\\id\s", re.IGNORECASE | re.MULTILINE)
_PIECES = {
    "byzantine": "{\n",
    "usfm": "\\\n",
    "json": "[{,\n",
    "jsonl": "[{,",
    "usj": "[{,",
    "lines": "\n",
    "theword": "<\n",
    **dict.fromkeys(_DIALECTS, "<="),
}
"""The characters that each make a format's reader hold one more object."""
_TABLE_PIECES = "\n\t,;|"
NEVER_SCRIPTURE = re.compile(r"\.(md|html?|css|js|py|pdf|png|jpe?g|gif|svg|[ot]tf|woff2?|asc|xsd|ldml|vrs|sty|ya?ml)")
_VERSE_MARKUP = re.compile(
    rb'^\\v ?\d|^[^\n\d]{0,30}\d{1,3}:\d{1,3}\s+\D|<verse?\b[^<>]*+>\s*+[^<\d\\]|"verses?"(?!\s*+:[\s"\[]*+\d)',
    re.IGNORECASE | re.MULTILINE,
)
"""A verse's marker with words after it. A list of references or of counts has none."""
_CONFLICT = re.compile(r"\n(?:<{7}|>{7})(?![^ \n])")


def read(
    files: Sequence[File], found: Intake, form: str | None, encoding: str | None, table: str | None = None
) -> None:
    if form == "sword" or (not form and any(map(sword.is_conf, files))):
        found.formats["sword"] = None
        for file in sword.read(files, encoding, found):
            _pass_over(file, found)
    elif form == "source" or (not form and any(file.path.name == folder.METADATA for file in files)):
        found.formats["source"] = None
        edition = our_formats.read_folder(files)
        found.edition((files[0].name, 0), edition)
        home = next(file.path.parent for file in files if file.path.name == folder.METADATA)
        for file in files:
            if not file.path.is_relative_to(home):
                _pass_over(file, found)
        found.already_pinned = any(file.path.name == folder.PIN for file in files)
        if signed := next((file for file in files if file.path.name == folder.SIGNATURES), None):
            notes = next((file.text("utf-8") for file in files if file.path.name == folder.NOTES), "")
            found.signatures = FoundSignatures(signed.name, signed.text("utf-8"), notes)
    else:
        working, others = working_files.names_of(files), metadata_files.read(files, found, encoding)
        found.passed_over += [file.name for file in others if file.name in working]
        texts = [file for file in others if file.name not in working and not stated_numbering.is_a_projects(file)]
        _read_files(texts, found, form, encoding, encodings.of_project(files), table)


def _read_files(
    files: Sequence[File], found: Intake, form: str | None, encoding: str | None, project: str | None, table: str | None
) -> None:
    vref, notes = next(filter(lines.is_vref, files), None), list(filter(mybible.is_notes, files))
    for file in (file for file in files if file is not vref and file not in notes):
        try:
            if form == "sqlite" or sqlite_file.is_sqlite(file):
                is_read = database.read(file, notes, found, table, encoding)
            else:
                is_read = _read_file(file, found, form, encoding, project, vref)
        except RepeatedVerse as error:
            is_one_file = f"{error.earlier[0]} ".startswith(f"{file.name} ")
            raise (error if is_one_file else _several_bibles(file, error)) from None
        if not is_read:
            _pass_over(file, found)
        limits.check(file.name, len(found.passed_over) + len(found.unplaced), limits.FINDINGS)
    found.passed_over += [file.name for file in notes if "mybible" not in found.formats]


def _several_bibles(file: File, repeated: RepeatedVerse) -> InputError:
    return InputError(
        f"{where(repeated.earlier)} and {file.name} both have {repeated.ref}, so the input holds several Bibles, or "
        "two copies of a book. Name only one of them. `harness ingest --each FOLDER` makes a source of each Bible."
    )


def _pass_over(file: File, found: Intake) -> None:
    found.passed_over.append(file.name)
    if file.named or (
        not NEVER_SCRIPTURE.fullmatch(file.path.suffix.lower())
        and (identity.is_listed(file.path.stem) or _VERSE_MARKUP.search(file.content[:100_000]))
    ):
        found.doubt("with what may be scripture, in a file that was not read", file.name)


def _read_file(
    file: File, found: Intake, form: str | None, encoding: str | None, project: str | None, vref: File | None
) -> bool:
    """`project` is the encoding that another file states. Returns False for a file of a folder that no reader takes."""
    suffix = file.path.suffix.lower()
    if not file.named and NEVER_SCRIPTURE.fullmatch(suffix):
        return False
    if suffix in (*theword.ENCRYPTED, *esword.SUFFIXES):
        raise encrypted(file.name)
    text = file.text(encoding or encodings.of_file(file, project))
    if conflict := _CONFLICT.search(f"\n{text}"):
        line = text.count("\n", 0, conflict.start()) + 1
        raise InputError(f"{file.name}:{line}: {conflict[0][1:]} marks a merge conflict. Resolve it, and ingest again.")
    recognised = _recognise(text)
    if suffix in theword.TESTAMENTS and recognised in (None, "json"):  # A verse may open with a bracket.
        recognised = "theword"
    limits.check(file.name, sum(map(text.count, _PIECES.get(form or recognised or "", _TABLE_PIECES))), limits.PIECES)
    if vref and form in (None, "lines") and lines.is_bare(file, text, vref, recognised=bool(recognised)):
        lines.read_bare(file.name, text, vref, found)
        found.formats["lines"] = None
        return True
    if not recognised and not file.named and not suffix.endswith(("sfm", ".usx", ".csv", ".tsv")):
        return False
    form = form or recognised
    if form in _DIALECTS:
        # The parser holds all of a tag's attributes at once.
        limits.check(file.name, max((len(tag[0]) for tag in _LONG_TAG.finditer(text)), default=0), limits.RUN)
        flow = Flow(found, file.name)
        Walker(flow, _DIALECTS[form]).walk(text.lstrip())
        flow.close()
    elif form == "usfm":
        usfm.read(file.name, text, found)
    elif form == "usj":
        limits.check(file.name, text.count("{"), limits.JSON_OBJECTS)
        usj.read(file.name, text, found)
    elif form == "theword":
        theword.read(file, text, found)
    elif form == "byzantine":
        greek.read_byzantine(file, text, found)
    elif form == "morphgnt":
        greek.read_morphgnt(file.name, text, found)
    elif form == "jsonl":
        found.edition((file.name, 0), our_formats.read_export(file.name, text))
        found.signatures = our_formats.signatures_of_export(file.name, text)
        found.site_layers = our_formats.site_layers_of_export(file.name, text)
        found.already_pinned = not our_formats.is_a_drafts_export(text)
    elif form == "json":
        limits.check(file.name, text.count("{"), limits.JSON_OBJECTS)
        if not json_books.read(file, text, found):
            return False
    elif form == "lines":
        (lines.read_headed if lines.has_headings(text) else lines.read)(file.name, text, found)
    elif form:
        rows.read_table(file.name, text, found, {"csv": True, "tsv": False}.get(form))
    elif not text.strip():
        raise InputError(f"{file.name}: the file is empty.")
    elif "\0" in text:
        raise InputError(f"{file.name}: this is not text. If it is UTF-16, say so: --encoding utf-16le.")
    else:
        rows.refuse_partial_header(file.name, text)
        raise InputError(
            f"{file.name}: the format is not recognised. USFM starts with \\id, and a table needs a header with "
            f"ref and text, or book, chapter, verse and text. Lines with no references need their {lines.VREF} as "
            f"another input. --format takes: {', '.join(NAMES)}."
        )
    found.formats[form] = None
    return True


def _recognise(text: str) -> str | None:
    start = text[:100_000].lstrip()
    if start.startswith("<"):
        root = _XML_ROOT.search(start)
        return root and _FORMAT_OF_ROOT.get(root[1].lower(), root[1].lower())
    if tagged := greek.recognise(start):
        return tagged
    if lines.has_headings(text) and not _USFM_ID.search(start) and not rows.has_header(text):
        return "lines"
    if start.startswith(("{", "[")):
        return "jsonl" if our_formats.is_export(text) else "usj" if usj.recognise(text) else "json"
    if _USFM_ID.search(start):
        return "usfm"
    return "table" if rows.recognise(text) else "lines" if lines.recognise(text) else None
