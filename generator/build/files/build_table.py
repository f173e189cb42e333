"""tables/build.json: all that a build used beside the exports, so that `harness verify` can repeat it.

A new setting that changes the output is added here, and read in verify/rebuild/settings.py and corpus.py. The seal then
covers it, unless records/seal.py and verify/signatures/seal.py both leave it to a mirror.
"""

from typing import NotRequired, TypedDict, cast

import orjson

from generator import __version__
from generator.build.model import Site
from generator.build.pages import design
from generator.output.files import Files
from generator.protocol import addresses
from generator.protocol.feature import libraries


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
    libraries: dict[str, dict[str, str]]
    """For each source whose search index a library helped to make, that library's version."""
    templates: dict[str, str]
    """The SHA-256 of each of the owner's templates and catalogues, by name."""
    assets: dict[str, str]
    """Likewise for the owner's assets."""
    files: NotRequired[str]
    """The SHA-256 of tables/files.json. This key and those below it are left out where a site has no such thing."""
    logo: NotRequired[str]
    menu: NotRequired[list[dict[str, str]]]
    copyright: NotRequired[str]
    downloads: NotRequired[list[str]]
    compatible: NotRequired[list[str]]
    language_names: NotRequired[dict[str, str]]


def files(site: Site) -> Files:
    yield (addresses.BUILD_TABLE,), orjson.dumps(of_site(site))
    if table := site.own.table:
        yield (addresses.FILES_TABLE,), table


def of_site(site: Site) -> BuildTable:
    own = design.read(site.templates)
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
        libraries={each.id: used for each in site.sources if (used := libraries(each.metadata))},
        templates=design.hashes(own.templates),
        assets=design.hashes(own.assets),
    )
    optional = {
        "files": site.own.digest,
        "logo": site.settings.logo,
        "menu": [item._asdict() for item in site.settings.menu],
        "copyright": site.settings.copyright,
        "downloads": list(site.settings.downloads),
        "compatible": list(site.settings.compatible),
        "language_names": dict(site.settings.language_names),
    }
    return cast(BuildTable, table | {key: value for key, value in optional.items() if value})
