"""Recognises each file's format, and hands it to that format's reader."""

import re
from collections.abc import Sequence

from generator.errors import InputError
from generator.ingest import identity, limits
from generator.ingest.inputs import File
from generator.ingest.intake import FoundSignatures, Intake
from generator.ingest.readers import (
    database,
    dialects,
    greek,
    json_books,
    lines,
    metadata_files,
    our_formats,
    rows,
    sword,
    usfm,
)
from generator.ingest.readers.xml import Dialect, Walker
from generator.ingest.running_text.flow import Flow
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
)

_DIALECTS: dict[str, Dialect] = {
    "usx": dialects.usx,
    "usfx": dialects.usfx,
    "osis": dialects.osis,
    "zefania": dialects.zefania,
    "xml": dialects.plain,
}
_XML_ROOT = re.compile(r"<(?:\w+:)?(usx|usfx|osis|xmlbible|bible)[\s>]", re.IGNORECASE)
_XML_ENCODING = re.compile(rb"""\s*<\?xml[^>]*encoding=["'](?!utf-16)([\w-]+)""", re.IGNORECASE)
_LONG_TAG = re.compile("<[^<]{1000,}")
_USFM_ID = re.compile(r"^[^\S\n]*\\id\s", re.IGNORECASE | re.MULTILINE)
_PIECES = {
    "byzantine": "{\n",
    "usfm": "\\\n",
    "json": "[{,\n",
    "jsonl": "[{,",
    "lines": "\n",
    **dict.fromkeys(_DIALECTS, "<="),
}
"""The characters that each make a format's reader hold one more object."""
_TABLE_PIECES = "\n\t,;|"
_NEVER_SCRIPTURE = re.compile(r"\.(md|html?|css|js|py|pdf|png|jpe?g|gif|svg|[ot]tf|woff2?|asc|xsd|ldml|vrs|sty|ya?ml)")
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
        found.edition((files[0].name, 0), our_formats.read_folder(files))
        home = next(file.path.parent for file in files if file.path.name == folder.METADATA)
        for file in files:
            if not file.path.is_relative_to(home):
                _pass_over(file, found)
        found.already_pinned = any(file.path.name == folder.PIN for file in files)
        if signed := next((file for file in files if file.path.name == folder.SIGNATURES), None):
            notes = next((file.text("utf-8") for file in files if file.path.name == folder.NOTES), "")
            found.signatures = FoundSignatures(signed.name, signed.text("utf-8"), notes)
    else:
        vref = next(filter(lines.is_vref, files), None)
        for file in metadata_files.read(files, found, encoding):
            if form == "sqlite" or database.is_sqlite(file):
                is_read = database.read(file, found, table, encoding)
            else:
                is_read = file is vref or _read_file(file, found, form, encoding, vref)
            if not is_read:
                _pass_over(file, found)
            limits.check(file.name, len(found.passed_over) + len(found.unplaced), limits.FINDINGS)


def _pass_over(file: File, found: Intake) -> None:
    found.passed_over.append(file.name)
    if file.named or (
        not _NEVER_SCRIPTURE.fullmatch(file.path.suffix.lower())
        and (identity.is_listed(file.path.stem) or _VERSE_MARKUP.search(file.content[:100_000]))
    ):
        found.doubt("with what may be scripture, in a file that was not read", file.name)


def _read_file(file: File, found: Intake, form: str | None, encoding: str | None, vref: File | None) -> bool:
    """Returns False for a file of a folder or archive that no reader takes."""
    if not file.named and _NEVER_SCRIPTURE.fullmatch(file.path.suffix.lower()):
        return False
    declared = _XML_ENCODING.match(file.content)
    text = file.text(encoding or (declared[1].decode() if declared else "utf-8"))
    if conflict := _CONFLICT.search(f"\n{text}"):
        line = text.count("\n", 0, conflict.start()) + 1
        raise InputError(f"{file.name}:{line}: {conflict[0][1:]} marks a merge conflict. Resolve it, and ingest again.")
    recognised = _recognise(text)
    limits.check(file.name, sum(map(text.count, _PIECES.get(form or recognised or "", _TABLE_PIECES))), limits.PIECES)
    if vref and form in (None, "lines") and lines.is_bare(file, text, vref, recognised=bool(recognised)):
        lines.read_bare(file.name, text, vref, found)
        found.formats["lines"] = None
        return True
    if not recognised and not file.named and not file.path.suffix.lower().endswith(("sfm", ".usx", ".csv", ".tsv")):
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
    elif "\0" in text:
        raise InputError(f"{file.name}: this is not text. If it is UTF-16, say so: --encoding utf-16le.")
    else:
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
        return root and root[1].lower().replace("xmlbible", "zefania").replace("bible", "xml")
    if tagged := greek.recognise(start):
        return tagged
    if lines.has_headings(text) and not _USFM_ID.search(start) and not rows.has_header(text):
        return "lines"
    if start.startswith(("{", "[")):
        return "jsonl" if our_formats.is_export(text) else "json"
    if _USFM_ID.search(start):
        return "usfm"
    return "table" if rows.recognise(text) else "lines" if lines.recognise(text) else None
