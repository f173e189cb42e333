"""Verses with tags in their text, as Bible programs store them. A tag that is not known stays, and is in doubt."""

import html
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

import regex

from generator.ingest.readers.verse_rows import VerseRows
from generator.ingest.running_text import markers, word_tags
from generator.ingest.running_text.flow import Flow
from generator.ingest.running_text.found_words import OUTSIDE_VERSES
from generator.ingest.running_text.markers import Style, table
from generator.model.canon import Book
from generator.model.collector import fold_spaces

HTML = table(
    {
        "inline:emphasis": "i em b strong",
        "inline": "u font span small a",
        "inline:raised": "sup",
        "block:paragraph": "p",
        "block:new line": "br",
    }
)
"""Beyond the roles of USFM, a format's tags may be a `caller`, which holds the name of a note that is stored apart, or
`of word`, which holds the attribute `mark` of the word before it."""

_TAG = re.compile(r"<(?P<closing>/?)(?P<name>[A-Za-z]++)(?P<level>\d?)(?:\s[^<>]*+|/)?>")
_ENTITY = re.compile(r"&#?\w{2,8};")
_LAST_WORD = regex.compile(r"(?r)[\w\p{M}]++(?>(?:['’\u200c\u200d-][\w\p{M}]++)*)")
_CLOSING_SIGNS = ",.;:!?)]”’»،؛؟"
_SET_APART = ("note", "dropped", "caller", "of word")


@dataclass
class Module:
    """What a program's module has beside its verses."""

    styles: Mapping[str, Style]
    """By a tag's name in lower case, with or without its digit."""
    notes: dict[tuple[str, int, str], dict[int, str]] = field(default_factory=dict)
    """By book id, chapter and caller, and then by verse."""
    headings: dict[tuple[str, int, int], list[str]] = field(default_factory=dict)
    """With their tags, by the book id, chapter and verse that they stand before."""
    strongs_letter: str = ""
    """Of numbers that have none, where it is not the testament's."""
    lost_notes: str = "callers of notes that the module lacks"


def plain(tagged: str) -> str:
    """The words of a note or a description."""
    spaced = re.sub(r"(?i)<(?:br|/?p|/?div|/?li)\b[^<>]*+>", " ", tagged)
    return fold_spaces(html.unescape(re.sub(r"<[^<>]*+>", "", spaced)))


def store(verses: VerseRows, module: Module, file: str) -> None:
    """In place of `verses.close`."""
    flow, headings = Flow(verses.found, file), dict(module.headings)
    for book, chapter, rows in verses.chapters():
        if book != flow.book:
            flow.open_book(book)
        flow.open_chapter(str(chapter))
        for span, text, place in rows:
            flow.file, flow.line = place
            flow.open_verse(f"{span.first}-{span.last}")
            verse = _Verse(flow, module, book, chapter, span.first)
            verse.write("".join(headings.pop((book.id, chapter, span.first), ())) + text)
    flow.close()
    verses.found.markup.drop("headings of verses that the module lacks", len(headings))


class _Verse:
    def __init__(self, flow: Flow, module: Module, book: Book, chapter: int, number: int) -> None:
        self._flow, self._module, self._found = flow, module, flow.intake
        self._book, self._chapter, self._number = book, chapter, number
        self._apart: tuple[str, Style] | None = None
        """The open tag whose text is no part of the sentence."""
        self._apart_text: list[str] = []
        self._untagged = ""
        """The text since the last tagged word."""
        self._words: list[tuple[str, dict[str, str]]] = []
        self._space = ""

    def write(self, text: str) -> None:
        end = 0
        for tag in _TAG.finditer(text):
            name = tag["name"].lower()
            if style := self._module.styles.get(name + tag["level"]) or self._module.styles.get(name):
                self._text(text[end : tag.start()], before_a_words_tag=style.role == "of word")
                end = tag.end()
                if tag["closing"]:
                    self._close(name, style)
                else:
                    self._open(name, style, markers.level(tag["level"]))
        self._text(text[end:], before_a_words_tag=False)
        if self._apart or self._flow.aside_role:
            ref = f"{self._book.id}.{self._chapter}.{self._number}"
            self._found.doubt("with a note or heading that lacks its end, and may hold scripture", ref)
        self._flow.close_aside()
        self._flow.add_words([word_tags.word(word, tags, self._book.testament) for word, tags in self._words])

    def _text(self, text: str, *, before_a_words_tag: bool) -> None:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
        if self._apart:
            self._apart_text.append(text)
            return
        # A space before a number only sets that apart from its word, unless another word follows.
        words = text.rstrip() if before_a_words_tag else text
        if words:
            self._flow.text(words if words[0] in _CLOSING_SIGNS else self._space + words)
            self._space = ""
        self._space = self._space or text[len(words) :]
        if not self._flow.aside_role:
            self._untagged += text

    def _open(self, name: str, style: Style, level: int) -> None:
        flow = self._flow
        if self._apart:
            self._apart_text.append(" " if style.role == "block" else "")
        elif style.role in _SET_APART:
            self._apart, self._apart_text = (name, style), []
        elif style.role == "block":
            self._untagged += " "
            flow.open_block(style)
        elif style.role != "inline":
            flow.open_aside(style._replace(level=level))
        elif style.mark:
            flow.open_span(name, style.mark)

    def _close(self, name: str, style: Style) -> None:
        if self._apart:
            if self._apart[0] == name:
                self._apart = None
                self._set_apart(style, "".join(self._apart_text).strip())
        elif style.role == "block":
            self._flow.open_block(Style("block", style.then))
        elif style.role == "inline":
            self._flow.close_span(name)
        elif style.role not in _SET_APART:
            self._flow.close_aside()

    def _set_apart(self, style: Style, text: str) -> None:
        if style.role == "of word":
            self._tag_word(style.mark, text)
            return
        if style.role == "caller":
            by_verse = self._module.notes.get((self._book.id, self._chapter, text), {})
            # A note may be filed under the first verse of a passage.
            text = by_verse.get(self._number) or (next(iter(by_verse.values())) if len(by_verse) == 1 else "")
            style = Style("note", "note") if text else Style("dropped", self._module.lost_notes)
        self._flow.open_note(style)
        self._flow.text(text)
        self._flow.close_note()

    def _tag_word(self, attribute: str, value: str) -> None:
        self._flow.after_markup()
        if self._flow.aside_role:
            self._found.markup.drop(OUTSIDE_VERSES)
            return
        if (word := _LAST_WORD.search(self._untagged[-200:])) or not self._words:
            self._words.append((word[0] if word else "", {}))
        if attribute == "strong":
            value = re.sub(r"(?<!\w)(?=\d)", self._module.strongs_letter, value)
        tags, self._untagged = self._words[-1][1], ""
        tags[attribute] = f"{tags.get(attribute, '')} {value}".strip()
