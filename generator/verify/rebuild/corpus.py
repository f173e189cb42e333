"""Writes the corpus that a site's exports and settings describe."""

from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import orjson

from generator.build.files.build_table import BuildTable
from generator.errors import SiteError
from generator.fetch.mounts import DISCOVERY, Mount
from generator.fetch.reader import Reader, read_json
from generator.model.canon import BY_ID
from generator.model.edition import Chapter, Edition, Metadata
from generator.model.layer_types import with_exported_layers
from generator.store import folder, site_layers
from generator.store.files import FORMAT
from generator.store.registry import OPTIONAL_SETTINGS, Entry, Registry, check_id, settings_of
from generator.verify.expected import Expected
from generator.verify.exports import check_exports
from generator.verify.inspection import Inspection
from generator.verify.site_layers import export_path


def write_corpus(corpus: Path, reader: Reader, mounts: list[Mount], settings: BuildTable) -> Registry:
    entries = {source: Entry(check_id(source), **facts) for source, facts in settings["registered"].items()}
    for mount in mounts:
        source = settings["sources"][check_id(mount.source)]
        expected = _checked_export(reader, mount)
        files = _source_files(expected, pinned=source["status"] == "pinned")
        if "spelling" in expected.header:
            files[folder.SPELLING] = expected.header["spelling"].encode()
        for name, content in files.items():
            (corpus / mount.source / name).parent.mkdir(parents=True, exist_ok=True)
            (corpus / mount.source / name).write_bytes(content)
        if not mount.prefix:
            _write_site_layers(corpus, reader, expected)
        entries[mount.source] = Entry(mount.source, source["status"], mount.root, source["layout"])
    optional = {key: value for key, value in settings.items() if key in OPTIONAL_SETTINGS}
    site = replace(
        settings_of("its settings", optional),
        title=settings["title"],
        base_url=settings["base"],
        dialect=settings["dialect"],
        host=settings["host"] or None,
        language=settings["language"] or None,
        program_url=settings["program_url"] or None,
    )
    return Registry(corpus, mounts[0].source, site, dict(sorted(entries.items())))


def _write_site_layers(corpus: Path, reader: Reader, expected: Expected) -> None:
    (corpus / site_layers.FOLDER).mkdir()
    for name, digest in expected.site_layers.items():
        content = reader.read(export_path(name)) or b""
        if sha256(content).hexdigest() != digest:
            raise SiteError(f"{export_path(name)} is missing or damaged")
        (corpus / site_layers.file_name(name)).write_bytes(content)


def _checked_export(reader: Reader, mount: Mount) -> Expected:
    inspection = Inspection(reader, mount.prefix)
    expected = check_exports(inspection, read_json(reader, mount.prefix + DISCOVERY), mount.source)
    if expected is None:
        raise SiteError(inspection.faults[0])
    return expected


def _source_files(expected: Expected, *, pinned: bool) -> dict[str, bytes]:
    metadata = Metadata(
        **expected.metadata,
        book_names=expected.names,
        aliases=expected.aliases,
        supersedes=expected.supersedes,
        order=tuple(expected.order),
    )
    edition = Edition(
        metadata, tuple(_chapter(expected, ref) for ref in expected.chapters), pages=expected.header.get("pages", {})
    )
    files = folder.files(with_exported_layers(edition, expected.layers), pinned=pinned)
    if expected.signed:
        files[folder.SIGNATURES] = orjson.dumps({"format": FORMAT, **expected.signed})
    if expected.notes:
        files[folder.NOTES] = orjson.dumps({"format": FORMAT, "notes": expected.notes})
    return files


def _chapter(expected: Expected, ref: str) -> Chapter:
    (book, number), apparatus = ref.split("."), expected.apparatus.get(ref, {})
    return Chapter(
        book=BY_ID[book],
        n=int(number),
        verses={verse["verse"]: verse["text"] for verse in expected.chapters[ref]},
        title=apparatus.get("title"),
        headings=tuple((heading["before"], heading["text"]) for heading in apparatus.get("headings", [])),
        bridges={bridge["first"]: bridge["last"] for bridge in apparatus.get("bridges", [])},
    )
