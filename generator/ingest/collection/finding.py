"""Which Bibles a folder holds, and the id that each is to have."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from generator.errors import InputError, some
from generator.ingest import formats
from generator.ingest.collection import catalogue
from generator.ingest.collection.catalogue import Listing
from generator.ingest.readers.apps.mybible import NOTES_SUFFIX
from generator.ingest.readers.lines import VREF
from generator.store import registry

_SUFFIXES = re.compile(r"(?:\.(?:zip|gz|xml|osis|zefania|us[fxj][mx]?|bbl))*(?:\.[a-z][a-z0-9]{1,7})?$", re.IGNORECASE)
_FORMAT = re.compile(r"[_-](?:usfm|usfx|usx|osis|vpl)$", re.IGNORECASE)
"""eBible.org names a file by its translation and its format, as in engwebp_usfm.zip."""
_ABOUT_THE_FOLDER = re.compile(r"(?:readme|licen[cs]e|copying)(?:\..*)?|thumbs\.db|desktop\.ini", re.IGNORECASE)


@dataclass(frozen=True)
class Bible:
    id: str
    """Empty if it can have none."""
    inputs: tuple[Path, ...]
    listing: Listing
    fault: str = ""
    """Why it cannot be ingested, if that shows before it is read."""

    @property
    def name(self) -> str:
        return self.inputs[0].name


def bibles_in(folder: Path) -> tuple[list[Bible], list[str]]:
    """In the order of their names, and the names of what is no Bible."""
    listings = catalogue.read(folder)
    paths = sorted(path for path in folder.iterdir() if not path.name.startswith(".") and path.name != "__MACOSX")
    found = list(_inputs(paths))
    used = {path for inputs in found for path in inputs}
    by_name: dict[str, list[Listing]] = defaultdict(list)
    for listing in listings:
        by_name[listing.file.lower() or _slug(listing.id)].append(listing)
    bibles = [_described(inputs, by_name, has_catalogue=bool(listings)) for inputs in found]
    # A row with no file of its own is passed over, as eBible.org's table lists all that it has.
    names = {path.name.lower() for path in (*paths, *used)}
    lost = [each for each in listings if each.file and each.file.lower() not in names]
    bibles += [Bible("", (folder / each.file,), each, "The catalogue names it, but it is not there.") for each in lost]
    others = [path.name for path in paths if path not in used and path.is_file() and not catalogue.is_catalogue(path)]
    return _without_clashes(bibles), others


def _inputs(paths: Sequence[Path]) -> Iterator[tuple[Path, ...]]:
    """Most Bibles are one file or folder. SWORD keeps many in two folders, and some formats need a second file."""
    by_name = {path.name.lower(): path for path in paths}
    if "mods.d" in by_name:
        yield from ((conf,) for conf in sorted(by_name["mods.d"].glob("*.conf")))
    for path in paths:
        name = path.name.lower()
        if path.is_dir():
            if "mods.d" not in by_name or name not in ("mods.d", "modules"):
                yield (path,)
        elif not _is_no_bible(path):
            second = VREF if name.endswith(".txt") else name.removesuffix(".sqlite3") + NOTES_SUFFIX
            yield (path, by_name[second]) if second in by_name else (path,)


def _is_no_bible(path: Path) -> bool:
    name = path.name.lower()
    is_second = name == VREF or name.endswith(NOTES_SUFFIX)
    is_about = catalogue.is_catalogue(path) or _ABOUT_THE_FOLDER.fullmatch(name)
    return bool(is_second or is_about or formats.NEVER_SCRIPTURE.fullmatch(path.suffix.lower()))


def _described(inputs: tuple[Path, ...], listings: dict[str, list[Listing]], *, has_catalogue: bool) -> Bible:
    name = inputs[0].name
    stem = _slug(_FORMAT.sub("", name if inputs[0].is_dir() else _SUFFIXES.sub("", name)))
    # The eBible corpus puts the language before the id, as in eng-engwebp.txt.
    keys = (name.lower(), stem, re.sub("^[a-z]{3}-", "", stem))
    listing, *others = next((listings[key] for key in keys if key and key in listings), [Listing()])
    source = _slug(listing.id) or stem
    if any(other != listing for other in others):
        return Bible(source, inputs, listing, "The catalogue has rows for it that differ. Keep one.")
    try:
        return Bible(registry.check_id(source), inputs, listing, listing.fault)
    except InputError as error:
        remedy = "give it a row in the catalogue" if has_catalogue else "give it an id in a catalogue.csv"
        cause = str(error) if source else "Its name has no Latin letter or digit, of which an id is made."
        return Bible("", inputs, listing, f"{cause} Rename it, or {remedy}.")


def _slug(name: str) -> str:
    letters = "".join(each for each in unicodedata.normalize("NFKD", name.lower()) if not unicodedata.combining(each))
    return re.sub(r"[^a-z0-9]{2,}|[^a-z0-9._]", "-", letters).strip("-_.")


def _without_clashes(bibles: list[Bible]) -> list[Bible]:
    """An id is for ever, so none of those that ask for the same one gets it."""
    names: dict[str, list[str]] = defaultdict(list)
    for bible in bibles:
        names[bible.id].append(bible.name)
    return [
        replace(bible, fault=f"{some(names[bible.id])} would have the same id. Rename or remove all but one.")
        if bible.id and len(names[bible.id]) > 1
        else bible
        for bible in bibles
    ]
