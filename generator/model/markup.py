"""The markup layer: how the translators set their text out, and what they wrote beside it."""

from typing import NamedTuple

from generator.model.edition import Edition
from generator.model.layers import LayerType

BREAKS = ("paragraph", "line", "stanza", "item")
"""Each of these starts before `start`. A line, an item or an indented paragraph has a `level`, from 1."""
SPANS = ("jesus", "supplied", "divine", "selah", "quoted", "emphasis", "part")
"""Each of these runs from `start` to just before `end`. The `text` of a part is its letter."""
NOTES = ("note", "crossref", "argument", "parallel")
"""A footnote, a cross reference, a paragraph of an introduction, or the line under a heading that names parallel
passages. Each stands at `start`, and has `text`."""
HEADING = "heading"
"""The `level` of a heading. A verse has one such mark for each heading before it, in their order, or has none.
Its `text` is `major`, `speaker` or `acrostic` for a heading that is not a section's."""
INNER_HEADING = "inner_heading"
"""A heading inside a verse, before `start`. `text` is its words, and `anchor` is what a heading's `text` is."""

KINDS = frozenset((*BREAKS, *SPANS, *NOTES, HEADING, INNER_HEADING))
MAX_LEVEL = 9


class Mark(NamedTuple):
    """Places are counted in code points of the verse's text. Verse 0 is the chapter's title."""

    verse: int
    kind: str
    start: int = 0
    end: int | None = None
    level: int | None = None
    text: str = ""
    anchor: str = ""
    """The words that a note is about, if it quotes them."""
    targets: str = ""
    """The canonical references that a note leads to, with spaces between them."""


def _fault(mark: Mark, text: str) -> str | None:
    verse, kind, start, end, level, words, _, _ = mark
    if kind not in KINDS:
        return f"{kind[:40]!r} is not a kind of mark. Use one of: {', '.join(sorted(KINDS))}"
    if not 0 <= start <= len(text):
        return f"start must be from 0 to {len(text)}, the length of the verse"
    if kind in SPANS and not start < (end or 0) <= len(text):
        return f"end must be after start, and at most {len(text)}, the length of the verse"
    if end is not None and kind not in SPANS:
        return f"a {kind} has no end"
    if level is not None and not 1 <= level <= MAX_LEVEL:
        return f"level must be from 1 to {MAX_LEVEL}"
    if kind == INNER_HEADING and not (words and verse and 0 < start < len(text)):
        return f"an {kind} needs text, and some of a verse on each side"
    return f"a {kind} needs text" if kind in NOTES and not words else None


def _is_before_the_words(mark: Mark) -> bool:
    return mark.start == 0 and mark.end is None


MARKUP = LayerType("markup", "marks", Mark, _fault, _is_before_the_words)


def marks_poetry(edition: Edition) -> bool:
    """If even the Psalms have no lines, then any of the edition's paragraphs may hold poetry."""
    marks = layer.chapters if (layer := edition.layers.get(MARKUP.name)) else {}
    psalms = [chapter.ref for chapter in edition.chapters if chapter.book.id == "ps"]
    return not psalms or any(mark.kind == "line" for ref in psalms for mark in marks.get(ref, ()))
