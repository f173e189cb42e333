"""One walker for the XML formats. A format is a function that says what each of its elements is."""

import re
from collections.abc import Callable
from xml.parsers import expat

from generator.errors import InputError
from generator.ingest.readers import safe_xml
from generator.ingest.readers.xml_words import CUT, XmlWords
from generator.ingest.running_text.flow import Flow
from generator.ingest.running_text.markers import BLOCK, INLINE, NOTE_PARTS, Style
from generator.model.collector import where

MAX_DEPTH = 200

Dialect = Callable[[Flow, str, dict[str, str], list[str]], Style]
"""Given an element, its attributes and its ancestors, moves the flow and returns its style. Beyond the roles of USFM
there are `quotation`, `verse` or `book` for an element whose end is also theirs, and `number` for a verse's number."""

_IN_THE_FLOW = {"block", "note", "dropped", "verse", "book", "inline", "capitals", "quotation", "number"}
_LINKS = ("loc", "tgt", "osisref", "link-href", "fscope")
_NUMBER = re.compile(r"\s*\d+[a-z]?(?:[-–,]\d+[a-z]?)*\s*")
# The Open Scriptures Hebrew Bible parts a word's morphemes with slashes.
_MORPHEME_SLASH = re.compile("(?<=[\u0591-\u05f4])/|/(?=[\u0591-\u05f4])")


class Walker:
    def __init__(self, flow: Flow, dialect: Dialect) -> None:
        self._flow, self._dialect = flow, dialect
        self._tags: list[str] = []
        self._styles: list[Style] = []
        self._quotation_marks: list[str] = []
        self._note_depth = 0
        """How many elements deep the open note is, or 0."""
        self._words = XmlWords(flow)
        self._parser = expat.ParserCreate()
        self._count_lines = False

    def walk(self, text: str, *, count_lines: bool = True) -> None:
        parser, self._count_lines = self._parser, count_lines
        parser.StartElementHandler, parser.EndElementHandler = self.start, self.end
        parser.CharacterDataHandler = self.text
        safe_xml.parse(parser, text, self._flow.file)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        flow, tag = self._flow, tag.rpartition(":")[2].lower()
        if self._count_lines:
            flow.line = self._parser.CurrentLineNumber
        if len(self._tags) == MAX_DEPTH:
            raise InputError(f"{where(flow.place)}: elements are nested over {MAX_DEPTH} deep.")
        attributes = {key.lower(): value for key, value in attributes.items()}
        style = self._start_in_note(tag, attributes) if flow.note else self._start_in_text(tag, attributes)
        if tag in ("ref", "reference", "xref", "char") and attributes.get("type") != "annotateRef":
            for key in filter(attributes.__contains__, _LINKS):
                flow.link(attributes[key])
        self._tags.append(tag)
        self._words.start(tag, attributes, len(self._tags))
        self._styles.append(style)

    def _start_in_note(self, tag: str, attributes: dict[str, str]) -> Style:
        part = NOTE_PARTS.get(attributes.get("style", tag)) or {"catchword": "anchor"}.get(tag)
        part = "origin" if attributes.get("type") == "annotateRef" else part
        if tag in ("p", "para", "l", "lb", "br", "item", "rdg"):
            self._flow.text(" ")
        if not (part and self._flow.note):
            return INLINE
        self._flow.note.part = part
        return Style("note part")

    def _start_in_text(self, tag: str, attributes: dict[str, str]) -> Style:
        flow, style = self._flow, self._dialect(self._flow, tag, attributes, self._tags)
        if style.role not in _IN_THE_FLOW and any(each.role not in _IN_THE_FLOW for each in self._styles):
            style = {"skip": Style("dropped"), "annotation": Style("note", style.mark)}.get(style.role, BLOCK)
        if style.role == "quotation":
            self._quotation_marks.append("" if attributes.keys() & {"sid", "eid"} else attributes.get("marker", ""))
        if style.role == "block":
            flow.open_block(style)
        elif style.role in ("note", "dropped"):
            flow.open_note(style)
            self._note_depth = len(self._tags) + 1
        elif style.role not in _IN_THE_FLOW:
            flow.open_aside(style)
        elif style.mark:
            flow.open_span(f"<{len(self._tags)}>", style.mark)
        return style

    def end(self, tag: str) -> None:
        flow, style = self._flow, self._styles.pop()
        self._words.end(len(self._tags))
        if flow.note:
            if len(self._tags) == self._note_depth:
                flow.close_note()
            elif style.role == "note part":
                flow.note.part = "text"
            self._tags.pop()
            return
        self._tags.pop()
        if style.role == "quotation":
            flow.text(self._quotation_marks.pop())
            flow.after_markup()
        elif style.role == "block":
            flow.text(" ")
        elif style.role == "verse":
            flow.close_verse()
        elif style.role == "book":
            flow.close()
        elif style.role not in _IN_THE_FLOW:
            flow.close_aside()
        flow.close_span(f"<{len(self._tags)}>")
        if style.then:
            flow.open_block(Style("block", style.then))

    def text(self, text: str) -> None:
        if "/" in text and ("w" in self._tags or "catchword" in self._tags):
            text = _MORPHEME_SLASH.sub(CUT, text)
        roles = [style.role for style in self._styles]
        if not (roles[-1:] == ["number"] and _NUMBER.fullmatch(text)):
            text = text.upper() if "capitals" in roles and not self._flow.note else text
            self._words.text(text)
            self._flow.text(text.replace(CUT, ""))
