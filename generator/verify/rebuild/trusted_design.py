"""Gathers those of a site's own templates, assets and files that the checker has, or that a trusted publisher sealed.

No other template is ever rendered. Each file goes by its name as a part of the seal.
"""

from base64 import b64decode
from collections.abc import Collection, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from generator.build.files.build_table import BuildTable
from generator.build.pages import assets, design
from generator.errors import SiteError
from generator.fetch.reader import Reader, read_json
from generator.protocol import addresses
from generator.store import own_files

TEMPLATE, ASSET = "site/templates/", "site/assets/"
FILES = "site/files"
"""All of content/ and static/, as tables/files.json lists them."""


def read_own(templates: Path | None, home: Path | None) -> dict[str, bytes]:
    """The checker's own design, with the content/ and static/ in `home`."""
    own, files = design.read(templates), own_files.read(home).table if home else b""
    return {
        **{TEMPLATE + name: content for name, content in own.templates.items()},
        **{ASSET + name: content for name, content in own.assets.items()},
        **({FILES: files} if files else {}),
    }


def own_files_of(reader: Reader, settings: BuildTable) -> own_files.OwnFiles:
    """Those that the site claims, trusted or not. Rendering Markdown runs nothing of the site's."""
    if "files" not in settings:
        return own_files.OwnFiles()
    files = own_files.from_table(read_json(reader, addresses.FILES_TABLE, own_files.OwnFilesTable))
    if files.digest != settings["files"]:
        raise SiteError(f"{addresses.FILES_TABLE} is not the one that it names")
    return files


def claimed(settings: BuildTable) -> dict[str, str]:
    """The hash that the site gives for each file of its design."""
    return {
        **{TEMPLATE + name: digest for name, digest in settings["templates"].items()},
        **{ASSET + name: digest for name, digest in settings["assets"].items()},
        **({FILES: settings["files"]} if "files" in settings else {}),
    }


def gather(reader: Reader, settings: BuildTable, own: Mapping[str, bytes], sealed: Collection[str]) -> dict[str, bytes]:
    hashes = claimed(settings)
    published = _published(reader, settings, [part for part in hashes if part in sealed])
    found = {
        part: files[part]
        for files in (published, own)
        for part in hashes
        if part in files and sha256(files[part]).hexdigest() == hashes[part]
    }
    if any(part.startswith(TEMPLATE) for part in hashes.keys() - found.keys()):
        # One template may need another, so it is all of them or none.
        return {part: content for part, content in found.items() if not part.startswith(TEMPLATE)}
    return found


def alike(parts: Collection[str], of_the_site: Mapping[str, str], own: Mapping[str, bytes]) -> list[str]:
    """Those of `parts` that the site's design has, or lacks, just as the checker's own does."""
    hashes = design.hashes(own)
    of_a_design = [part for part in parts if part.startswith((TEMPLATE, ASSET, FILES))]
    return [part for part in of_a_design if hashes.get(part) == of_the_site.get(part)]


def write(folder: Path, files: Mapping[str, bytes]) -> None:
    for part, content in files.items():
        if part == FILES:
            continue
        path = (folder / _path_of(part)).resolve()
        if not path.is_relative_to(folder.resolve()):
            raise SiteError("it names a template outside templates/")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        except OSError as error:
            raise SiteError(f"it names a template that cannot be a file here ({error.strerror})") from None


def _published(reader: Reader, settings: BuildTable, parts: list[str]) -> dict[str, bytes]:
    """A file that is missing or damaged is left out, and so is not trusted."""
    found = {FILES: reader.read(addresses.FILES_TABLE) or b""} if FILES in parts else {}
    parts = [part for part in parts if part != FILES]
    with suppress(SiteError, ValueError):
        table = read_json(reader, addresses.DESIGN_TABLE, dict[str, str]) if parts else {}
        served = assets.address_by_hash(assets.hashes(None) | settings["assets"])
        for part in parts:
            if (path := _path_of(part)) in table:
                found[part] = b64decode(table[path])
            elif part.startswith(ASSET):
                found[part] = reader.read(served[part.removeprefix(ASSET)]) or b""
    return found


def _path_of(part: str) -> str:
    """In templates/."""
    return part.removeprefix(TEMPLATE if part.startswith(TEMPLATE) else "site/")
