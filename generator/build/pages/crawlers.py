"""sitemap.xml and robots.txt"""

from collections.abc import Iterator
from itertools import islice

from generator.build.model import Site
from generator.build.pages import templates
from generator.output.files import Files
from generator.protocol import addresses
from generator.protocol.feature import features

MAX_PAGES = 50_000
"""A sitemap's limit, which about forty whole Bibles reach."""


def files(site: Site) -> Files:
    pages, parts = _pages(site), list[str]()
    first = list(islice(pages, MAX_PAGES))
    while (following := list(islice(pages, MAX_PAGES))) or (parts and first):
        parts.append(addresses.sitemap_part(len(parts) * MAX_PAGES))
        yield (parts[-1],), _xml("urlset", "url", first)
        first = following
    index = [f"{site.base}/{path}" for path in parts]
    yield (addresses.SITEMAP,), _xml("sitemapindex", "sitemap", index) if parts else _xml("urlset", "url", first)
    yield (addresses.ROBOTS,), templates.render(site.templates, "robots.txt", site=site)


def _pages(site: Site) -> Iterator[str]:
    for source in site.sources:
        paths = [page for page in addresses.TOP_PAGES if page not in addresses.QUERY_PAGES]
        paths += map(addresses.book_page, source.chapters)
        paths += [addresses.chapter_page(book, n) for book, chapters in source.chapters.items() for n in chapters]
        yield from (site.url(source, path) for path in paths)
    yield from (f"{site.base}/{page}" for each in features() if each.pages for page in each.pages(site))


def _xml(outer: str, inner: str, locations: list[str]) -> bytes:
    """No base URL or id can hold a character that needs escaping."""
    rows = "".join(f"<{inner}><loc>{address}</loc></{inner}>\n" for address in locations)
    start = f'<?xml version="1.0" encoding="UTF-8"?>\n<{outer} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">'
    return f"{start}\n{rows}</{outer}>\n".encode()
