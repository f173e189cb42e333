"""A page's Markdown as tokens, and those as HTML. HTML that is written in a page stays text."""

import posixpath
import re
from collections.abc import Callable, Container, Iterator, Sequence
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token

from generator.errors import InputError
from generator.features.content import front_matter
from generator.protocol import addresses
from generator.store.own_files import STATIC

_PARSER = MarkdownIt("commonmark", {"html": False, "xhtmlOut": True}).enable(["table", "strikethrough"])

Linker = Callable[[Sequence[str]], list[list[tuple[str, str | None]]]]
"""Cuts each text into pieces, and gives the address of each piece that is a reference."""


class Document(NamedTuple):
    title: str
    description: str
    tokens: list[Token]
    """Without the title."""

    @property
    def html(self) -> str:
        return str(_PARSER.renderer.render(self.tokens, _PARSER.options, {}))


def parse(place: str, text: str) -> Document:
    """A heading that opens the page is its title, unless the front matter has another."""
    page = front_matter.split(place, text)
    tokens, title = _PARSER.parse(page.markdown), page.title
    if tokens and tokens[0].tag == "h1" and title in ("", heading := plain_text(tokens[1])):
        tokens, title = tokens[3:], heading
    if not title:
        raise InputError(f"{place}:1: this page has no title. Start it with three lines: ---, title: About us, ---")
    has_h1 = any(token.tag == "h1" for token in tokens)
    for token in tokens:
        if has_h1 and re.fullmatch("h[1-5]", token.tag):
            token.tag = f"h{int(token.tag[1]) + 1}"
        token.attrs.pop("style", None)  # The content security policy would refuse it.
    return Document(title, page.description, tokens)


def plain_text(inline: Token) -> str:
    return "".join(" " if child.type.endswith("break") else child.content for child in inline.children or ()).strip()


def without_images(document: Document) -> Document:
    """For an edition's own page, which travels with no other file. Each image gives way to its description."""
    for token in (token for block in document.tokens for token in block.children or () if token.type == "image"):
        token.type, token.tag = "text", ""
    return document


def add_anchors(document: Document) -> None:
    taken = {"main"}
    for opening, inline in zip(document.tokens, document.tokens[1:], strict=False):
        name = "-".join(re.findall(r"\w+", plain_text(inline).lower())) if opening.type == "heading_open" else ""
        if name and name not in taken:
            taken.add(name)
            opening.attrSet("id", name)


def resolve_links(document: Document, place: str, folder: str, site_path: str, static: Container[str]) -> None:
    """A page is served with a closing slash and without, and perhaps under a base path, so no link stays relative."""
    for block in document.tokens:
        for token in (token for token in block.children or () if token.type in ("link_open", "image")):
            key = "src" if token.type == "image" else "href"
            is_ours = not re.match(r"[A-Za-z][A-Za-z0-9+.-]*:|//|#|$", target := str(token.attrs[key]))
            path = _within_site(target, folder) if is_ours else ""
            if token.type == "image" and unquote(urlsplit(path).path) not in static:
                raise InputError(
                    f"{place}:{(block.map or [0])[0] + 1}: the image {unquote(target)[:80]!r} is not in {STATIC}/. "
                    "A page shows only the site's own. Put it there, and give its name, as in ![A church](/photo.jpg)."
                )
            token.attrSet(key, site_path + path if is_ours else target)


def _within_site(target: str, folder: str) -> str:
    """A link may name a file as an editor shows it: other.md, or ../static/leaflet.pdf."""
    written = urlsplit(target).path
    path = re.sub(rf"^(?:\.\./)*/?{STATIC}/", "/", written)
    path = posixpath.normpath(posixpath.join("/", folder, path)).lstrip("/")
    if path.lower().endswith((".md", ".markdown")) and f"{STATIC}/" not in written:
        path = addresses.own_page(path.replace("%20", " "))
    return path + ("/" if path and written.endswith("/") else "") + target[len(written) :]


def link_references(document: Document, linker: Linker) -> None:
    inlines = [block for block in document.tokens if block.children]
    unlinked = [token for block in inlines for token in _unlinked_texts(block)]
    pieces = dict(zip(map(id, unlinked), linker([token.content for token in unlinked]), strict=True))
    for block in inlines:
        block.children = [
            new
            for token in block.children or ()
            for new in (_with_links(pieces[id(token)]) if id(token) in pieces else [token])
        ]


def _unlinked_texts(block: Token) -> Iterator[Token]:
    """A reference may be broken at the end of a line, so a run of lines first becomes one text."""
    joined: list[Token] = []
    for token in block.children or ():
        if token.type == "softbreak":
            token = Token("text", "", 0, content=" ")
        if token.type == "text" and joined and joined[-1].type == "text":
            joined[-1].content += token.content
        else:
            joined.append(token)
    block.children, depth = joined, 0
    for token in joined:
        depth += {"link_open": 1, "link_close": -1}.get(token.type, 0)
        if token.type == "text" and not depth:
            yield token


def _with_links(pieces: list[tuple[str, str | None]]) -> Iterator[Token]:
    for words, address in pieces:
        text = Token("text", "", 0, content=words)
        opening = Token("link_open", "a", 1, attrs={"href": address or ""})
        yield from (opening, text, Token("link_close", "a", -1)) if address else (text,)
