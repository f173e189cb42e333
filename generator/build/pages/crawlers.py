"""sitemap.xml and robots.txt"""

from generator.build.model import Site
from generator.build.pages import templates
from generator.output.files import Files
from generator.protocol import addresses
from generator.protocol.feature import features

MAX_PAGES = 50_000
"""A sitemap's limit, which about forty whole Bibles reach."""


def files(site: Site) -> Files:
    pages = []
    for source in site.sources:
        paths = [page for page in addresses.TOP_PAGES if page not in addresses.QUERY_PAGES]
        paths += map(addresses.book_page, source.chapters)
        paths += [addresses.chapter_page(book, n) for book, chapters in source.chapters.items() for n in chapters]
        pages += [site.url(source, path) for path in paths]
    pages += [f"{site.base}/{page}" for each in features() if each.pages for page in each.pages(site)]
    if len(pages) <= MAX_PAGES:
        yield (addresses.SITEMAP,), _xml("urlset", "url", pages)
    else:
        parts = {addresses.sitemap_part(n): pages[n : n + MAX_PAGES] for n in range(0, len(pages), MAX_PAGES)}
        yield from (((path,), _xml("urlset", "url", part)) for path, part in parts.items())
        yield (addresses.SITEMAP,), _xml("sitemapindex", "sitemap", [f"{site.base}/{path}" for path in parts])
    yield (addresses.ROBOTS,), templates.render(site.templates, "robots.txt", site=site)


def _xml(outer: str, inner: str, locations: list[str]) -> bytes:
    """No base URL or id can hold a character that needs escaping."""
    rows = "".join(f"<{inner}><loc>{address}</loc></{inner}>\n" for address in locations)
    start = f'<?xml version="1.0" encoding="UTF-8"?>\n<{outer} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">'
    return f"{start}\n{rows}</{outer}>\n".encode()
