"""Runs the build's jobs in memory, and keeps a hash of each file."""

import gzip
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any

import orjson

from generator import __version__
from generator.build.cache import EditionCache
from generator.build.files.build_table import BuildTable
from generator.build.jobs import jobs
from generator.build.load import load_site
from generator.build.model import FEW_SOURCES, Site
from generator.build.pages import assets
from generator.errors import HarnessError
from generator.fetch.mounts import DISCOVERY, Mount
from generator.fetch.reader import Reader
from generator.output import workers
from generator.output.staging import Job
from generator.protocol import addresses
from generator.protocol.feature import further_exports
from generator.verify.inspection import MALFORMED
from generator.verify.rebuild import trusted_design
from generator.verify.rebuild.corpus import write_corpus
from generator.verify.rebuild.settings import SettingsError, disagreement, implied_settings, published_settings

_EXPORT = ".jsonl.gz"
_NEED_ADJUSTING = (_EXPORT, DISCOVERY, addresses.ASSET_TABLE, addresses.BUILD_TABLE)


@dataclass
class Rebuilt:
    digests: dict[str, bytes] = field(default_factory=dict)
    """The SHA-256 of each file that this version would write."""
    other_version: str | None = None
    """Why a file that differs may still be honest, if the site is not of this version."""
    other_libraries: dict[str, str] = field(default_factory=dict)
    """The same for the files of a search index that were made with another version of a library, by file."""
    design: dict[str, str] = field(default_factory=dict)
    """The hash that the site claims for each file of its own design, by its name as a part of the seal."""
    untrusted: list[str] = field(default_factory=list)
    """Those of them that the rebuild had to do without."""
    own_assets: set[str] = field(default_factory=set)
    """The addresses of the untrusted assets, and of the table in which a signed site publishes its design."""
    own_pages: set[str] = field(default_factory=set)
    """The files that are made of content/."""
    own_files: set[str] = field(default_factory=set)
    """What came of content/ and static/, if nothing vouches for those."""
    settings_fault: str | None = None
    obstacle: str | None = None
    """Why there could be no rebuild."""

    @property
    def templates(self) -> list[str]:
        """The names of the untrusted templates and catalogues."""
        prefix = trusted_design.TEMPLATE
        return [part.removeprefix(prefix) for part in self.untrusted if part.startswith(prefix)]


def rebuild(
    home: Path,
    reader: Reader,
    mounts: list[Mount],
    own_design: Mapping[str, bytes],
    sealed: Collection[str],
    shard: Collection[str] | None = None,
) -> Rebuilt:
    """`home` is an empty folder to work in.

    `own_design` is the checker's, and `sealed` names the parts that a trusted publisher's seal covers.
    With the sources of a `shard`, only their files and the site's own are made, and `mounts` may be just those that
    they depend on.
    """
    rebuilt = Rebuilt()
    try:
        settings = _settings(rebuilt, reader, mounts, is_shard=shard is not None)
        design = trusted_design.gather(reader, settings, own_design, sealed)
        trusted_design.write(home / "templates", design)
        rebuilt.design = trusted_design.claimed(settings)
        rebuilt.untrusted = [part for part in rebuilt.design if part not in design]
        _render(rebuilt, reader, mounts, settings, home, shard)
    except (HarnessError, *MALFORMED) as error:
        cause = str(error) if isinstance(error, HarnessError) else "a setting or a document has the wrong shape"
        rebuilt.digests, rebuilt.obstacle = {}, cause.replace(f"{home}/", "").partition("\n")[0]
    return rebuilt


def _settings(rebuilt: Rebuilt, reader: Reader, mounts: list[Mount], *, is_shard: bool) -> BuildTable:
    """The published settings. Where those are missing or damaged, the ones that the other files imply."""
    try:
        published = published_settings(reader)
    except SettingsError as error:
        published, rebuilt.settings_fault = None, str(error)
    implied = implied_settings(reader, mounts)
    if published is None:
        rebuilt.settings_fault = rebuilt.settings_fault or "missing"
        return implied
    if published["version"] != __version__:
        rebuilt.other_version = f"the site was built by version {published['version'][:20]!r}, not {__version__}"
    if is_shard:
        implied["sources"] = published["sources"] | implied["sources"]
    if key := disagreement(published, implied):
        rebuilt.settings_fault = f"its {key} is not what the site's other files say"
    return published


def _render(
    rebuilt: Rebuilt,
    reader: Reader,
    mounts: list[Mount],
    settings: BuildTable,
    home: Path,
    shard: Collection[str] | None,
) -> None:
    registry = write_corpus(home / "corpus", reader, mounts, settings)
    cache = EditionCache(home / "cache")
    cache.folder.mkdir()
    own, is_library = trusted_design.own_files_of(reader, settings), len(settings["sources"]) > FEW_SOURCES
    site = load_site(registry, None, None, cache, own=own, is_library=is_library)
    site = replace(site, assets=assets.address_by_hash(assets.hashes(None) | settings["assets"]))
    untrusted_assets = [name for name in settings["assets"] if trusted_design.ASSET + name in rebuilt.untrusted]
    rebuilt.own_assets = {site.assets[name] for name in untrusted_assets}
    cores = workers.cores_for(sum(source.count for source in site.sources))
    kept: dict[str, bytes] = {}
    wanted = [job for job in jobs(site, cache) if shard is None or not job.source or job.source in shard]
    for digests, contents in workers.run([partial(_run, job) for job in wanted], cores):
        rebuilt.digests |= digests
        kept |= contents
    _allow_other_zlib(kept, reader)
    _allow_other_writers(kept, reader)
    _allow_other_libraries(rebuilt, kept, settings, site)
    if set(rebuilt.untrusted) - {trusted_design.FILES}:
        _take_the_sites_word(kept, reader, settings, site.assets, rebuilt.own_assets)
        rebuilt.own_assets |= {addresses.DESIGN_TABLE} if site.signed else set()
    rebuilt.digests |= {path: bytes.fromhex(digest) for path, digest in site.own.static.items()}
    pages = list(map(addresses.own_page, site.own.pages))
    rebuilt.own_pages = {*map(addresses.page_file, pages), *map(addresses.page_copy, pages)}
    if trusted_design.FILES in rebuilt.untrusted:
        rebuilt.own_files = {*site.own.static, *rebuilt.own_pages}
    rebuilt.digests |= {path: sha256(content).digest() for path, content in kept.items()}
    # Workers finish in any order, and a report should not.
    rebuilt.digests = dict(sorted((dict.fromkeys(rebuilt.own_assets, b"") | rebuilt.digests).items()))


def _run(job: Job) -> tuple[dict[str, bytes], dict[str, bytes]]:
    """The digest of each of a job's files, and the contents of the few that need adjusting."""
    digests, contents, adjusted = {}, {}, (*_NEED_ADJUSTING, *further_exports())
    for paths, content in job.render():
        digest = sha256(content).digest()
        for path in paths:
            digests[path] = digest
            if path.endswith(adjusted):
                contents[path] = content
    return digests, contents


def _allow_other_zlib(kept: dict[str, bytes], reader: Reader) -> None:
    """Two builds of zlib may pack the same lines differently, which also changes the hash in discovery."""
    for path in [path for path in kept if path.endswith(DISCOVERY)]:
        discovery, prefix = orjson.loads(kept[path]), path.removesuffix(DISCOVERY)
        name = discovery["corpus"]["source"] + _EXPORT
        # This is the copy that was checked, so it is known to unpack, and to a bounded size.
        ours, theirs = kept[f"{prefix}exports/{name}"], reader.read(f"{prefix}exports/{name}")
        if theirs and theirs != ours and theirs[:10] == ours[:10] and gzip.decompress(theirs) == gzip.decompress(ours):
            kept |= {copy: theirs for copy, content in kept.items() if content == ours}
            for export in (facts for each, facts in discovery["exports"].items() if each.endswith(_EXPORT)):
                export |= {"bytes": len(theirs), "sha256": sha256(theirs).hexdigest()}
            kept[path] = orjson.dumps(discovery)


def _allow_other_writers(kept: dict[str, bytes], reader: Reader) -> None:
    for suffix, is_alike in further_exports().items():
        for path in [path for path in kept if path.endswith(suffix)]:
            if (theirs := reader.read(path)) and theirs != kept[path] and is_alike(kept[path], theirs):
                kept[path] = theirs


def _allow_other_libraries(rebuilt: Rebuilt, kept: dict[str, bytes], settings: BuildTable, site: Site) -> None:
    """The site's word is taken only for the version of a library that the source's language needs."""
    table: BuildTable = orjson.loads(kept[addresses.BUILD_TABLE])
    for source in site.sources:
        ours = table["libraries"].get(source.id, {})
        for name, version in ours.items():
            if (theirs := settings["libraries"].get(source.id, {}).get(name, version)) != version:
                ours[name] = theirs
                affected = re.compile(re.escape(source.prefix + addresses.TABLES) + r"search/(index|words|places)\b")
                reason = f"the search index was made with {name} {theirs[:20]!r}, not {version}"
                rebuilt.other_libraries |= dict.fromkeys(filter(affected.match, rebuilt.digests), reason)
    kept[addresses.BUILD_TABLE] = orjson.dumps(table)


def _take_the_sites_word(
    kept: dict[str, bytes], reader: Reader, settings: BuildTable, by_name: Mapping[str, str], untrusted: Collection[str]
) -> None:
    """The rebuild lacks some of the owner's templates and assets, which two tables list."""
    table: dict[str, Any] = orjson.loads(kept[addresses.BUILD_TABLE])
    kept[addresses.BUILD_TABLE] = orjson.dumps(
        table | {"templates": settings["templates"], "assets": settings["assets"]}
    )
    hashes = orjson.loads(kept[addresses.ASSET_TABLE])
    hashes |= {address: sha256(reader.read(address) or b"").hexdigest() for address in untrusted}
    kept[addresses.ASSET_TABLE] = orjson.dumps({address: hashes[address] for address in by_name.values()})
