"""An edition as EPUB 3: a title page, its own pages, and a file for each book."""

import re
import uuid
from html import escape
from pathlib import Path
from typing import NamedTuple

from generator.build.pages import catalogues
from generator.build.pages.catalogues import N_
from generator.errors import InputError
from generator.features.content import markdown
from generator.features.downloads import archive
from generator.features.downloads.epub_text import ChapterText, file_of
from generator.model import edition_pages
from generator.model.canon import Book
from generator.model.edition import Edition, Metadata
from generator.model.markup import MARKUP

_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
_CONTAINER = (
    f'{_DECLARATION}<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container"><rootfiles>'
    '<rootfile full-path="EPUB/package.opf" media-type="application/oebps-package+xml"/></rootfiles></container>\n'
)
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_CONTENTS = N_("The books")


class _Part(NamedTuple):
    file: str
    title: str
    body: str
    chapters: tuple[int, ...] = ()


def write(edition: Edition) -> bytes:
    metadata, pages = edition.metadata, {name: _page(name, text) for name, text in edition.pages.items()}
    front = [pages.pop(name) for name in edition_pages.IN_FRONT if name in pages]
    parts = [_title_page(edition), *front, *(_book(edition, book) for book in edition.reading_order), *pages.values()]
    files = {"mimetype": "application/epub+zip", "META-INF/container.xml": _CONTAINER}
    files["EPUB/package.opf"] = _package(edition, parts)
    files["EPUB/style.css"] = Path(__file__).with_name("epub.css").read_text("utf-8")
    files |= {f"EPUB/{part.file}": _document(metadata, part) for part in (_contents(metadata, parts), *parts)}
    for name, text in files.items():
        if found := _NOT_XML.search(text):
            raise InputError(
                f"{metadata.name} has U+{ord(found[0]):04X} in {name}, and no EPUB can hold that. Remove it."
            )
    return archive.write(files)


def _title_page(edition: Edition) -> _Part:
    metadata = edition.metadata
    facts = [metadata.license if metadata.license != "unspecified" else "", metadata.provenance]
    lines = "".join(f'<p dir="auto">{escape(fact)}</p>\n' for fact in facts if fact)
    root = f'<p class="root" dir="ltr">{edition.root}</p>\n'
    body = f'<section epub:type="titlepage" class="front">\n<h1>{escape(metadata.name)}</h1>\n{lines}{root}</section>\n'
    return _Part("title.xhtml", metadata.name, body)


def _page(name: str, text: str) -> _Part:
    """A book has no other file of the site, so only a link to the web is kept."""
    document = markdown.without_images(markdown.parse(f"pages/{name}.md", text))
    for token in (token for block in document.tokens for token in block.children or ()):
        if token.type == "link_open" and not re.match("https?://", str(token.attrs["href"])):
            token.attrs.clear()
    return _Part(f"page-{name}.xhtml", document.title, f"<h1>{escape(document.title)}</h1>\n{document.html}")


def _book(edition: Edition, book: Book) -> _Part:
    name, chapters = edition.metadata.book_name(book), edition.books[book]
    marks = layer.chapters if (layer := edition.layers.get(MARKUP.name)) else {}
    body = f"<h1>{escape(name)}</h1>\n"
    for chapter in chapters:
        has_paragraphs = any(mark.kind in ("paragraph", "line", "item") for mark in marks.get(chapter.ref, ()))
        body += ChapterText(edition, chapter, has_paragraphs=has_paragraphs).xhtml()
    return _Part(file_of(book), name, body, tuple(chapter.n for chapter in chapters))


def _contents(metadata: Metadata, parts: list[_Part]) -> _Part:
    title, items = catalogues.find(None, metadata.language).gettext(_CONTENTS), ""
    for part in parts:
        chapters = "".join(f'<li><a href="{part.file}#c{n}">{n}</a></li>' for n in part.chapters)
        inner = f"<ol>{chapters}</ol>" if len(part.chapters) > 1 else ""
        items += f'<li><a href="{part.file}">{escape(part.title)}</a>{inner}</li>\n'
    return _Part("nav.xhtml", title, f'<nav epub:type="toc">\n<h1>{escape(title)}</h1>\n<ol>\n{items}</ol>\n</nav>\n')


def _document(metadata: Metadata, part: _Part) -> str:
    language = escape(metadata.language)
    return (
        f'{_DECLARATION}<!DOCTYPE html>\n<html xmlns="http://www.w3.org/1999/xhtml" '
        'xmlns:epub="http://www.idpf.org/2007/ops" '
        f'lang="{language}" xml:lang="{language}" dir="{metadata.direction}">\n'
        f'<head><title>{escape(part.title)}</title><link rel="stylesheet" href="style.css"/></head>\n'
        f"<body>\n{part.body}</body>\n</html>\n"
    )


def _package(edition: Edition, parts: list[_Part]) -> str:
    """The format needs a time of the last change, and no clock may reach the bytes, so that is fixed."""
    metadata, xhtml = edition.metadata, 'media-type="application/xhtml+xml"'
    facts = {"title": metadata.name, "language": metadata.language, "source": metadata.provenance}
    facts["rights"] = metadata.license if metadata.license != "unspecified" else ""
    lines = [
        '<package xmlns="http://www.idpf.org/2007/opf" version="3.0" unique-identifier="id">',
        '<metadata xmlns:dc="http://purl.org/dc/elements/1.1/">',
        f'<dc:identifier id="id">{uuid.uuid5(uuid.NAMESPACE_OID, edition.pin.digest).urn}</dc:identifier>',
        *(f"<dc:{key}>{escape(value)}</dc:{key}>" for key, value in facts.items() if value),
        '<meta property="dcterms:modified">2000-01-01T00:00:00Z</meta>',
        "</metadata>\n<manifest>",
        f'<item id="nav" href="nav.xhtml" {xhtml} properties="nav"/>',
        '<item id="style" href="style.css" media-type="text/css"/>',
        *(f'<item id="part{n}" href="{part.file}" {xhtml}/>' for n, part in enumerate(parts)),
        f'</manifest>\n<spine page-progression-direction="{metadata.direction}">',
        *(f'<itemref idref="part{n}"/>' for n in range(len(parts))),
        "</spine>\n</package>\n",
    ]
    return _DECLARATION + "\n".join(lines)
