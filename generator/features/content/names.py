"""The addresses of the owner's pages and files, none of which may stand in the way of one of ours or of each other."""

import re
import unicodedata
from collections.abc import Iterator

from generator.build.model import Site
from generator.errors import InputError
from generator.protocol import addresses, headers
from generator.protocol.tables import HeaderRule
from generator.store import registry
from generator.store.own_files import CONTENT, STATIC

_PAGE = re.compile(r"[a-z0-9][a-z0-9_-]*(?:/[a-z0-9][a-z0-9_-]*)*")
_IMAGES = (".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif")
_RESERVED = {
    *addresses.OWN_SEGMENTS,
    *addresses.TOP_PAGES,
    *(addresses.MCP, addresses.HEALTH, addresses.PLAN_PAGES.rstrip("/"), "ws", "admin", "index", "404"),
    *(addresses.NOT_FOUND_PAGE, addresses.HEADERS, addresses.REDIRECTS),
    *(addresses.ROBOTS, addresses.MANIFEST, addresses.SERVICE_WORKER),
}


def rules(site: Site) -> Iterator[HeaderRule]:
    """A page such as /search-tips has its rule already, and no two rules may match one path."""
    for page in map(addresses.own_page, site.own.pages):
        for path in () if headers.core_type_of(page) else addresses.page_forms(page):
            yield {"path": path, "type": headers.HTML, "cache": headers.SHORT, "source": site.default.id}


def refuse_faults(site: Site) -> None:
    owners: dict[str, str] = {}
    for file in site.own.pages:
        place, page = f"{CONTENT}/{file}", addresses.own_page(file)
        if not _PAGE.fullmatch(page or "index"):
            raise InputError(
                f"{place}: a page's name is its address. Use ASCII letters, digits and hyphens, as in about-us.md. "
                "Its title may be in any language."
            )
        _refuse_shadow(site, place, page, headers.HTML)
        for path in (addresses.page_file(page), addresses.page_copy(page)):
            _claim(owners, path, place)
    for path in site.own.static:
        _refuse_shadow(site, f"{STATIC}/{path}", path, None)
        _claim(owners, path, f"{STATIC}/{path}")
    _refuse_files_as_folders(owners)
    if (logo := site.settings.logo) and not (logo in site.own.static and logo.lower().endswith(_IMAGES)):
        raise InputError(
            f"{registry.FILE} [site]: logo is {logo[:80]!r}, which is not an image in {STATIC}/. Put it there, "
            'beside corpus/, and give its name, as in logo = "logo.png".'
        )


def _refuse_shadow(site: Site, place: str, path: str, kind: str | None) -> None:
    """A path that one of our rules matches would also be served as the wrong type."""
    first = path.lower().partition("/")[0]
    is_ours = first in _RESERVED or first == site.path.split("/")[1].lower()
    if (
        is_ours
        or re.fullmatch(f"(?:sitemap|{addresses.TRANSLATIONS}).*", first)
        or headers.core_type_of(path.lower()) not in (None, kind)
    ):
        advice = " To change robots.txt, put it in templates/." if first == addresses.ROBOTS else ""
        raise InputError(f"{place} would be served at /{path}, among the site's own addresses. Rename it.{advice}")


def _claim(owners: dict[str, str], path: str, place: str) -> None:
    """Some hosts and disks ignore letter case."""
    if (other := owners.setdefault(unicodedata.normalize("NFC", path).lower(), place)) != place:
        raise InputError(f"{other} and {place} would both be served at /{path}. Rename one.")


def _refuse_files_as_folders(owners: dict[str, str]) -> None:
    for path, place in owners.items():
        for folder in (path[: slash.start()] for slash in re.finditer("/", path)):
            if folder in owners:
                raise InputError(f"{owners[folder]} and {place} would both be served at /{folder}. Rename one.")
