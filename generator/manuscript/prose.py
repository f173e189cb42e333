"""A file's prose as one string, with no markup, code or front matter."""

import html
import re
from bisect import bisect_right
from dataclasses import dataclass, field

from markdown_it import MarkdownIt
from markdown_it.token import Token

HEADING = "# "
"""Kept before a heading, so that one is never taken for the reference of the quotation above it."""

_FRONT_MATTER = re.compile(r"\A(---|\+\+\+) *\n(?=[\w-]+ *[:=]|#).*?\n(?:\1|\.\.\.) *$", re.DOTALL | re.MULTILINE)
_HTML_WITHOUT_PROSE = re.compile(r"\s*<(?:!--|pre|script|style)", re.IGNORECASE)
_TAG = re.compile(r"<[^<>\n]*>")
_FOOTNOTE = re.compile(r"\[\^[^\]\s]{1,40}\]")


@dataclass
class Prose:
    text: str = ""
    """A blank line follows each paragraph."""
    paragraphs: list[range] = field(default_factory=list)
    first_lines: list[int] = field(default_factory=list)
    """The line of the file on which each paragraph starts."""
    block_quotes: list[list[range]] = field(default_factory=list)
    """The paragraphs of each."""

    def paragraph_at(self, offset: int) -> int:
        return bisect_right(self.paragraphs, offset, key=lambda paragraph: paragraph.start) - 1

    def line(self, offset: int) -> int:
        index = self.paragraph_at(offset)
        return self.first_lines[index] + self.text.count("\n", self.paragraphs[index].start, offset)


def read(document: str, *, indented_code: bool) -> Prose:
    """Plain text reads well as Markdown, except that it indents quotations where Markdown indents code."""
    parser = MarkdownIt("commonmark").enable("table").disable([] if indented_code else ["code"])
    document = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), document)
    prose, pieces, end, depth, previous = Prose(), [], 0, 0, ""
    for token in parser.parse(document):
        is_html_quote = token.type == "html_block" and token.content.lstrip().startswith("<blockquote")
        if not depth and (token.type == "blockquote_open" or is_html_quote):
            prose.block_quotes.append([])
        depth += token.nesting if token.tag == "blockquote" else 0
        if (words := _words(token)).strip() and token.map:
            words = HEADING * (previous == "heading_open") + words.rstrip()
            pieces.append(f"{words}\n\n")
            prose.paragraphs.append(range(end, end + len(words)))
            prose.first_lines.append(token.map[0] + 1)
            if depth or is_html_quote:
                prose.block_quotes[-1].append(prose.paragraphs[-1])
            end += len(pieces[-1])
        previous = token.type
    prose.text = "".join(pieces)
    return prose


def _words(token: Token) -> str:
    if token.type == "inline":
        return _FOOTNOTE.sub("", "".join(map(_words, token.children or ())))
    if token.type == "html_block" and not _HTML_WITHOUT_PROSE.match(token.content):
        return html.unescape(_TAG.sub(" ", token.content))
    if token.type in ("softbreak", "hardbreak"):
        return "\n"
    if token.type == "html_inline" and token.content.startswith(("<br", "<sup", "</sup")):
        return " "
    return token.content if token.type == "text" else ""
