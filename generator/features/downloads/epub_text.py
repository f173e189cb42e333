"""A chapter as the XHTML of an EPUB. A reading system shows each note where it is called, or else after the chapter."""

from html import escape

from generator.features.downloads import layout
from generator.features.downloads.layout import Aside, Item, Number, Words
from generator.model.canon import Book
from generator.model.edition import Chapter, Edition
from generator.model.markup import BREAKS, HEADING, INNER_HEADING, Mark


def file_of(book: Book) -> str:
    return f"book-{book.id}.xhtml"


class ChapterText:
    def __init__(self, edition: Edition, chapter: Chapter, *, has_paragraphs: bool) -> None:
        """Without `has_paragraphs`, each verse starts a line."""
        self._edition, self._chapter, self._has_paragraphs = edition, chapter, has_paragraphs
        self._parts: list[str] = []
        self._notes: list[str] = []
        self._style, self._is_open, self._is_spaced = "paragraph", False, False
        self._verses: set[str] = set()

    def xhtml(self) -> str:
        for item in layout.of_chapter(self._edition, self._chapter):
            self._add(item)
        self._close()
        n, name = self._chapter.n, escape(self._edition.metadata.book_name(self._chapter.book))
        return f'<section id="c{n}">\n<h2>{name} {n}</h2>\n{"".join(self._parts + self._notes)}</section>\n'

    def _add(self, item: Item) -> None:
        if isinstance(item, Aside):
            self._close()
            tag = "h3" if item.mark.kind in (HEADING, INNER_HEADING) else "p"
            self._parts.append(f'<{tag} class="{item.mark.kind}">{"".join(map(self._inline, item.inline))}</{tag}>\n')
        elif isinstance(item, Mark) and item.kind in BREAKS:
            self._close()
            self._is_spaced |= item.kind == "stanza"
            self._style = self._style if item.kind == "stanza" else f"{item.kind} level-{min(item.level or 0, 4)}"
        elif isinstance(item, Number):
            first = item.label.partition("-")[0].rstrip("abcdefghijklmnopqrstuvwxyz")
            anchor = "" if first in self._verses else f' id="v{self._chapter.n}-{escape(first)}"'
            self._verses.add(first)
            if not self._has_paragraphs:
                self._close()
            self._write(f'{" " * self._is_open}<sup class="number"{anchor}>{escape(item.label)}</sup>\u00a0')
        else:
            self._write(self._inline(item))

    def _write(self, xhtml: str) -> None:
        if not self._is_open:
            style = self._style if self._has_paragraphs else "verse"
            self._parts.append(f'<p class="{style}{" spaced" * self._is_spaced}">')
        self._is_open, self._is_spaced = True, False
        self._parts.append(xhtml)

    def _close(self) -> None:
        self._parts.append("</p>\n" * self._is_open)
        self._is_open = False

    def _inline(self, item: Words | Mark) -> str:
        if isinstance(item, Words):
            text = escape(item.text, quote=False)
            return f'<span class="{" ".join(item.spans)}">{text}</span>' if item.spans else text
        name, number = f"{self._chapter.n}-{len(self._notes) + 1}", f"{self._chapter.n}:{item.verse}".removesuffix(":0")
        anchor = f"<i>{escape(item.anchor)}</i> " if item.anchor else ""
        words = f'<a href="#call{name}">{number}</a> {anchor}{escape(item.text)}'
        self._notes.append(f'<aside epub:type="footnote" id="note{name}"><p>{words}</p></aside>\n')
        return f'<a epub:type="noteref" id="call{name}" href="#note{name}">*</a>'
