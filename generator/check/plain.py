"""The rules for a host with no config, which serves each file at its own path and does nothing else."""

import re
from html import unescape
from urllib.parse import urlsplit

from generator.check import files, linker
from generator.check.probe import Probe, Skipped, header, need
from generator.fetch.mounts import DISCOVERY, GUIDES
from generator.protocol import addresses, capabilities
from generator.verify.expected import page_of


def documents(probe: Probe) -> None:
    """Each source's indexes, guides and exports are there, with its own root"""
    for source in probe.editions:
        prefix = "" if source["id"] == probe.corpus["source"] else f"sources/{source['id']}/"
        discovery = probe.json(prefix + DISCOVERY)
        need(discovery["corpus"]["merkleRoot"] == source["merkleRoot"], f"/{prefix}{DISCOVERY} has another root")
        for path in ("api/v1/corpus", "api/v1/sources", "openapi.json", "health", addresses.SOURCE_TABLE):
            probe.json(prefix + path)
        for guide in GUIDES:
            probe.get(prefix + guide)
        for name in discovery["exports"]:
            path = f"{prefix}exports/{name}"
            status = probe.remote.request(path, "HEAD").status_code
            need(status == 200, f"/{path} answered {status}, not 200")
        book = probe.json(f"{prefix}api/v1/books.json")["books"][0]["id"]
        path = f"{prefix}api/v1/chapters/{probe.json(f'{prefix}api/v1/books/{book}')['chapters'][0]['ref']}"
        need(probe.json(path)["source"] == source["id"], f"/{path} gave the text of {probe.json(path)['source']}")


def books(probe: Probe) -> None:
    """Each book of the default source is there, down to its last verse"""
    for book in probe.books:
        last = probe.json(f"api/v1/books/{book}")["chapters"][-1]["ref"]
        verse = probe.json(f"api/v1/chapters/{last}")["verses"][-1]
        if probe.has_verses:
            need(probe.json(f"api/v1/verses/{verse['ref']}") == verse, f"{verse['ref']} differs from its chapter's")


def pages(probe: Probe) -> None:
    """The pages are HTML, and their scripts, styles and tables are there"""
    built_for = addresses.base_path(probe.json(addresses.SITE_TABLE)["base"])
    served_at = urlsplit(probe.remote.base).path + "/"
    need(
        built_for == served_at, f"they link to {built_for}, not {served_at}. Build with --base-url {probe.remote.base}"
    )
    for path in (*addresses.TOP_PAGES, page_of(probe.chapter["ref"]), addresses.NOT_FOUND_PAGE):
        # As a browser asks: on loopback, harnessd gives any other client the corpus index at /.
        page = probe.remote.request(path, headers={"Accept": "text/html"})
        need(page.status_code == 200, f"/{path} answered {page.status_code}, not 200")
        header(page, "Content-Type", "text/html")
        for asset in re.findall(rf'"{re.escape(served_at)}(assets/[^"]+)"', page.text):
            probe.get(unescape(asset))
    for path in (addresses.ASSET_TABLE, addresses.SITEMAP, addresses.ROBOTS):
        probe.get(path)


def records(probe: Probe) -> None:
    """A signed source's records, details and activity are there"""
    site = linker.Signing(probe)
    for path in (f"{site.home}/details/{site.root}", site.activity):
        probe.json(path)


def advertised(probe: Probe) -> None:
    """Each address that llms.txt links to answers"""
    settings = probe.remote.request(addresses.BUILD_TABLE)
    if settings.status_code != 200 or capabilities.of_host(settings.json()["host"]).resolver:
        raise Skipped('it was written for a host with a resolver. Set host = "plain" under [site] in sources.toml')
    for path in re.findall(rf"\]\({re.escape(settings.json()['base'])}/([^)#]*)", probe.get("llms.txt").text):
        probe.get(path)


def misses(probe: Probe) -> None:
    """A miss is a 404, and not some other file"""
    for path in ("api/v1/chapters/zz.1", "exports/nothing.txt", "no/such/page"):
        probe.get(path, 404)


RULES = (
    files.discovery,
    files.envelope,
    files.quartets,
    files.proof,
    files.export,
    files.anchors,
    documents,
    books,
    pages,
    records,
    advertised,
    misses,
)
