"""Takes from another site what its export does not hold: recordings, pages, files and the settings for them."""

import re
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import Any
from urllib.parse import quote

import msgspec

from generator.errors import InputError
from generator.ingest import inputs
from generator.ingest.inert_files import has_inert_content, has_inert_name
from generator.model import audio
from generator.model.edition import Edition
from generator.model.naming import counted
from generator.progress import Progress
from generator.protocol import addresses
from generator.protocol.addresses import is_url
from generator.store import changes, homes, own_files, registry
from generator.store.own_files import CONTENT, STATIC

_EXPORT = re.compile(r"(.*?)(?:sources[/\\][^/\\]+[/\\])?exports[/\\][^/\\]+", re.DOTALL)
_SETTINGS = ("title", "language", "program_url", *registry.OPTIONAL_SETTINGS)


def take_recordings(corpus: Path, export: str, edition: Edition) -> tuple[Edition, list[str]]:
    """The edition, without its audio layer if that names files which cannot be had, and lines for the report."""
    static = homes.own_home(corpus) / STATIC
    wanted = [path for path in audio.local_files(edition) if not (static / path).is_file()]
    try:
        for path in wanted:
            changes.add_own_file(corpus, f"{STATIC}/{path}", _fetch(export, path, path.split(".")[-2]))
    except InputError as error:
        layers = {name: layer for name, layer in edition.layers.items() if name != audio.AUDIO.name}
        return replace(edition, layers=layers), [f"the audio layer is left out: {error}"]
    return edition, [f"{counted(len(wanted), 'recordings')}, in {static / addresses.RECORDINGS}"] if wanted else []


def take_own_files(corpus: Path, export: str) -> list[str]:
    """For a new mirror. Nothing that is here already is replaced. Returns lines for the report."""
    try:
        table: dict[str, Any] = msgspec.json.decode(_fetch(export, addresses.BUILD_TABLE), type=dict)
    except (InputError, msgspec.DecodeError):
        return []  # The export came alone.
    chosen = {key: table[key] for key in _SETTINGS if table.get(key) and table[key] != getattr(registry.Settings, key)}
    try:
        files = _take_files(corpus, export, str(table["files"])) if "files" in table else []
        settings = changes.add_settings(corpus, chosen) if chosen else []
    except (InputError, msgspec.DecodeError) as error:
        return [f"not all of the site's own pages, files and settings were taken: {error}"]
    return files + ([f"the site's {', '.join(settings)}, in {registry.FILE}"] if settings else [])


def _take_files(corpus: Path, export: str, digest: str) -> list[str]:
    listed = _fetch(export, addresses.FILES_TABLE, digest)
    own, home = (
        own_files.from_table(msgspec.json.decode(listed, type=own_files.OwnFilesTable)),
        homes.own_home(corpus),
    )
    for name, text in own.pages.items():
        changes.add_own_file(corpus, f"{CONTENT}/{name}", text.encode())
    left = []
    for path in (path for path in own.static if not (home / STATIC / path).exists()):
        if has_inert_name(path) and has_inert_content(path, content := _fetch(export, path, own.static[path])):
            changes.add_own_file(corpus, f"{STATIC}/{path}", content)
        else:
            left.append(path)
    sizes = f"{counted(len(own.pages), 'pages')} and {counted(len(own.static) - len(left), 'files')}"
    lines = [f"the site's {sizes}, in {home / CONTENT} and {home / STATIC}. Remove any that you would not publish"]
    if left:
        lines.append(
            f"{counted(len(left), 'files')} left out, such as /{left[0]}, which might run on your site or claim its "
            f"domain. /{addresses.FILES_TABLE} lists every file. Copy those that you trust into {STATIC}/"
        )
    return lines


def _fetch(export: str, path: str, digest: str = "") -> bytes:
    """A file of the site that has this export. `digest` is its SHA-256, or the start of that."""
    if not (found := _EXPORT.fullmatch(export)):
        raise InputError(f"/{path} is not in an export. Ingest the export from its address, or from the site's folder.")
    given = found[1] + (quote(path) if is_url(export) else path)
    content = inputs.read_one(given, Progress())
    if not sha256(content).hexdigest().startswith(digest):
        raise InputError(f"{given} is not the file that the site lists. Fetch it again.")
    return content
