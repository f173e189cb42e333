"""The settings that a site says it was built with. They are claims, and the audit does not rest on them."""

from typing import cast

from generator.build.files.build_table import BuildTable, RegisteredSource, SourceSettings
from generator.errors import SiteError
from generator.fetch import shapes
from generator.fetch.mounts import DISCOVERY, Mount
from generator.fetch.reader import Reader, need_shape, parse_json, read_json
from generator.protocol import addresses
from generator.protocol.tables import SiteTable
from generator.verify.names import SITE_TABLE
from generator.verify.site_files import base_url


class SettingsError(SiteError):
    """tables/build.json is missing or false. The message does not name the file."""


def implied_settings(reader: Reader, mounts: list[Mount]) -> BuildTable:
    """What the site's other files say of its settings."""
    discovery = read_json(reader, DISCOVERY, shapes.Discovery)
    corpora = {
        mount.source: read_json(reader, mount.prefix + DISCOVERY, shapes.Discovery)["corpus"] for mount in mounts
    }
    return BuildTable(
        version=discovery["version"],
        base=base_url(reader),
        title=discovery["name"],
        dialect=read_json(reader, SITE_TABLE, SiteTable)["linker"]["dialect"],
        host="",
        language="",
        program_url="",
        default=mounts[0].source,
        sources={
            source: SourceSettings(status=corpus["status"], layout=corpus["layout"])
            for source, corpus in corpora.items()
        },
        registered={
            entry["id"]: RegisteredSource(name=entry["name"], language=entry["language"], license=entry["license"])
            for entry in read_json(reader, "api/v1/sources")["sources"]
            if "merkleRoot" not in entry
        },
        libraries={},
        templates={},
        assets={},
    )


def published_settings(reader: Reader) -> BuildTable | None:
    """tables/build.json, if the site has one."""
    if (content := reader.read(addresses.BUILD_TABLE)) is None:
        return None
    try:
        table = parse_json(reader, addresses.BUILD_TABLE, content, dict)
        if isinstance(names := table.get("templates"), list):  # Version 0.2.0 gave no hashes.
            table["templates"] = dict.fromkeys(map(str, names), "")
        need_shape(reader.name(addresses.BUILD_TABLE), table, BuildTable)
    except SiteError as error:
        raise SettingsError(str(error).removeprefix(f"{reader.name(addresses.BUILD_TABLE)}: ")) from None
    return cast(BuildTable, table)


def disagreement(published: BuildTable, implied: BuildTable) -> str | None:
    """The first setting on which tables/build.json and the site's other files differ."""
    published_only = {"host", "language", "program_url", "libraries", "templates", "assets"}
    return next(
        (key for key, value in implied.items() if key not in published_only and published.get(key) != value), None
    )
