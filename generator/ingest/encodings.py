"""The encoding that a text's own files state for it."""

import re
from collections.abc import Sequence

from generator.ingest.inputs import File
from generator.ingest.readers.apps import theword

_XML = re.compile(rb"""\s*<\?xml[^>]*encoding=["'](?!utf-16)([\w-]+)""", re.IGNORECASE)
_USFM = re.compile(rb"^\s*\\ide[ \t]+(?:(?:cp|windows)[ -]?)?([\w-]+)", re.IGNORECASE | re.MULTILINE)
_PARATEXT = re.compile(rb"<Encoding>\s*(\d+)\s*</Encoding>")
_THEWORD = re.compile(rb"^charset\s*=\s*(\d+)", re.IGNORECASE | re.MULTILINE)
_CODE_PAGES = {"65001": "utf-8", "932": "shift_jis", "936": "gbk", "949": "euc-kr", "950": "big5"}
_WINDOWS_CHARSETS = {0: 1252, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258, 177: 1255}
_WINDOWS_CHARSETS |= {178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250}


def of_project(files: Sequence[File]) -> str | None:
    """What Paratext's settings say of the books."""
    stated = (_PARATEXT.search(file.content) for file in files if file.path.name.lower() == "settings.xml")
    return next((_name(found[1].decode()) for found in stated if found), None)


def of_file(file: File, project: str | None) -> str:
    if declared := _XML.match(file.content):
        return declared[1].decode()
    stated = project
    if declared := _USFM.search(file.content[:2000]):
        stated = _name(declared[1].decode())
    elif file.path.suffix.lower() in theword.TESTAMENTS and (declared := _THEWORD.search(file.content)):
        stated = _name(str(_WINDOWS_CHARSETS.get(int(declared[1][:4]), 65001)))
    # A book that is converted to UTF-8 keeps the line that named its old encoding.
    return "utf-8" if stated in (None, "utf-8") or file.is_utf8 else str(stated)


def _name(stated: str) -> str:
    return _CODE_PAGES.get(stated) or (f"windows-{stated}" if stated.isdigit() else stated.lower())
