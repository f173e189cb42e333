"""corpus/sources.toml: the site's settings, and every source with its status."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from generator import bundled, windows
from generator.errors import InputError, some
from generator.model.edition import one_line
from generator.store import transaction
from generator.store.files import check_table, read_text, read_toml
from generator.store.settings import COMPATIBLE, DOWNLOADS, OF_AN_ENTRY, OF_THE_CORPUS, OF_THE_SITE, kinds

FILE = "sources.toml"
OPTIONAL_SETTINGS = ("logo", "menu", "copyright", "downloads", "compatible", "language_names")
"""A site publishes these in tables/build.json only if it sets them."""

_ID = re.compile(r"[a-z0-9]+(?:[-_.][a-z0-9]+)*")
_WEB_ADDRESS = re.compile(r"https?://[^\s/]\S*", re.IGNORECASE)
_LINK = re.compile(rf"{_WEB_ADDRESS.pattern}|(?:mailto|tel):\S+|(?!//)[^:\\\s][^:\\]*", re.IGNORECASE)


class MenuItem(NamedTuple):
    title: str
    url: str

    def address(self, site_path: str) -> str:
        """A path is taken from the site's root, wherever that is."""
        return self.url if ":" in self.url else site_path + self.url.lstrip("/")


@dataclass(frozen=True)
class Settings:
    title: str = "harness"
    base_url: str | None = None
    layout: str = "full"
    dialect: str = "api"
    host: str | None = None
    """Where the site will be served. With none, it is built for any host that has a resolver."""
    language: str | None = None
    """Of the pages that are no edition's, and of an edition whose own language has no catalogue."""
    program_url: str | None = None
    """Where a reader of /storage can get harness."""
    logo: str = ""
    """Its path in static/."""
    menu: tuple[MenuItem, ...] = ()
    copyright: str = ""
    downloads: tuple[str, ...] = ()
    compatible: tuple[str, ...] = ()
    language_names: tuple[tuple[str, str], ...] = ()
    """(tag, the language's own name)"""


@dataclass(frozen=True)
class Entry:
    """A source as the registry knows it. Once it has text, its own folder describes it."""

    id: str
    status: str = "registered"
    root: str | None = None
    layout: str | None = None
    name: str = ""
    language: str = "und"
    license: str = "unspecified"
    url: str | None = None


@dataclass(frozen=True)
class Registry:
    folder: Path
    default: str | None
    settings: Settings
    entries: Mapping[str, Entry]

    def entry(self, source: str) -> Entry:
        if source not in self.entries:
            known = some(list(self.entries), 20) or "none"
            raise InputError(f"{self.folder / FILE} has no source {source!r}. Its sources: {known}.")
        return self.entries[source]

    @property
    def with_text(self) -> list[str]:
        """The ids of the drafts and the pinned sources."""
        return [source for source, entry in self.entries.items() if entry.status != "registered"]

    def is_compact(self, source: str, layout: str | None) -> bool:
        """`layout` is the build's flag, which comes after the source's own setting and before the site's."""
        return (self.entries[source].layout or layout or self.settings.layout) == "compact"


def check_id(source: str) -> str:
    """An id becomes a folder, a URL segment, a header's value and a word in host configs."""
    if len(source) > 40 or not _ID.fullmatch(source) or re.match(windows.DEVICE, source) or source == FILE:
        raise InputError(
            f"{source[:60]!r} cannot be a source id. Use up to 40 lower-case letters and digits with single hyphens, "
            "dots or underscores between them, as in web-2020, and no name that Windows reserves, such as con or aux."
        )
    return source


def read(folder: Path) -> Registry:
    """Every command starts here, so this is where a change that was interrupted is finished."""
    transaction.recover(folder)
    for hidden in sorted(folder.glob(".change-*")):
        from generator.store import old_changes  # It needs this module, and is seldom needed.

        old_changes.finish(hidden)
    return parse(folder)


def parse(folder: Path) -> Registry:
    path = folder / FILE
    if not path.is_file():
        raise InputError(f"{folder} is not a corpus: it has no {FILE}. `harness init DIR` starts one.")
    top = check_table(str(path), read_toml(path), kinds(OF_THE_CORPUS))
    entries = {source: _entry(path, source, table) for source, table in sorted(top.get("sources", {}).items())}
    return Registry(folder, top.get("default"), settings_of(f"{path} [site]", top.get("site", {})), entries)


def settings_of(place: str, table: Any) -> Settings:
    site = check_table(place, table, kinds(OF_THE_SITE))
    menu, names = _menu(place, site.pop("menu", [])), site.pop("language_names", {})
    names = _on_one_line(check_table(f"{place} language_names", names, dict.fromkeys(names, str)))
    downloads = _chosen(place, "downloads", site.pop("downloads", []), DOWNLOADS)
    compatible = _chosen(place, "compatible", site.pop("compatible", []), COMPATIBLE)
    if "program_url" in site and not _WEB_ADDRESS.fullmatch(site["program_url"].strip()):
        raise InputError(
            f"{place}: program_url is {site['program_url'][:60]!r}. "
            "Give a web address with no spaces, such as https://example.org/harness."
        )
    if site.get("language"):
        site["language"] = _language_tag(place, site["language"])
    site["logo"] = re.sub(r"^\.{0,2}/?static/|^\.?/", "", site.get("logo", "").strip().replace("\\", "/"))
    return Settings(
        **_on_one_line(site),
        menu=menu,
        downloads=downloads,
        compatible=compatible,
        language_names=tuple(sorted(names.items())),
    )


def _menu(place: str, listed: list[Any]) -> tuple[MenuItem, ...]:
    items = []
    for number, given in enumerate(listed, 1):
        item = _on_one_line(check_table(f"{place} menu, item {number}", given, dict.fromkeys(MenuItem._fields, str)))
        title, url = (item.get(key, "").strip() for key in MenuItem._fields)
        if not title or not _LINK.fullmatch(url) or url.lower().startswith("www."):
            raise InputError(
                f'{place} menu, item {number}: write it as {{ title = "About", url = "/about" }}. '
                "Its url is a path of this site, or starts with https://, http://, mailto: or tel:."
            )
        items.append(MenuItem(title, url))
    return tuple(items)


def _chosen(place: str, key: str, listed: list[Any], allowed: tuple[str, ...]) -> tuple[str, ...]:
    chosen = {check_table(place, {key: each}, {key: allowed})[key] for each in listed}
    return tuple(name for name in allowed if name in chosen)


def unlisted(source: str) -> Entry:
    """The entry of a source that a corpus does not list. A text that the bundled corpus registers is known anywhere."""
    known = parse(bundled.CORPUS).entries.get(source)
    return known if known and known.status == "registered" else Entry(source)


def with_sources(
    listed: Registry, roots: Mapping[str, str | None], language_names: Mapping[str, str], *, default: bool = False
) -> bytes:
    """The registry's file, comments and all, with each source as a draft or, given a root, as pinned.

    The first becomes the default if asked, or if there is none. No language's name is changed.
    """
    import tomlkit  # Slow to import, and a build only reads.

    document = tomlkit.parse(read_text(listed.folder / FILE))
    for source, root in roots.items():
        entry = document.setdefault("sources", tomlkit.table(is_super_table=True)).setdefault(source, tomlkit.table())
        entry["status"] = "pinned" if root else "draft"
        if source not in listed.entries and (known := unlisted(source)).root:
            entry.update(root=known.root, url=known.url)
        if root:
            entry["root"] = root
        for key in ("name", "language", "license"):
            entry.pop(key, None)  # The source's folder says these from now on.
    if default or not listed.default:
        document["default"] = next(iter(roots))
    for tag, name in language_names.items():
        document.setdefault("site", {}).setdefault("language_names", {}).setdefault(tag, name)
    return tomlkit.dumps(document).encode()


def without_source(listed: Registry, source: str) -> bytes:
    import tomlkit  # Slow to import, and a build only reads.

    document: Any = tomlkit.parse(read_text(listed.folder / FILE))
    del document["sources"][source]
    if listed.default == source:
        del document["default"]
    return tomlkit.dumps(document).encode()


def with_settings(listed: Registry, table: Mapping[str, Any]) -> tuple[bytes, list[str]]:
    """The registry's file with those of these settings that it leaves at their defaults, and their names."""
    import tomlkit  # Slow to import, and a build only reads.

    settings_of("the other site's settings", dict(table))
    added = {key: value for key, value in table.items() if getattr(listed.settings, key) == getattr(Settings, key)}
    document = tomlkit.parse(read_text(listed.folder / FILE))
    document.setdefault("site", {}).update(added)
    return tomlkit.dumps(document).encode(), list(added)


def _language_tag(place: str, language: str) -> str:
    import langcodes  # Slow to import, and most sites set no language.

    tag = language.strip()
    if not (tag.isascii() and langcodes.tag_is_valid(tag)):
        raise InputError(f"{place}: language {language[:40]!r} is not a language tag. Use one such as es or zh-Hant.")
    return langcodes.standardize_tag(tag)


def _on_one_line(table: Mapping[str, str]) -> dict[str, Any]:
    return {key: one_line(value) for key, value in table.items()}


def _entry(path: Path, source: str, table: Any) -> Entry:
    place = f"{path} [sources.{source}]"
    checked = check_table(place, table, kinds(OF_AN_ENTRY))
    entry = Entry(check_id(source), **_on_one_line(checked))
    if (entry.status == "pinned" or entry.root) and not re.fullmatch("[0-9a-f]{64}", entry.root or ""):
        raise InputError(f"{place}: root must be the Merkle root, 64 lower-case hex digits. Restore it.")
    return entry
