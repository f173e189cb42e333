"""Renders the pages of content/, and those that came with an edition's text."""

from collections.abc import Iterator
from posixpath import dirname

from markupsafe import Markup

from generator.build.files.scripture import Scripture
from generator.build.pages import pages
from generator.features.content import markdown, references
from generator.model.edition import direction_of
from generator.output.files import Files
from generator.protocol import addresses
from generator.store import edition_pages
from generator.store.own_files import CONTENT


def of_the_site(scripture: Scripture) -> Files:
    site, linker = scripture.site, references.linker(scripture)
    for file, text in site.own.pages.items():
        document = markdown.parse(place := f"{CONTENT}/{file}", text)
        markdown.resolve_links(document, place, dirname(file), site.path, site.own.static)
        is_the_defaults = site.language == site.default.metadata.language
        direction = site.default.metadata.direction if is_the_defaults else direction_of(text)
        yield pages.page(
            scripture,
            addresses.own_page(file),
            "content",
            languages=(site.language,),
            page_language=pages.language_attributes(site.language, direction),
            **_values(document, linker),
        )


def of_an_edition(scripture: Scripture) -> Files:
    linker = references.linker(scripture)
    for name, place, document in _documents(scripture):
        markdown.resolve_links(markdown.without_images(document), place, "", scripture.site.path, ())
        yield pages.page(scripture, addresses.book_page(name), "content", of_edition=True, **_values(document, linker))


def listing(scripture: Scripture) -> Markup:
    links = [(addresses.book_page(name), document.title) for name, _, document in _documents(scripture)]
    return pages.part(scripture, "edition-pages", links=links)


def _documents(scripture: Scripture) -> Iterator[tuple[str, str, markdown.Document]]:
    for name, text in scripture.edition.pages.items():
        place = f"{scripture.source.id}/{edition_pages.file_name(name)}"
        yield name, place, markdown.parse(place, text)


def _values(document: markdown.Document, linker: markdown.Linker) -> dict[str, str]:
    markdown.add_anchors(document)
    markdown.link_references(document, linker)
    return {"heading": document.title, "blurb": document.description, "body": Markup(document.html)}
