"""tables/build.json: all that a build used beside the exports, so that `harness verify` can repeat it.

A new setting that changes the output is added here, and read in audit/rebuild/settings.py and corpus.py.
"""

from pathlib import Path
from typing import TypedDict

import orjson

from generator import __version__, bundled
from generator.output.files import Files
from generator.protocol import addresses
from generator.search import languages
from generator.site import assets, catalogues
from generator.site.model import Site
from generator.store.files import read_text


class SourceSettings(TypedDict):
    status: str
    layout: str


class RegisteredSource(TypedDict):
    name: str
    language: str
    license: str


class BuildTable(TypedDict):
    version: str
    base: str
    title: str
    dialect: str
    host: str
    """Empty if the owner named none."""
    language: str
    """Likewise."""
    program_url: str
    """Likewise."""
    default: str
    sources: dict[str, SourceSettings]
    registered: dict[str, RegisteredSource]
    spellings: dict[str, str]
    """The rows of spelling.tsv, for each source that has one."""
    libraries: dict[str, dict[str, str]]
    """For each source whose search index a library helped to make, that library's version."""
    templates: list[str]
    """The bundled templates that the owner has replaced, and the owner's catalogues."""
    assets: dict[str, str]
    """The SHA-256 of each of the owner's own assets, by name."""


def files(site: Site) -> Files:
    table = BuildTable(
        version=__version__,
        base=site.base,
        title=site.settings.title,
        dialect=site.settings.dialect,
        host=site.settings.host or "",
        language=site.settings.language or "",
        program_url=site.settings.program_url or "",
        default=site.default.id,
        sources={source.id: SourceSettings(status=source.status, layout=source.layout) for source in site.sources},
        registered={
            entry.id: RegisteredSource(name=entry.name or entry.id, language=entry.language, license=entry.license)
            for entry in site.registered
        },
        spellings={source.id: _spelling_rows(source.spelling) for source in site.sources if source.spelling},
        libraries={each.id: used for each in site.sources if (used := languages.library_versions(each.metadata))},
        templates=_own_templates(site),
        assets=dict(sorted(assets.hashes(site.templates).items() - assets.hashes(None).items())),
    )
    yield (addresses.BUILD_TABLE,), orjson.dumps(table)


def _spelling_rows(path: Path) -> str:
    """The owner's remarks are not published."""
    return "\n".join(line for line in read_text(path).split("\n") if not line.strip().startswith("#"))


def _own_templates(site: Site) -> list[str]:
    paths = [*bundled.TEMPLATES.glob("*.txt"), *bundled.TEMPLATES.glob("pages/*")]
    names = sorted(path.relative_to(bundled.TEMPLATES).as_posix() for path in paths)
    own = [name for name in names if site.templates and (site.templates / name).is_file()]
    return own + [f"{catalogues.FOLDER}/{path.name}" for path in catalogues.own_files(site.templates)]
