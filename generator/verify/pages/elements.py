"""Reads a page into a tree of elements."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser

_VOID = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}
# A browser lets a comment that is never closed run to the end of the page. Not every HTMLParser does.
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
MAX_DEPTH = 200


@dataclass(eq=False)
class Element:
    tag: str
    attributes: dict[str, str]
    ancestors: tuple["Element", ...] = ()
    children: list["Element | str"] = field(default_factory=list)

    def text(self, skipping: tuple[str, ...] = ()) -> str:
        return "".join(self._pieces(skipping))

    def _pieces(self, skipping: tuple[str, ...]) -> Iterator[str]:
        for child in self.children:
            if isinstance(child, str):
                yield child
            elif child.tag not in skipping:
                yield from child._pieces(skipping)


def elements(html: str) -> list[Element]:
    """Every element of the page, in the order of their start tags."""
    parser = _Parser()
    parser.feed(_COMMENT.sub("", html))
    parser.close()
    return parser.elements


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.elements: list[Element] = []
        self._open = [Element("", {})]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        # Of two attributes with one name, a browser takes the first.
        element = Element(tag, {name: value or "" for name, value in reversed(attrs)}, tuple(self._open))
        self.elements.append(element)
        self._open[-1].children.append(element)
        if tag not in _VOID and len(self._open) < MAX_DEPTH:
            self._open.append(element)

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        """In HTML, <div/> opens an element just as <div> does."""
        self.handle_starttag(tag, attrs)

    def handle_data(self, data: str) -> None:
        self._open[-1].children.append(data)

    def handle_endtag(self, tag: str) -> None:
        for depth in range(len(self._open) - 1, 0, -1):
            if self._open[depth].tag == tag:
                del self._open[depth:]
                return
