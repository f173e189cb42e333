"""The HTML pages, and the guide for agents."""

from typing import Any

from generator.scripture.canon import BY_ID, Book
from generator.site import openapi, reading, templates, urls
from generator.site.model import Files, Site, Source
from generator.site.problems import CODES
from generator.site.scripture import Scripture


def book_pages(scripture: Scripture, book: Book) -> Files:
    site, source, chapters = scripture.site, scripture.source, scripture.edition.books[book]
    values: dict[str, Any] = {"book": book, "name": scripture.name(book), "display": scripture.display}
    yield _page(site, source, urls.book_page(book.id), "book", chapters=chapters, **values)
    for chapter in chapters:
        before, after = scripture.neighbours(chapter)
        path = urls.chapter_page(book.id, chapter.n)
        yield _page(
            site,
            source,
            path,
            "chapter",
            chapter=chapter,
            text=reading.chapter_html(chapter),
            before=before,
            after=after,
            **values,
        )


def top_pages(site: Site, source: Source) -> Files:
    values = {"endpoints": openapi.endpoints(source), "codes": CODES, "books": [BY_ID[id] for id in source.chapters]}
    for path, name in zip(urls.TOP_PAGES, ("home", "foundation", "search", "storage", "protocol"), strict=True):
        yield _page(site, source, path, name, **values)
    yield (source.prefix + urls.LLMS,), templates.render(site.templates, "llms.txt", site=site, source=source, **values)


def site_pages(site: Site) -> Files:
    yield (urls.NOT_FOUND_PAGE,), _page(site, site.default, urls.NOT_FOUND_PAGE, "404")[1]


def _page(site: Site, source: Source, path: str, template: str, **values: Any) -> tuple[tuple[str], bytes]:
    values |= {"site": site, "source": source, "path": path, "home": site.path + source.prefix}
    return (source.prefix + urls.page_file(path),), templates.render(site.templates, f"pages/{template}.html", **values)
