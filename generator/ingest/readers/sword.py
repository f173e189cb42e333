"""SWORD modules. pysword finds each verse's raw OSIS, and our OSIS reader takes the text from it."""

import re
import struct
import tempfile
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from pathlib import Path, PurePosixPath
from typing import Any
from xml.sax.saxutils import escape

from generator.errors import InputError, naming_file, some
from generator.ingest import unpacking
from generator.ingest.inputs import File, InputBudget, encrypted
from generator.ingest.intake import Intake, VerseNumbers
from generator.ingest.readers import dialects
from generator.ingest.readers.xml import Walker
from generator.ingest.running_text.flow import Flow

_TAG = re.compile(r"<(/?)(list|item|p|l|lg|q|div|table|row|cell)\b[^<>]*(?<!/)>")
_KEPT_ATTRIBUTE = re.compile(r'\b(?:(?:who|level)="\w+"|marker="")')
_DRIVERS = ("ztext", "ztext4", "rawtext", "rawtext4")


def is_conf(file: File) -> bool:
    return file.path.suffix == ".conf" and b"moddrv" in file.content.lower()


def read(files: Sequence[File], encoding: str | None, found: Intake) -> list[File]:
    """Returns the files that are no part of the module."""
    confs = {
        file: conf for file in files if is_conf(file) and (conf := _conf(file, encoding))["moddrv"].lower() in _DRIVERS
    }
    if len(confs) != 1:
        names = some([file.name for file in confs]) or "none"
        raise InputError(f"Name one SWORD Bible, as its .zip or its file in mods.d. Found: {names}.")
    ((file, conf),) = confs.items()
    markup = conf.get("sourcetype", "plain").lower()
    if "cipherkey" in conf:
        raise encrypted(file.name)
    if markup not in ("osis", "plain"):
        raise InputError(f"{file.name}: only modules in OSIS or plain text can be read. Export it with mod2osis.")
    for key, field in (("name", "description"), ("language", "lang"), ("license", "distributionlicense")):
        found.describe(key, conf.get(field, ""))
    found.remark(conf.get("copyright", ""))
    encoding = encoding or conf.get("encoding", "windows-1252").replace("Latin-1", "latin1")
    with tempfile.TemporaryDirectory() as temporary:
        used = _copy_data_files(file, conf, files, Path(temporary))
        try:
            _check_blocks(file.name, Path(temporary), conf.get("compresstype", "zip").lower())
            _read_verses(_open(temporary, conf), Flow(found, file.name), encoding, markup == "plain")
        except (*unpacking.ERRORS, KeyError, struct.error) as error:
            raise InputError(f"{file.name}: the module's data is missing or damaged ({error}).") from None
    if conf.get("osisqtotick", "").lower() == "false":  # The module says that <q> stands for no marks.
        found.unmarked_quotations.clear()
    found.remarks.append(("not read", "the module's introductions to books and chapters, if it has any"))
    return [each for each in files if each is not file and each not in used]


def _conf(file: File, encoding: str | None) -> dict[str, str]:
    stated = "utf-8" if re.search(rb"(?im)^encoding\s*=\s*utf-8", file.content) else "windows-1252"
    pairs = re.findall(r"(?m)^\s*(\w+)[ \t]*=[ \t]*(.*?)[ \t]*$", file.text(encoding or stated))
    return {"moddrv": "", **{key.lower(): value for key, value in pairs}}


def _copy_data_files(file: File, conf: dict[str, str], files: Sequence[File], target: Path) -> list[File]:
    """Copy the data files: from among the inputs or, if only the .conf was named, from beside it."""
    relative = PurePosixPath(conf.get("datapath", ""))
    if relative.is_absolute() or ".." in relative.parts:
        raise InputError(f"{file.name}: DataPath leads outside the module.")
    home = file.path.parent.parent / relative
    used = [each for each in files if each.path.parent == home]
    given = {each.path.name: each.content for each in used}
    beside = {path.name: path.read_bytes() for path in Path(home).glob("[on]t*")} if file.named else {}
    for name, content in (given or beside).items():
        with naming_file(target / name):
            (target / name).write_bytes(content)
    return used


def _check_blocks(name: str, folder: Path, method: str) -> None:
    """pysword would unpack a block of any size, and takes a damaged one for verses that have no text."""
    budget = InputBudget()
    for index in folder.glob("*.?zs"):
        data = index.with_suffix(f"{index.suffix[:-1]}z").read_bytes()
        for start, length, size in struct.iter_unpack("<III", _complete_records(index)):
            budget.spend(name, max(size, length))
            if length and len(unpacking.unpack(method, data[start : start + length], size)) != size:
                raise ValueError(f"a block does not have the size that {index.name} states")


def _complete_records(index: Path) -> bytes:
    content = index.read_bytes()
    return content[: len(content) - len(content) % 12]


def _open(folder: str, conf: dict[str, str]) -> Any:
    try:
        from pysword.bible import SwordBible
    except ImportError:
        raise InputError("Reading SWORD modules needs pysword. Install it with `pip install pysword`.") from None
    # As Latin-1 the bytes come through unchanged. pysword's own decoding would replace the bad ones silently.
    bible = SwordBible(
        folder,
        conf["moddrv"].lower(),
        conf.get("versification", "kjv").lower(),
        "latin-1",
        "OSIS",
        conf.get("blocktype", "BOOK").upper(),
        conf.get("compresstype", "ZIP").upper(),
    )
    if hasattr(bible, "_decompressed_text"):
        # pysword unpacks a whole book again for each verse.
        bible._decompressed_text = lru_cache(maxsize=2)(bible._decompressed_text)
    return bible


def _read_verses(bible: Any, flow: Flow, encoding: str, plain: bool) -> None:
    module = flow.file
    for book in (book for testament in bible.get_structure().get_books().values() for book in testament):
        ours = dialects.BY_OSIS.get(book.osis_name.lower())
        # A module's numbering scheme may list books of which it has no text.
        if (not ours or ours.testament == "DC") and not any(bible.get_iter(books=[book.osis_name], clean=False)):
            continue
        if not flow.intake.keep(ours, book.osis_name):
            continue
        flow.open_book(ours)
        for chapter in range(1, book.num_chapters + 1):
            flow.open_chapter(str(chapter))
            entries = list(bible.get_iter(books=[book.osis_name], chapters=[chapter], clean=False))
            for span, entry in _bridged(entries):
                flow.file = f"{module} {book.osis_name} {chapter}:{span.first}"
                text = File(flow.file, entry.encode("latin-1"), named=True).text(encoding)
                flow.open_verse(f"{span.first}-{span.last}")
                Walker(flow, dialects.osis).walk(
                    f"<entry>{escape(text) if plain else _balanced(text)}</entry>", count_lines=False
                )
    flow.close()


def _balanced(entry: str) -> str:
    """A list or paragraph may open in one verse and close in another. Such a tag becomes a milestone."""
    opened: list[re.Match[str]] = []
    lone = []
    for tag in _TAG.finditer(entry):
        if not tag[1]:
            opened.append(tag)
        elif opened and opened[-1][2] == tag[2]:
            opened.pop()
        else:
            lone.append(tag)
    for tag in sorted(lone + opened, key=re.Match.start, reverse=True):
        entry = f"{entry[: tag.start()]} {_milestone(tag)}{entry[tag.end() :]}"
    return entry


def _milestone(tag: re.Match[str]) -> str:
    """A lone quotation keeps its speaker, and adds no quotation mark to the text. Its end leaves the spaces alone."""
    name = tag[2]
    kept = " ".join(_KEPT_ATTRIBUTE.findall(tag[0]))
    return f'<{"seg" if name == "q" else name} eID="{name}"/>' if tag[1] else f'<{name} sID="{name}" {kept}/>'


def _bridged(entries: list[str]) -> Iterator[tuple[VerseNumbers, str]]:
    """A module gives a bridge's text again at each of its numbers."""
    first = 1
    for entry, repeats in groupby(entries):
        count = len(list(repeats))
        if entry:
            yield VerseNumbers(first, first + count - 1), entry
        first += count
