"""Our own formats: a site's JSONL export, and a source's folder. Each is checked against the root that it states."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import orjson

from generator.errors import InputError, naming_file, some
from generator.ingest.inputs import File
from generator.ingest.intake import FoundSignatures, NamedSiteLayers
from generator.model import edition_pages, schemes
from generator.model.canon import BY_ID
from generator.model.collector import Collector, where
from generator.model.edition import FACTS, Edition, Metadata, Predecessor, aliases_from_json, one_line
from generator.model.layer_types import with_exported_layers
from generator.model.naming import some_places
from generator.protocol.references import source_names
from generator.store import folder, layers
from generator.store.edition_pages import FOLDER as PAGES_FOLDER
from generator.store.files import FORMAT

_INNER_FOLDERS = (layers.FOLDER, PAGES_FOLDER)


def _first_line(export: str) -> str:
    return export.lstrip().partition("\n")[0]


def is_export(text: str) -> bool:
    first = _first_line(text)
    return first.startswith("{") and '"merkleRoot"' in first and '"kind"' in first


def is_a_drafts_export(text: str) -> bool:
    return bool(orjson.loads(_first_line(text)).get("status") == "draft")


def read_export(name: str, text: str) -> Edition:
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    collector, place = Collector(), (name, 1)
    try:
        header = orjson.loads(lines[0][1])
        apparatus, root = header.get("apparatus", {}), header["merkleRoot"]
        ends = {f"{ref}.{b['first']}": b["last"] for ref, parts in apparatus.items() for b in parts.get("bridges", [])}
        for ref, parts in apparatus.items():
            book, chapter = ref.split(".")
            collector.title(place, BY_ID[book], int(chapter), parts.get("title", ""))
            for heading in parts.get("headings", []):
                collector.heading(place, BY_ID[book], int(chapter), heading["before"], heading["text"])
        facts = {k: one_line(header[k]) for k in (*FACTS, "numbering") if k in header}
        if facts.get("numbering") not in (None, *schemes.NAMES):
            raise InputError(f"{name}: its numbering is not one of {', '.join(schemes.NAMES)}. Upgrade harness.")
        names = {BY_ID[book].id: one_line(local) for book, local in header.get("bookNames", {}).items()}
        aliases = aliases_from_json(header.get("aliases", {}))
        supersedes = Predecessor.from_json(header.get("supersedes"))
        order = tuple(BY_ID[book].id for book in header.get("readingOrder", []))
        spelling = str(header["spelling"]) if "spelling" in header else None
        pages = edition_pages.from_json(header.get("pages", {}))
        for number, line in lines[1:]:
            place, verse = (name, number), orjson.loads(line)
            book, chapter, n = verse["ref"].split(".")
            collector.verse(place, BY_ID[book], int(chapter), int(n), ends.get(verse["ref"], int(n)), verse["text"])
        chapters = collector.chapters()
    except (ValueError, LookupError, TypeError, AttributeError):
        raise InputError(f"{where(place)}: this is not a line of a harness export.") from None
    metadata = Metadata(**{"name": "", **facts}, book_names=names, supersedes=supersedes, order=order, aliases=aliases)
    if fault := source_names.first_fault(metadata):
        raise InputError(f"{name}: the alias {fault}.")
    edition = Edition(metadata, chapters, spelling=spelling, pages=pages)
    if not chapters or edition.root != root:
        raise InputError(
            f"{name}: the verses give the root {edition.root if chapters else 'of nothing'}, but the first line says "
            f"{root}. The export is damaged or was altered; fetch it again."
        )
    if header.get("pin", edition.pin.digest) != edition.pin.digest:
        raise InputError(
            f"{name}: the titles, headings or reading order are not the ones that were pinned. Fetch the export again."
        )
    try:
        return with_exported_layers(edition, header.get("layers", {}))
    except (ValueError, TypeError, AttributeError) as error:
        raise InputError(f"{name}: its layers cannot be read: {error}.") from None


def signatures_of_export(name: str, text: str) -> FoundSignatures | None:
    header = orjson.loads(_first_line(text))
    notes = orjson.dumps({"format": FORMAT, "notes": header["notes"]}) if "notes" in header else ""
    return FoundSignatures(name, orjson.dumps(header["signed"]), notes) if header.get("signed") else None


def site_layers_of_export(name: str, text: str) -> NamedSiteLayers:
    named = orjson.loads(_first_line(text)).get("siteLayers")
    return NamedSiteLayers(name, named if isinstance(named, dict) else {})


def read_folder(files: Sequence[File]) -> Edition:
    homes = sorted({file.path.parent for file in files if file.path.name == folder.METADATA})
    if len(homes) != 1:
        raise InputError(
            f"Name one source's folder, with its {folder.METADATA}. Found: {some(list(map(str, homes))) or 'none'}."
        )
    with tempfile.TemporaryDirectory() as temporary:
        for inner in _INNER_FOLDERS:
            Path(temporary, inner).mkdir()
        for file in files:
            if file.path.parent in (homes[0], *(homes[0] / inner for inner in _INNER_FOLDERS)):
                with naming_file(copy := Path(temporary, file.path.relative_to(homes[0]))):
                    copy.write_bytes(file.content)
        try:
            edition, pin = folder.read_edition(Path(temporary)), folder.read_pin(Path(temporary))
        except InputError as error:
            raise InputError(str(error).replace(temporary, str(homes[0]))) from None
    if pin and pin != edition.pin:
        raise InputError(
            f"{homes[0]} has changed since it was pinned, in {some_places(pin.changed(edition.pin)) or 'its root'}. "
            f"To take it as it is now, remove {folder.PIN} from a copy of the folder."
        )
    return edition
