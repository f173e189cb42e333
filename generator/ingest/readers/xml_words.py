"""Follows the XML walker, and gathers tagged words and the readings (qere) that notes give for them."""

import re
from dataclasses import dataclass, field
from itertools import accumulate

from generator.ingest.running_text import word_tags
from generator.ingest.running_text.flow import Flow
from generator.model.collector import fold_spaces
from generator.model.words import TaggedWord

CUT = "\0"
"""Stands between morphemes in the text that is given to `text`. XML cannot hold it."""

_WORD_TAGS = ("w", "gr", "gram")
_WORD_IN_CATCHWORD = re.compile(r"[^\s\u05be]+")


@dataclass
class _OpenElement:
    depth: int
    attributes: dict[str, str]
    in_note: bool
    text: list[str] = field(default_factory=list)


class XmlWords:
    def __init__(self, flow: Flow) -> None:
        self._flow = flow
        self._word: _OpenElement | None = None
        self._catchword: _OpenElement | None = None
        self._qere: _OpenElement | None = None
        self._read_words: list[TaggedWord] = []
        self._replaced = 0
        """How many of the last words a qere would stand for: those marked as ketiv, or those that its note quotes."""

    def start(self, tag: str, attributes: dict[str, str], depth: int) -> None:
        in_note = self._flow.note is not None
        if tag in _WORD_TAGS or (tag == "char" and attributes.get("style") == "w"):
            if self._word and not in_note:
                self._flow.intake.markup.drop("word tags around other words")
            if not (self._word and in_note):
                self._word = _OpenElement(depth, attributes, in_note)
        elif in_note and tag == "catchword":
            self._catchword = _OpenElement(depth, attributes, in_note)
        elif in_note and tag == "rdg" and attributes.get("type") == "x-qere":
            self._qere, self._read_words = _OpenElement(depth, attributes, in_note), []

    def text(self, text: str) -> None:
        if self._word and self._word.in_note == (self._flow.note is not None):
            self._word.text.append(text)
        if element := self._qere or self._catchword:
            element.text.append(text)

    def end(self, depth: int) -> None:
        if self._word and self._word.depth == depth:
            self._end_word(self._word)
            self._word = None
        elif self._catchword and self._catchword.depth == depth:
            quoted = len(_WORD_IN_CATCHWORD.findall("".join(self._catchword.text)))
            self._replaced, self._catchword = max(self._replaced, quoted), None
        elif self._qere and self._qere.depth == depth:
            text = fold_spaces("".join(self._qere.text).replace(CUT, ""))
            self._flow.add_reading(self._replaced, text, self._read_words)
            self._qere, self._replaced = None, 0

    def _end_word(self, element: _OpenElement) -> None:
        if not self._flow.book:
            return
        morphemes = fold_spaces("".join(element.text)).split(CUT)
        word = word_tags.word("".join(morphemes), element.attributes, self._flow.book.testament)
        if len(morphemes) > 1:
            word = word._replace(cuts=tuple(accumulate(map(len, filter(None, morphemes))))[:-1])
        if self._qere:
            self._read_words.append(word)
            return
        self._flow.add_words([word])
        if not element.in_note:
            self._replaced = self._replaced + 1 if element.attributes.get("type") == "x-ketiv" else 0
