"""An edition as USFM 3.1: a zip with a file for each book and page, and a metadata.json."""

import re
from collections.abc import Iterable, Iterator, Sequence

import orjson
from markdown_it.token import Token

from generator.features.content import markdown
from generator.features.downloads import archive, layout
from generator.features.downloads.layout import Aside, Item, Number, Words
from generator.ingest.running_text.citations import Citations
from generator.model import edition_pages
from generator.model.canon import BY_ID, Book
from generator.model.edition import FACTS, Edition
from generator.model.markup import BREAKS, HEADING, INNER_HEADING, Mark

_SPANS = {"jesus": "wj", "supplied": "add", "divine": "nd", "selah": "qs", "quoted": "qt", "emphasis": "em"}
_SPECIAL = re.compile(r"[\\|~]|(?<=/)/|/(?=/)")
_ADDRESS = re.compile(r'((?:https?|ftp)://[^\s\\|"~]+)')
_PAGE_STYLES = {"strong": "bd", "em": "it"}


def write(edition: Edition) -> bytes:
    codes = {name: code for code, name in edition_pages.BY_USFM.items()}
    pages = {name: (codes[name], _page(edition, codes[name], name)) for name in edition.pages}
    front = [pages.pop(name) for name in edition_pages.IN_FRONT if name in pages]
    citations = Citations(edition, ())
    books = [(book.usfm, _Book(edition, citations).write(book)) for book in edition.reading_order]
    files = {f"{n:03}-{code}.usfm": text for n, (code, text) in enumerate([*front, *books, *pages.values()], 1)}
    facts = {key: getattr(edition.metadata, key) for key in FACTS} | {"merkleRoot": edition.root}
    return archive.write(files | {"metadata.json": orjson.dumps(facts, option=orjson.OPT_INDENT_2).decode()})


def _escaped(text: str) -> str:
    """A web address is read as it stands."""
    return "".join(part if n % 2 else _SPECIAL.sub(r"\\\g<0>", part) for n, part in enumerate(_ADDRESS.split(text)))


def _head(edition: Edition, code: str, name: str, aliases: Sequence[str] = ()) -> str:
    metadata = edition.metadata
    lines = [("id", f"{code} {metadata.name}"), ("usfm", "3.1"), ("ide", "UTF-8")]
    lines += [("rem", metadata.license)] if metadata.license != "unspecified" else []
    shortest, longest = min((name, *aliases), key=len), max((name, *aliases), key=len)
    lines += [("h", name), ("toc1", longest), ("toc2", name), ("toc3", shortest), ("mt1", name)]
    return "\n".join(f"\\{marker} {_escaped(text)}" for marker, text in lines)


class _Book:
    def __init__(self, edition: Edition, citations: Citations) -> None:
        self._edition, self._citations = edition, citations
        self._parts: list[str] = []
        self._open_spans: list[str] = []
        self._in_paragraph = False
        self._place = ""

    def write(self, book: Book) -> str:
        metadata = self._edition.metadata
        self._parts.append(_head(self._edition, book.usfm, metadata.book_name(book), metadata.aliases.get(book.id, ())))
        for chapter in self._edition.books[book]:
            items, is_first = list(layout.of_chapter(self._edition, chapter)), len(self._parts) == 1
            while is_first and isinstance(items[0], Aside) and items[0].mark.kind == "argument":
                self._paragraph("ip", items[0].inline)
                del items[0]
            self._paragraph(f"c {chapter.n}", ())
            for item in items:
                self._add(item, chapter.n)
        self._set_spans(())
        return re.sub(" +\n", "\n", "".join([*self._parts, "\n"]))

    def _add(self, item: Item, chapter: int) -> None:
        if isinstance(item, Aside):
            self._place = f"{chapter}:{item.mark.verse}"
            self._paragraph(_aside_marker(item.mark), item.inline, item.mark)
            return
        if isinstance(item, Mark) and item.kind in BREAKS:
            self._paragraph(_break_marker(item), ())
            self._in_paragraph = item.kind != "stanza"
            return
        if not self._in_paragraph:
            # USFM needs a paragraph here, and this one says that the edition marks none.
            self._paragraph("nb", ())
            self._in_paragraph = True
        if isinstance(item, Number):
            self._set_spans(())
            self._place = f"{chapter}:{item.label}"
            self._parts.append(f"\n\\v {item.label} ")
        else:
            self._inline(item)

    def _paragraph(self, marker: str, inline: Iterable[Words | Mark], own: Mark | None = None) -> None:
        self._set_spans(())
        self._parts.append(f"\n\\{marker} ")
        for each in inline:
            if own and own.kind == "parallel" and isinstance(each, Words):
                self._parts.append(self._linked(own))
            else:
                self._inline(each)
        self._set_spans(())
        self._in_paragraph = False

    def _inline(self, item: Words | Mark) -> None:
        if isinstance(item, Words):
            # A reader puts the divine name in capitals, which must not change the text.
            self._set_spans([kind for kind in item.spans if kind != "divine" or item.text == item.text.upper()])
            self._parts.append(_escaped(item.text))
            return
        self._set_spans(())
        sign = "x" if item.kind == "crossref" else "f"
        origin = f"\\{'xo' if sign == 'x' else 'fr'} {self._place} " if self._place else ""
        anchor = f"\\{sign}q {_escaped(item.anchor)} " if item.anchor else ""
        self._parts.append(f"\\{sign} + {origin}{anchor}\\{sign}t {self._linked(item)}\\{sign}*")

    def _linked(self, note: Mark) -> str:
        """Its targets are stated only where its words would not give them."""
        if note.targets in ("", self._citations.with_targets(note._replace(targets="")).targets):
            return _escaped(note.text)
        places = (target.partition(".") for target in note.targets.split())
        listed = [
            f"{BY_ID[book].usfm} {re.sub(r'[^0-9:-]', '', at.replace('.', ':'))}"
            for book, _, at in places
            if book in BY_ID
        ]
        return f"\\ref {_escaped(note.text)}|{'; '.join(listed)}\\ref*"

    def _set_spans(self, kinds: Iterable[str]) -> None:
        wanted, open_spans = [_SPANS[kind] for kind in kinds], self._open_spans
        while open_spans != wanted[: len(open_spans)]:
            marker = open_spans.pop()
            self._parts.append(f"\\{'+' * bool(open_spans)}{marker}*")
        for marker in wanted[len(open_spans) :]:
            self._parts.append(f"\\{'+' * bool(open_spans)}{marker} ")
            open_spans.append(marker)


def _aside_marker(mark: Mark) -> str:
    if mark.kind not in (HEADING, INNER_HEADING):
        return {"title": "d", "argument": "iex", "parallel": "r"}[mark.kind]
    sort, level = mark.text if mark.kind == HEADING else mark.anchor, mark.level or 1
    return {"major": f"ms{level}", "acrostic": "qa", "speaker": "sp"}.get(sort, f"s{level}")


def _break_marker(mark: Mark) -> str:
    paragraph = f"pi{mark.level}" if mark.level else "p"
    return {"paragraph": paragraph, "stanza": "b", "line": f"q{mark.level or 1}", "item": f"li{mark.level or 1}"}[
        mark.kind
    ]


def _page(edition: Edition, code: str, name: str) -> str:
    document = markdown.parse(f"pages/{name}.md", edition.pages[name])
    lines, depth = [_head(edition, code, document.title)], 0
    for before, token in zip([None, *document.tokens], document.tokens, strict=False):
        depth += {"list_item_open": 1, "list_item_close": -1}.get(token.type, 0)
        level = {"h2": 1, "h3": 2, "h4": 2, "h5": 2, "h6": 2}.get(before.tag) if before else None
        if text := "".join(_page_words(token)):
            lines.append(f"\\{f'is{level}' if level and token.children else 'ili' if depth else 'ip'} {text}")
    return "\n".join([*lines, ""])


def _page_words(block: Token) -> Iterator[str]:
    depth = 0
    for token in block.children or [block]:
        if marker := _PAGE_STYLES.get(token.tag):
            outer = min(depth, depth := depth + token.nesting)
            yield f"\\{'+' * bool(outer)}{marker}{' ' if token.nesting > 0 else '*'}"
        else:
            yield " " if token.type.endswith("break") else _escaped(token.content.replace("\n", " "))
