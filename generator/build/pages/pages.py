"""The HTML pages, and the guides for agents."""

from collections.abc import Sequence
from functools import cache, partial
from itertools import pairwise
from string import digits
from typing import Any

import orjson
from markupsafe import Markup

from generator.build.files import endpoints, linker_api, study
from generator.build.files.editions import Links
from generator.build.files.scripture import Scripture
from generator.build.model import Site, Source
from generator.build.pages import offline, reading, templates
from generator.build.pages.catalogues import N_
from generator.build.pages.stencil import Neighbours, Stencils
from generator.model.canon import Book
from generator.output.files import File, Files
from generator.protocol import addresses, headers, tool_table
from generator.protocol.feature import features
from generator.protocol.json_schema import of_documents
from generator.protocol.problems import CODES
from generator.store import homes

_HEADINGS = {"OT": N_("Old Testament"), "NT": N_("New Testament"), "DC": N_("Deuterocanon and Apocrypha")}


def reading_pages(scripture: Scripture, books: Sequence[Book]) -> Files:
    site, source = scripture.site, scripture.source
    words = templates.catalogue(site.templates, site.languages(source))
    typesetter = reading.Typesetter(scripture.edition, site.path + source.prefix, words)
    # Where a page links to a successor's chapter, or has the language's own digits, its numbers are worked with.
    has_plain_numbers = not source.superseded_by and words.digits(digits) == digits
    by_stencil = has_plain_numbers and not homes.has_own_templates(site.templates)
    for book in books:
        yield from _book_pages(scripture, typesetter, book, by_stencil=by_stencil)


def _book_pages(scripture: Scripture, typesetter: reading.Typesetter, book: Book, *, by_stencil: bool) -> Files:
    site, source, chapters = scripture.site, scripture.source, scripture.edition.books[book]
    values: dict[str, Any] = {"book": book, "name": scripture.name(book), "numeral": typesetter.numeral}
    values["display"] = scripture.display  # An owner's copy of chapter.html may call it.
    links = Links(site, addresses.book_page(book.id), book.id)
    yield _page(source, links, "book", chapters=chapters, introduction=typesetter.introduction(chapters), **values)

    def render(around: Neighbours, text: Markup, notes: str = "", extras: str = "") -> str:
        links = Links(site, addresses.chapter_page(book.id, around.chapter.n), book.id, around.chapter.n)
        parts = {"text": text, "notes": notes, "extras": extras}
        return _html(source, links, "chapter", values | around._asdict() | parts)

    stencils, adders = Stencils(render), [each.on_chapter_page for each in features() if each.on_chapter_page]
    for chapter in chapters:
        before, after = scripture.neighbours(chapter)
        around, text = Neighbours(before, chapter, after), typesetter.chapter_html(chapter)
        notes = _notes_html(scripture, typesetter, chapter.ref) if source.notes else ""
        extras = Markup("".join([add(scripture, chapter) for add in adders]))
        is_plain = by_stencil and not notes and not extras
        html = stencils.render(around, text) if is_plain else render(around, text, notes, extras)
        yield _paths(site, source, addresses.chapter_page(book.id, chapter.n)), html.encode()


def _notes_html(scripture: Scripture, typesetter: reading.Typesetter, ref: str) -> Markup:
    from generator.build.pages import notes

    listed = scripture.edition.notes_by_chapter.get(ref, [])
    return notes.html(scripture.site, scripture.source, listed, typesetter.numeral)


def top_pages(scripture: Scripture) -> Files:
    site, source = scripture.site, scripture.source
    chapter, verse = scripture.edition.by_ref[source.sample_chapter], int(source.sample.rpartition(".")[2])
    values: dict[str, Any] = {
        "endpoints": endpoints.endpoints(site, source),
        "routes": linker_api.routes(site.capabilities),
        "codes": CODES,
        "study_credits": study.credits_for(site, source),
        "schemas": of_documents(),
        "tools": tool_table.table()["tools"],
        "books": scripture.edition.reading_order,
        "sections": _sections(scripture.edition.reading_order),
        "megabytes": offline.megabytes(scripture.edition),
        "sample": scripture.verses(chapter)[list(chapter.verses).index(verse)],
    }
    for path, name in templates.TOP_TEMPLATES.items():
        yield _page(source, Links(site, path), name, extras=partial(_extras, scripture), **values)
    if not source.default:
        missing = _without_scripture(source, Links(site, addresses.HOME), "404", site.languages(source))
        yield (source.prefix + addresses.NOT_FOUND_TABLE,), orjson.dumps({"html": missing})
    for guide in (addresses.LLMS, addresses.LLMS_FULL):
        yield (source.prefix + guide,), templates.render(site.templates, guide, site=site, source=source, **values)


def _extras(scripture: Scripture, place: str) -> Markup:
    return Markup("".join(each.on_top_page(scripture, place) for each in features() if each.on_top_page))


def _sections(books: list[Book]) -> list[tuple[str, list[Book]]]:
    """The books under their headings. Further books that stand among the Old Testament's are part of it."""
    among = any(one.testament == "DC" and other.testament == "OT" for one, other in pairwise(books))
    sections: list[tuple[str, list[Book]]] = []
    for book in books:
        among = among and book.testament != "NT"
        heading = _HEADINGS["OT" if among else book.testament]
        if not sections or sections[-1][0] != heading:
            sections.append((heading, []))
        sections[-1][1].append(book)
    return sections


def site_pages(site: Site) -> Files:
    used = [
        templates.catalogue(site.templates, each) for each in (*map(site.languages, site.sources), (site.language,))
    ]
    for words in {words.language: words for words in used if words.messages}.values():
        yield from words.files()
    yield (
        (addresses.NOT_FOUND_PAGE,),
        _without_scripture(site.default, Links(site, addresses.HOME), "404", (site.language,)).encode(),
    )


@cache
def language_attributes(language: str, direction: str) -> Markup:
    return Markup('lang="{}" dir="{}"').format(language, direction)


def page(scripture: Scripture, path: str, template: str, **values: Any) -> File:
    """A feature's page. Unless the rules for a book's page find it, it is stored both ways, and needs no rule."""
    source, links = scripture.source, Links(scripture.site, path)
    if path.startswith(f"{addresses.FOUNDATION}/"):
        return _page(source, links, template, **values)
    html = _html(source, links, template, values)
    return (source.prefix + addresses.page_file(path), source.prefix + addresses.page_copy(path)), html.encode()


def site_page(site: Site, path: str, template: str, languages: tuple[str, ...], **values: Any) -> File:
    """One that is no edition's."""
    html = _without_scripture(site.default, Links(site, path), template, languages, **values)
    return (addresses.page_file(path), addresses.page_copy(path)), html.encode()


def _without_scripture(source: Source, links: Links, template: str, languages: tuple[str, ...], **values: Any) -> str:
    """Such a page is wholly in the language of its catalogue."""
    words = templates.catalogue(links.site.templates, languages)
    values |= {"languages": languages, "page_language": language_attributes(words.language, words.direction)}
    return _html(source, links, template, values)


def other_language(site: Site, languages: tuple[str, ...]) -> str:
    """That of the catalogue for these languages, unless it is the site's own. It is part of a file's name, so an
    owner's regional catalogue, such as es-MX, goes by the bundled one that it corrects."""

    def tag(wanted: tuple[str, ...]) -> str:
        own, bundled = (templates.catalogue(home, wanted).language for home in (site.templates, None))
        return bundled if own.partition("-")[0] == bundled.partition("-")[0] else own

    found = tag(languages)
    return found if found != tag((site.language,)) else ""


def part(scripture: Scripture, template: str, **values: Any) -> Markup:
    """What a feature adds to one of the core's pages."""
    return Markup(_html(scripture.source, Links(scripture.site, addresses.HOME), template, values))


def _page(source: Source, links: Links, template: str, **values: Any) -> File:
    return _paths(links.site, source, links.path), _html(source, links, template, values).encode()


def _paths(site: Site, source: Source, path: str) -> tuple[str, ...]:
    copies = [addresses.page_copy(path)] if path and site.has_page_copies(source) else []
    return tuple(source.prefix + file for file in (addresses.page_file(path), *copies))


def _html(source: Source, links: Links, template: str, values: dict[str, Any]) -> str:
    """`values` may replace `page_language`, and may give the `languages` whose catalogue is used."""
    site, path = links.site, links.path
    languages = values.get("languages") or site.languages(source)
    words = templates.catalogue(site.templates, languages)
    ui_language = language_attributes(words.language, words.direction)
    own_language = language_attributes(source.metadata.language, source.metadata.direction)
    common = {
        "ui_language": ui_language,
        "page_language": own_language,
        "site": site,
        "source": source,
        "path": path,
        "home": site.path + source.prefix,
        "editions": links,
        "catalogue": site.path + addresses.catalogue_page(other_language(site, languages)),
        "policy": headers.policy(source.media),
    }
    return templates.render_text(site.templates, f"pages/{template}.html", languages, common | values)
