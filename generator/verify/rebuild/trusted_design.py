"""Gathers those of a site's own templates and assets that the checker has, or that a trusted publisher sealed.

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

TEMPLATE, ASSET = "site/templates/", "site/assets/"


def read_own(templates: Path | None) -> dict[str, bytes]:
    """The checker's own design."""
    own = design.read(templates)
    return {TEMPLATE + name: content for name, content in own.templates.items()} | {
        ASSET + name: content for name, content in own.assets.items()
    }


def claimed(settings: BuildTable) -> dict[str, str]:
    """The hash that the site gives for each file of its design."""
    return {TEMPLATE + name: digest for name, digest in settings["templates"].items()} | {
        ASSET + name: digest for name, digest in settings["assets"].items()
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
        return {part: content for part, content in found.items() if part.startswith(ASSET)}
    return found


def alike(parts: Collection[str], of_the_site: Mapping[str, str], own: Mapping[str, bytes]) -> list[str]:
    """Those of `parts` that the site's design has, or lacks, just as the checker's own does."""
    hashes = design.hashes(own)
    return [part for part in parts if part.startswith((TEMPLATE, ASSET)) and hashes.get(part) == of_the_site.get(part)]


def write(folder: Path, files: Mapping[str, bytes]) -> None:
    for part, content in files.items():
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
    found = {}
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
