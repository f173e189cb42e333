"""A file's prose as one string, with no markup, code or front matter."""

import html
from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import pairwise

import regex
from markdown_it import MarkdownIt
from markdown_it.token import Token

HEADING = "# "
"""Kept before a heading, so that one is never taken for the reference of the quotation above it."""

IGNORE = "<!-- harness-ignore -->"
"""It exempts the quotations that start on its line or, if it stands alone, on the next line that is not blank."""

_FRONT_MATTER = regex.compile(r"(?sm)\A(---|\+\+\+) *\n(?=[\w-]+ *[:=]|#).*?\n(?:\1|\.\.\.) *$")
_HTML_WITHOUT_PROSE = regex.compile(r"\s*<(?:!--|pre|script|style)", regex.IGNORECASE)
_TAG = regex.compile(r"<[^<>\n]*>")
_STRIKES_OUT = regex.compile(r"</?(?:s|del|strike)\b[^<>\n]*>", regex.IGNORECASE)
_LABEL = r"\[\^(?<label>[^\]\s]{1,40})\]"
_NOT_WORDS = regex.compile(rf"{_LABEL}|\[![A-Z]+\]|\{{[:.#][^{{}}\n]{{1,200}}\}}")
"""A footnote's call, GitHub's [!NOTE], and the {.class} of Pandoc and Kramdown."""
_REFERENCES = r"[1-4]?[\p{L}. ]{2,30}\d+[:.]\d(?:[-–\d:.,;() ]|\p{Lu}\p{L}*+|ff?\b){0,60}?"
_REMARK = r"(?<remark>[.,;] (?:\p{Lu}\p{Ll}* )?\p{Ll})"
_CITING_FOOTNOTE = regex.compile(rf"(?m)^{_LABEL}: *(?<citation>{_REFERENCES})(?:\.? *$|{_REMARK})")
_CALL_AFTER_QUOTATION = regex.compile(
    rf"(?<=[\"”“’'»«」』][*_.,]{{0,4}}){_LABEL}(?! *[(\[][^)\]]{{0,60}}\d)|{_LABEL}(?=[ >]*(?:\n[ >]*\n|\n?\Z))"
)


@dataclass
class Prose:
    text: str = ""
    """A blank line follows each paragraph."""
    paragraphs: list[range] = field(default_factory=list)
    first_lines: list[int] = field(default_factory=list)
    """The line of the file on which each paragraph starts."""
    block_quotes: list[list[range]] = field(default_factory=list)
    """The paragraphs of each."""
    table_rows: list[range] = field(default_factory=list)
    ignored_lines: set[int] = field(default_factory=set)

    def table_row_at(self, offset: int) -> range | None:
        started = bisect_right(self.table_rows, offset, key=lambda row: row.start)
        return row if started and offset in (row := self.table_rows[started - 1]) else None

    def paragraph_at(self, offset: int) -> int:
        return bisect_right(self.paragraphs, offset, key=lambda paragraph: paragraph.start) - 1

    def line(self, offset: int) -> int:
        index = self.paragraph_at(offset)
        return self.first_lines[index] + self.text.count("\n", self.paragraphs[index].start, offset)


def read(document: str, *, indented_code: bool) -> Prose:
    """Plain text reads well as Markdown, except that it indents quotations where Markdown indents code."""
    parser = MarkdownIt("commonmark").enable("table").disable([] if indented_code else ["code"])
    document = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), document)
    prose, pieces, previous = Prose(ignored_lines=_ignored_lines(document)), [], ""
    end = depth = row_start = 0
    for token in parser.parse(_with_footnotes_in_place(document)):
        if token.type == "tr_open":
            row_start = end
        elif token.type == "tr_close":
            prose.table_rows.append(range(row_start, end))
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


def _ignored_lines(document: str) -> set[int]:
    lines = [(n, line.lstrip("> \t").rstrip()) for n, line in enumerate(document.split("\n"), 1) if line.strip("> \t")]
    following = {n for (_, line), (n, _) in pairwise(lines) if line == IGNORE}
    return following | {n for n, line in lines if IGNORE in line}


def _with_footnotes_in_place(document: str) -> str:
    """The reference that opens a footnote moves, in brackets, to the quotation that calls it."""
    citations = {found["label"]: f" ({found['citation']})" for found in _CITING_FOOTNOTE.finditer(document)}
    moved = {call["label"] for call in _CALL_AFTER_QUOTATION.finditer(document)}

    def what_stays(footnote: regex.Match[str]) -> str:
        return "" if footnote["label"] in moved and not footnote["remark"] else str(footnote[0])

    document = _CITING_FOOTNOTE.sub(what_stays, document)
    return str(_CALL_AFTER_QUOTATION.sub(lambda call: citations.get(call["label"], call[0]), document))


def _words(token: Token) -> str:
    if token.type == "inline":
        return str(_NOT_WORDS.sub("", "".join(map(_words, token.children or ()))))
    if token.type == "html_block" and not _HTML_WITHOUT_PROSE.match(token.content):
        return html.unescape(_TAG.sub(" ", _STRIKES_OUT.sub("~~", token.content)))
    if token.type in ("softbreak", "hardbreak"):
        return "\n"
    if token.type == "html_inline" and _STRIKES_OUT.match(token.content):
        return "~~"
    if token.type == "html_inline" and token.content.startswith(("<br", "<sup", "</sup")):
        return " "
    return token.content if token.type == "text" else ""
