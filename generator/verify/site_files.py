"""Checks the files that a site has once, whatever its sources."""

import re
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from typing import Any
from urllib.parse import urlsplit

from generator.errors import SiteError
from generator.fetch import shapes
from generator.fetch.mounts import DISCOVERY, Mounts
from generator.fetch.reader import Reader, read_json
from generator.protocol import headers, routes, site_table
from generator.protocol.tables import AllSources, SiteTable
from generator.verify import host_files, library, names
from generator.verify.inspection import Inspection
from generator.verify.names import SITE_TABLE

_CHECKED_ELSEWHERE = {
    "books",
    "oneChapter",
    "names",
    "ambiguous",
    "numbered",
    "outside",
    "sourceRules",
    "problems",
    "headers",
}
"""By names.py, or below, or only by the rebuild as they cannot change which verse is given."""


def check_site_files(inspection: Inspection, mounts: Mounts, *, on_disk: bool) -> None:
    """A host does not serve its own settings, so those are checked only `on_disk`."""
    _assets(inspection)
    try:
        base, chains = base_url(inspection.reader), signed_sources(inspection.reader, mounts)
    except SiteError as error:
        inspection.faults.append(str(error))
        return
    base_path = urlsplit(base).path + "/"
    if base_path.split("/")[1].lower() in host_files.TEXT_FOLDERS:
        inspection.fault(DISCOVERY, f"the base URL cannot have the path {base_path}")
    if (table := inspection.json(SITE_TABLE, {"base": base, "path": base_path}, shape=SiteTable)) is not None:
        _site_table(inspection, table, mounts, chains)
    if not on_disk:
        return
    inspection.text("_headers", lambda text: host_files.wrong_headers(text, base_path, mounts, chains))
    inspection.text("_redirects", lambda text: host_files.wrong_redirects(text, base_path, mounts[0].source))
    for path in ("404.html", "sitemap.xml", "robots.txt"):
        inspection.read(path)
    inspection.json("problems/not_found.json", {"title": "not_found", "status": 404})
    for entry in read_json(inspection.reader, "api/v1/sources")["sources"]:
        if "merkleRoot" not in entry:
            inspection.json(f"problems/source_not_ingested.{entry['id']}.json", {"status": 501})
    inspection.reject_unexpected_files("sources", {mount.prefix.rstrip("/") for mount in mounts[1:]})


def check_chains(inspection: Inspection, chains: dict[str, str], notes: dict[str, str]) -> None:
    """By DNA, `chains` has the id of each source whose signatures hold, and `notes` that of each with notes."""
    table = library.SOURCES_TABLE if library.is_library(inspection.reader) else SITE_TABLE
    inspection.json(table, {"linker": {"chains": chains} | ({"notes": notes} if notes else {})})
    inspection.reject_unexpected_files("dht", {f"dht/{dna}" for dna in chains | notes})
    for case, code in {"nothing": 404, "static": 501}.items() if chains else ():
        inspection.json(f"tables/records/{case}.json", {"code": code})


def shared_sources(reader: Reader, mounts: Mounts) -> set[str]:
    """Those that the lists of editions have: all of them or, in a library, those of the site table."""
    with suppress(SiteError):
        if "library" in (table := read_json(reader, SITE_TABLE, SiteTable)):
            return set(table["sources"])
    return set(mounts.by_id)


def base_url(reader: Reader) -> str:
    return str(read_json(reader, DISCOVERY, shapes.Discovery)["openapi"].removesuffix("/openapi.json"))


def signed_sources(reader: Reader, mounts: Mounts) -> dict[str, str]:
    """The id of each source that says it is signed, by its DNA and by that of its notes."""
    chains: dict[str, str] = {}
    for mount in mounts:
        with suppress(SiteError):
            discovery = read_json(reader, mount.prefix + DISCOVERY, shapes.Discovery)
            chains |= {discovery[part]["dna"]: mount.source for part in ("records", "notes") if part in discovery}
    return chains


def _site_table(inspection: Inspection, table: Any, mounts: Mounts, chains: Mapping[str, str]) -> None:
    """What a resolver is told about the site."""
    names.check_site_names(inspection, table)
    sources = {mount.source: {"root": mount.root, "prefix": mount.prefix} for mount in mounts}
    if "library" in table:
        if whole := inspection.json(library.SOURCES_TABLE, {"sources": sources}, shape=AllSources):
            table = {**table, "rules": [*table["rules"], *whole["rules"]]}
        sources = {source: sources[source] for source in (mounts[0].source, *table["sources"]) if source in sources}
    inspection.compare(SITE_TABLE, {"default": mounts[0].source, "sources": sources}, table)
    if table["sources"].keys() != sources.keys():
        inspection.fault(SITE_TABLE, "has a source that api/v1/sources does not list")
    # A changed pattern or route could turn any reference into any other.
    known = site_table.constants()
    exact = {key: known[key] for key in known.keys() - _CHECKED_ELSEWHERE} | {"paths": routes.PATHS}
    inspection.compare(SITE_TABLE, dict(sorted(exact.items())), table)
    # An earlier release had fewer of these, and to lack one leads to no other verse.
    if any(row not in routes.table() for row in table["routes"]):
        inspection.fault(SITE_TABLE, "wrong routes")
    # A site may have rules for further files, but none that could stand in for one of ours.
    further = [rule["path"] for rule in table["sourceRules"] if rule not in known["sourceRules"]]
    if any("*" in path or path.startswith("api/") or headers.core_type_of(path) for path in further):
        inspection.fault(SITE_TABLE, "wrong sourceRules")
    for rule in table["rules"]:
        if rule["source"] != host_files.owner_of(rule["path"], mounts, chains).source:
            inspection.fault(SITE_TABLE, f"gives /{rule['path']} the root of another source")
    for name in (name for sent in table["headers"].values() for name in sent):
        if name.lower() in ("x-harness-root", "x-harness-corpus", "location", "refresh"):
            inspection.fault(SITE_TABLE, f"sets the header {name} for all sources alike")


def _assets(inspection: Inspection) -> None:
    """This finds damage in a site of any version. Only the rebuild can show that a script is honest."""
    listed = inspection.json("tables/assets.json")
    if listed is not None and not (listed and isinstance(listed, dict)):
        inspection.fault("tables/assets.json", "lists no assets")
    for path in inspection.sample(list(listed) if isinstance(listed, dict) else []):
        if not re.fullmatch(r"assets(/[a-z0-9_-][a-z0-9._-]*)+", path):
            inspection.fault("tables/assets.json", "lists something that is no asset")
        elif (content := inspection.read(path)) is not None and sha256(content).hexdigest() != listed[path]:
            inspection.fault(path, "its sha256 is not the one in tables/assets.json")
