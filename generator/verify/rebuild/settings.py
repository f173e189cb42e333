"""The settings that a site says it was built with. They are claims, and the audit does not rest on them."""

from typing import cast

from generator.build.files.build_table import BuildTable, RegisteredSource, SourceSettings
from generator.errors import SiteError
from generator.fetch.mounts import DISCOVERY, Mount
from generator.fetch.reader import Reader, parse_json, read_json
from generator.protocol import addresses
from generator.verify.compare import ANY_TEXT, difference
from generator.verify.inspection import MALFORMED
from generator.verify.names import SITE_TABLE
from generator.verify.site_files import base_url


class SettingsError(SiteError):
    """tables/build.json is missing or false. The message does not name the file."""


def implied_settings(reader: Reader, mounts: list[Mount]) -> BuildTable:
    """What the site's other files say of its settings."""
    discovery = read_json(reader, DISCOVERY)
    corpora = {mount.source: read_json(reader, mount.prefix + DISCOVERY)["corpus"] for mount in mounts}
    return BuildTable(
        version=discovery["version"],
        base=base_url(reader),
        title=discovery["name"],
        dialect=read_json(reader, SITE_TABLE)["linker"]["dialect"],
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
        table = parse_json(reader, addresses.BUILD_TABLE, content)
        if isinstance(table["templates"], list):  # Version 0.2.0 gave no hashes.
            table["templates"] = dict.fromkeys(table["templates"], "")
        wrong = difference(_shape(table), table)
    except (SiteError, *MALFORMED):
        raise SettingsError("not a table of settings") from None
    if wrong:
        raise SettingsError(f"wrong {wrong}")
    return cast(BuildTable, table)


def _shape(table: BuildTable) -> dict[str, object]:
    return {
        **dict.fromkeys(
            ("version", "base", "title", "dialect", "host", "language", "program_url", "default"), ANY_TEXT
        ),
        "sources": dict.fromkeys(table["sources"].keys(), dict.fromkeys(SourceSettings.__annotations__, ANY_TEXT)),
        "registered": dict.fromkeys(
            table["registered"].keys(), dict.fromkeys(RegisteredSource.__annotations__, ANY_TEXT)
        ),
        "libraries": {source: dict.fromkeys(used.keys(), ANY_TEXT) for source, used in table["libraries"].items()},
        "templates": dict.fromkeys(table["templates"].keys(), ANY_TEXT),
        "assets": dict.fromkeys(table["assets"].keys(), ANY_TEXT),
    }


def disagreement(published: BuildTable, implied: BuildTable) -> str | None:
    """The first setting on which tables/build.json and the site's other files differ."""
    published_only = {"host", "language", "program_url", "libraries", "templates", "assets"}
    return next(
        (key for key, value in implied.items() if key not in published_only and published.get(key) != value), None
    )
