"""Reads a page into a tree of elements."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from html.parser import HTMLParser
from typing import NamedTuple

_VOID = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}
# A browser lets a comment that is never closed run to the end of the page. Not every HTMLParser does.
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
MAX_DEPTH = 200
_MAX_KNOWN_LINES = 5000


class StartTag(NamedTuple):
    tag: str
    attributes: Mapping[str, str]


class _EndTag(NamedTuple):
    tag: str


@dataclass(eq=False, slots=True)
class Element:
    tag: str
    attributes: Mapping[str, str]
    ancestors: tuple[StartTag, ...]
    """Only their tags, so that a page's tree has no cycles and is freed at once."""
    children: list["Element | str"]

    def text(self, skipping: tuple[str, ...] = ()) -> str:
        return "".join(self._pieces(skipping))

    def _pieces(self, skipping: tuple[str, ...]) -> Iterator[str]:
        for child in self.children:
            if isinstance(child, str):
                yield child
            elif child.tag not in skipping:
                yield from child._pieces(skipping)


_Token = StartTag | _EndTag | str
_known_lines: dict[str, list[_Token]] = {}


def elements(html: str) -> list[Element]:
    """Every element of the page, in the order of their start tags."""
    found, open_now = [], [Element("", {}, (), [])]
    open_tags: tuple[StartTag, ...] = ()
    for token in _tokens(_COMMENT.sub("", html)):
        if isinstance(token, str):
            open_now[-1].children.append(token)
        elif isinstance(token, StartTag):
            found.append(element := Element(token.tag, token.attributes, open_tags, []))
            open_now[-1].children.append(element)
            if token.tag not in _VOID and len(open_now) < MAX_DEPTH:
                open_now.append(element)
                open_tags += (token,)
        else:
            for depth in range(len(open_now) - 1, 0, -1):
                if open_now[depth].tag == token.tag:
                    del open_now[depth:]
                    open_tags = open_tags[: depth - 1]
                    break
    return found


def _tokens(html: str) -> list[_Token]:
    """A site's pages have most lines alike, so a line that leaves nothing unfinished is parsed only once."""
    if len(_known_lines) > _MAX_KNOWN_LINES:
        _known_lines.clear()
    parser, lines = _Parser(), html.split("\n")
    for n, line in enumerate(lines[:-1]):
        if line not in _known_lines:
            start = len(parser.tokens)
            parser.feed(line + "\n")
            if parser.is_within_something:
                return parser.finish("\n".join(lines[n + 1 :]))
            _known_lines[line] = parser.tokens[start:]
        else:
            parser.tokens += _known_lines[line]
    return parser.finish(lines[-1])


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.tokens: list[_Token] = []

    @property
    def is_within_something(self) -> bool:
        """Such as a tag or a script, which the next line goes on with."""
        return bool(self.rawdata or self.cdata_elem)

    def finish(self, rest: str) -> list[_Token]:
        self.feed(rest)
        self.close()
        return self.tokens

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        # Of two attributes with one name, a browser takes the first.
        self.tokens.append(StartTag(tag, {name: value or "" for name, value in reversed(attrs)}))

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        """In HTML, <div/> opens an element just as <div> does."""
        self.handle_starttag(tag, attrs)

    def handle_data(self, data: str) -> None:
        self.tokens.append(data)

    def handle_endtag(self, tag: str) -> None:
        self.tokens.append(_EndTag(tag))
