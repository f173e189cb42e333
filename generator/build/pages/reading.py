"""A chapter's text as HTML. This is not a template, so that a site's own design cannot misquote or drop a verse.

The text of the elements with a verse's data-ref is exactly what is hashed, which `harness verify` and the browser rely
on. So only a heading splits a verse between paragraphs, and a note's words stand after the chapter.
verify/pages/typeset.py lists the tags that may be used here.
"""

from collections.abc import Callable, Sequence

from markupsafe import Markup

from generator.build.pages.catalogues import Catalogue
from generator.build.pages.footnotes import Footnotes
from generator.build.pages.verse_blocks import Block, blocks
from generator.build.pages.verse_html import PILCROW, PROSE, Break, escape, place_breaks, words_html
from generator.model.edition import Chapter, Edition
from generator.model.layers import TITLE
from generator.model.markup import BREAKS, HEADING, INNER_HEADING, MARKUP, Mark, marks_poetry

_SPECIAL_HEADINGS = ("major", "speaker", "acrostic")

Numeral = Callable[[object], str]
"""Writes a number in the reader's digits."""
Headings = dict[tuple[int, int], str]
"""The HTML that stands above a block, by its verse and its start."""


class Typesetter:
    """Sets the chapters of one edition. `home` is the edition's address, for the links in its notes."""

    def __init__(self, edition: Edition, home: str, ui: Catalogue | None = None) -> None:
        self._edition, self._home, self._ui = edition, home, ui or Catalogue()
        # `verify` reads the numbers of chapters and verses, which it can do in any of Unicode's decimal digits.
        self.numeral: Numeral = self._ui.digits if self._ui.messages and self._ui.digits(0).isdecimal() else str
        self._marks = layer.chapters if (layer := edition.layers.get(MARKUP.name)) else {}
        self._marks_poetry = marks_poetry(edition)

    def chapter_html(self, chapter: Chapter) -> Markup:
        marks: dict[int, list[Mark]] = {}
        kinds = set()
        for mark in self._marks.get(chapter.ref, ()):
            marks.setdefault(mark.verse, []).append(mark)
            kinds.add(mark.kind)
        notes = Footnotes(self._edition, self._home, self._ui)
        headings = _headings(chapter, marks, notes)
        title = ""
        if chapter.title:
            words = words_html(chapter.title, marks.get(TITLE, ()), {}, notes.call)
            title = f'<p class="title" data-ref="{chapter.ref}.title">{words}</p>\n'
        # A printed psalm has the editors' heading above its own title.
        top = headings.pop((next(iter(chapter.verses)), 0), "") + title
        if "line" in kinds or (self._marks_poetry and not kinds.isdisjoint(BREAKS)):
            body = _in_paragraphs(chapter, marks, headings, notes, self.numeral)
        else:
            has_breaks = not kinds.isdisjoint(BREAKS)
            body = _verse_by_verse(chapter, marks, headings, notes, self.numeral, has_breaks=has_breaks)
        return Markup(top + body + notes.html())

    def introduction(self, chapters: Sequence[Chapter]) -> list[str]:
        """The paragraphs of a book's introduction."""
        return [mark.text for each in chapters for mark in self._marks.get(each.ref, ()) if mark.kind == "argument"]


def _headings(chapter: Chapter, marks: dict[int, list[Mark]], notes: Footnotes) -> Headings:
    html: Headings = {}
    ranks = {n: (mark for mark in marks.get(n, ()) if mark.kind == HEADING) for n, _ in chapter.headings}
    for n, text in chapter.headings:
        rank = next(ranks[n], None)
        html[n, 0] = html.get((n, 0), "") + _heading(chapter, n, text, rank and _heading_class(rank.text, rank.level))
    placed = [mark for own in marks.values() for mark in own if mark.kind in (INNER_HEADING, "parallel")]
    for mark in placed:
        at = mark.verse, mark.start
        if mark.kind == INNER_HEADING:
            html[at] = html.get(at, "") + _heading(
                chapter, mark.verse, mark.text, _heading_class(mark.anchor, mark.level)
            )
    for mark in placed:
        if mark.kind == "parallel":
            at = (mark.verse, mark.start)
            at = at if at in html else (mark.verse or next(iter(chapter.verses)), 0)
            html[at] = html.get(at, "") + notes.parallel_html(mark)
    return html


def _heading_class(sort: str, level: int | None) -> str:
    return sort if sort in _SPECIAL_HEADINGS else f"level-{level or 1}"


def _heading(chapter: Chapter, n: int, text: str, name: str | None) -> str:
    """All headings are h2, as a chapter may open with one of any level."""
    classes = f' class="{name}"' if name else ""
    return f'<h2{classes} data-ref="{chapter.ref}.{n}.heading">{escape(text)}</h2>\n'


def _blocks(chapter: Chapter, marks: dict[int, list[Mark]]) -> list[Block]:
    if any(mark.kind == INNER_HEADING for own in marks.values() for mark in own):
        return [block for n, text in chapter.verses.items() for block in blocks(n, text, marks.get(n, ()))]
    return [(n, 0, text, marks.get(n, ())) for n, text in chapter.verses.items()]


def _verse_by_verse(
    chapter: Chapter,
    marks: dict[int, list[Mark]],
    headings: Headings,
    notes: Footnotes,
    numeral: Numeral,
    *,
    has_breaks: bool,
) -> str:
    """Where nothing tells poetry from prose, each verse starts a line, and a paragraph is shown by a space."""
    ref, parts, call = chapter.ref, ['<p class="lines">'], notes.call
    for place, (n, start, text, own) in enumerate(_blocks(chapter, marks)):
        breaks = place_breaks(text, own, PROSE) if has_breaks else {}
        opening = breaks.pop(0, None)
        if place and (opening or text[0] == PILCROW or (headings and (n, start) in headings)):
            parts.append(f'</p>\n{headings.get((n, start), "")}<p class="lines">')
        parts.append(_verse(chapter, ref, n, start, words_html(text, own, breaks, call), numeral))
    return "".join(parts) + "</p>\n"


def _in_paragraphs(
    chapter: Chapter, marks: dict[int, list[Mark]], headings: Headings, notes: Footnotes, numeral: Numeral
) -> str:
    """Prose runs on from verse to verse. In poetry and lists each verse starts a line, with its number beside it."""
    ref, current = chapter.ref, PROSE
    parts: list[str] = []
    carried = [mark._replace(start=0) for mark in marks.get(TITLE, ()) if mark.kind in BREAKS]
    for n, start, text, own in _blocks(chapter, marks):
        breaks = place_breaks(text, [*carried, *own], current)
        # A break after a verse's last word belongs to the next verse.
        carried = [mark._replace(start=0) for mark in own if mark.kind in BREAKS and mark.start == len(text)]
        if not parts or (n, start) in headings or text[0] == PILCROW or not current.is_prose:
            breaks.setdefault(0, Break(current.kind, current.level))
        if opening := breaks.get(0):
            classes = ("prose indented" if opening.level else "prose") if opening.is_prose else "poetry"
            classes += " spaced" if opening.spaced else ""
            parts.append(("</p>\n" if parts else "") + f'{headings.get((n, start), "")}<p class="{classes}">')
        if breaks:
            current = breaks[max(breaks)]
        parts.append(_verse(chapter, ref, n, start, words_html(text, own, breaks, notes.call), numeral))
    return "".join(parts) + "</p>\n"


def _verse(chapter: Chapter, ref: str, n: int, start: int, words: str, numeral: Numeral) -> str:
    if start:
        return f'<span class="continued"><span data-ref="{ref}.{n}">{words}</span>\n</span>'
    number, anchors = str(n), ""
    label = numeral(number)
    if n in chapter.bridges:
        label = numeral(f"{n}–{chapter.bridges[n]}")
        anchors = "".join(f'<span id="v{other}"></span>' for other in range(n + 1, chapter.bridges[n] + 1))
    return (
        f'<span class="verse" id="v{number}">{anchors}<a href="#v{number}">{label}</a>'
        f'<span data-ref="{ref}.{number}">{words}</span>\n</span>'
    )
