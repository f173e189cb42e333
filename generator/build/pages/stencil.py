"""Most chapters' pages differ from their neighbours' only in three numbers and the text.

So the template is rendered with stand-ins for those, and each page is that with its own put in. It holds only while the
template does nothing with them but write them out, which is true of ours. An owner's template renders every page.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from markupsafe import Markup

from generator.model.edition import Chapter

# Lone surrogates, which no name, setting or message can hold.
_NUMBERS: tuple[Any, ...] = ("\ud800", "\ud801", "\ud802")
_TEXT = Markup("\ud803")
_GAP = re.compile("([\ud800-\ud803])")


class Neighbours(NamedTuple):
    before: Chapter | None
    chapter: Chapter
    after: Chapter | None


Render = Callable[[Neighbours, Markup], str]
"""Gives a chapter's page, with this as its text."""


class Stencils:
    def __init__(self, render: Render) -> None:
        self._render = render
        self._by_books: dict[tuple[str | None, ...], list[str]] = {}

    def render(self, chapters: Neighbours, text: Markup) -> str:
        books = tuple(each.book.id if each else None for each in chapters)
        if books not in self._by_books:
            stand_ins: list[Any] = [each and replace(each, n=n) for each, n in zip(chapters, _NUMBERS, strict=True)]
            self._by_books[books] = _GAP.split(self._render(Neighbours(*stand_ins), _TEXT))
        values = {gap: str(each.n) for gap, each in zip(_NUMBERS, chapters, strict=True) if each} | {_TEXT: text}
        parts = self._by_books[books].copy()
        parts[1::2] = [values[gap] for gap in parts[1::2]]
        return "".join(parts)
