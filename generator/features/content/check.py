"""The rules for the owner's pages and files."""

from hashlib import sha256
from typing import Any
from urllib.parse import quote

from generator.check.probe import Probe, Rules, Skipped, header, need
from generator.protocol import addresses


def _listed(probe: Probe, key: str, otherwise: str) -> Any:
    if not probe.json(addresses.BUILD_TABLE).get("files") or not probe.json(addresses.FILES_TABLE)[key]:
        raise Skipped(otherwise)
    return probe.json(addresses.FILES_TABLE)[key]


def own_page(probe: Probe) -> None:
    """A page of content/ is HTML, with a closing slash and without"""
    page = addresses.own_page(next(iter(_listed(probe, "pages", "the site has no such page"))))
    header(probe.get(page), "Content-Type", "text/html")
    probe.same(f"{page}/", page)


def own_file(probe: Probe) -> None:
    """A file of static/ is served as it is"""
    hashes = _listed(probe, "static", "the site has no such file")
    # A host may have its own address for an HTML file, and Netlify's emulator finds no name with a space.
    path = min(hashes, key=lambda path: (path.endswith(".html"), quote(path) != path, path.count("/")))
    need(sha256(probe.get(path).content).hexdigest() == hashes[path], f"/{path} has other bytes than the file")


def rules() -> Rules:
    return Rules(static=[own_page, own_file])
