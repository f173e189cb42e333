"""sitemap.xml and robots.txt"""

from generator.site import templates, urls
from generator.site.model import Files, Site

MOST_PAGES = 50_000
"""A sitemap's limit, which about forty whole Bibles reach."""


def files(site: Site) -> Files:
    pages = []
    for source in site.sources:
        paths = [*urls.TOP_PAGES, *map(urls.book_page, source.chapters)]
        paths += [urls.chapter_page(book, n) for book, chapters in source.chapters.items() for n in chapters]
        pages += [site.url(source, path) for path in paths]
    if len(pages) <= MOST_PAGES:
        yield (urls.SITEMAP,), _xml("urlset", "url", pages)
    else:
        parts = {urls.sitemap_part(n): pages[n : n + MOST_PAGES] for n in range(0, len(pages), MOST_PAGES)}
        yield from (((path,), _xml("urlset", "url", part)) for path, part in parts.items())
        yield (urls.SITEMAP,), _xml("sitemapindex", "sitemap", [f"{site.base}/{path}" for path in parts])
    yield (urls.ROBOTS,), templates.render(site.templates, "robots.txt", site=site)


def _xml(outer: str, inner: str, addresses: list[str]) -> bytes:
    """No base URL or id can hold a character that needs escaping."""
    rows = "".join(f"<{inner}><loc>{address}</loc></{inner}>\n" for address in addresses)
    start = f'<?xml version="1.0" encoding="UTF-8"?>\n<{outer} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">'
    return f"{start}\n{rows}</{outer}>\n".encode()
