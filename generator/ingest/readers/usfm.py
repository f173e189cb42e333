"""USFM."""

import re

from generator.errors import InputError
from generator.ingest.intake import DIRECTION_MARKS, Intake
from generator.ingest.readers import usfm_escapes, usfm_words
from generator.ingest.running_text import alignments, markers
from generator.ingest.running_text.flow import Flow
from generator.model import edition_pages
from generator.model.canon import BY_USFM
from generator.model.collector import where

_MARKER = re.compile(
    rf"\\(?:(?P<kind>[cv])[\s{DIRECTION_MARKS}]*(?P<number>\d+(?:[a-z](?![^\W\d]))?"
    rf"(?:[{DIRECTION_MARKS}]?[-–,][{DIRECTION_MARKS}]?\d+[a-z]?(?:,\d+)*)?)(?:[{DIRECTION_MARKS}]++(?!\S))?"
    r"|id\s+(?P<book>\w+)"
    r"|(?P<name>\+?(?:z[a-z\d_-]*|m?s\de\b|[a-z]+\d*(?:-[se\d])?))(?:(?P<closing>\*)|[ \t\n]?)"
    r"|\*)"
    r'|\|(?P<attributes>(?>(?:\s*+[\w-]++\s*+=\s*+"[^"\\]*+")+)\s*+(?=\\\+?[\w-]*+\*)'
    r"|[^\\|\n]*+(?=\\\+?(?:w|rb|jmp|ref|xt)?\*)|[^\\|\n]++(?=\\\+?(?:tl|k|wl|ta)\*))",
    re.IGNORECASE,
)
_CUSTOM_CLOSING = re.compile(r"\\\+?(z[a-z\d_-]*+)\*", re.IGNORECASE)
_MILESTONE_END = re.compile(r"\s*+(?:\|[^\\]*+)?\\\*")
_UNCLOSED_MILESTONE = re.compile(r'(\\(?:zaln|k)-s\s*+\|(?>(?:\s*+[\w-]++\s*+=\s*+"[^"\\]*+")+))\s*+(?!\\\*)')
"""The first files of unfoldingWord end a milestone at the line's end."""
_WORD_END = re.compile(r"\\\+?w\*", re.IGNORECASE)
_CALLER = re.compile(r"\s*(?:[+?*-]|\S{1,3}(?=\s*$))")
_LINK = re.compile(r'^[^="]+$|(?<=href=")[^"]+|(?<=loc=")[^"]+')
_NEXT_LINE = re.compile(r"\n[^\S\n]*+\S")
_RUN = re.compile(r"\d{1,9}(?:,\d{1,9}){2,}")


def open_book(code: str, flow: Flow) -> None:
    if name := edition_pages.BY_USFM.get(code := code.upper()):
        flow.open_page(name)
    else:
        flow.open_book(flow.intake.keep(BY_USFM.get(code), code))


def bridge(number: str) -> str:
    """`1,2,3` is the bridge 1-3. Any other number is left as it is."""
    numbers = [int(n) for n in number.split(",")] if _RUN.fullmatch(number) else []
    is_run = numbers and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    return f"{numbers[0]}-{numbers[-1]}" if is_run else number


def read(name: str, text: str, found: Intake) -> None:
    text = _UNCLOSED_MILESTONE.sub(r"\1\\*", usfm_escapes.hide(text))
    _Reader(Flow(found, name), usfm_words.Untagged(name, text)).read()


class _Reader:
    def __init__(self, flow: Flow, untagged: usfm_words.Untagged) -> None:
        self._flow, self._untagged, self._text = flow, untagged, untagged.text
        self._custom_spans = {name.lower() for name in _CUSTOM_CLOSING.findall(self._text)}
        self._capitals = self._at_caller = False
        self._note = ""
        """The marker that opened the note that is being read."""
        self._opened = ""
        """The last opening marker, whose attributes may follow."""
        self._word: list[str] | None = None
        """The text so far of a tagged word that has other markers inside it."""

    def read(self) -> None:
        flow, text, end, counted = self._flow, self._text, 0, 0
        flow.line = 1
        for marker in _MARKER.finditer(text + "\\*"):
            between, end = text[end : marker.start()].replace("//", " "), marker.end()
            if self._at_caller and (caller := _CALLER.match(between)):
                between = between[caller.end() :]
            self._at_caller = False
            between = between.upper() if self._capitals and not self._note else between
            if (
                flow.in_chapter
                and flow.aside_role in ("skip", "heading")
                and not self._note
                and _NEXT_LINE.search(between)
            ):
                flow.intake.doubt("with a heading or remark that runs on into a line of text", where(flow.place))
            flow.text(usfm_escapes.show(between))
            flow.add_words(self._untagged.take(marker.start(), flow.book, capitals=self._capitals))
            word = (marker["name"] or "").lower().lstrip("+")
            if not self._note and (word == "w" or self._word is not None):
                self._in_word(between, marker, word)
            if marker["attributes"] is not None:
                self._attributes(marker["attributes"])
            elif self._note:
                self._in_note(marker, word)
            else:
                flow.line, counted = flow.line + text.count("\n", counted, marker.start()), marker.start()
                self._in_text(marker, word)
            if word and not marker["closing"]:
                self._opened = word
        flow.close()

    def _in_word(self, between: str, marker: re.Match[str], name: str) -> None:
        if name == "w" and not marker["closing"]:
            self._word = []
        elif self._word is None or marker["kind"]:
            self._word = None
        else:
            self._word.append(between)
            is_last = marker["attributes"] is not None and _WORD_END.match(self._text, marker.end())
            if (is_last or name == "w") and (book := self._flow.book):
                self._flow.add_words([usfm_words.word("".join(self._word), marker["attributes"] or "", book.testament)])
                self._word = None

    def _attributes(self, attributes: str) -> None:
        if self._opened in ("ref", "xt", "jmp") and (link := _LINK.search(attributes)):
            self._flow.link(link[0])
        elif re.fullmatch(r"qt\d?-s", self._opened) and re.search(r'(^|who=")Jesus("|\s*$)', attributes):
            self._flow.open_span(self._opened.replace("-s", "-e"), "jesus")
        elif self._flow.book and self._opened == alignments.START:
            self._flow.alignments.start(usfm_words.named(attributes), self._flow.book.testament)
        elif self._flow.book and self._opened in markers.UNREAD_ATTRIBUTES:
            self._flow.intake.markup.drop(markers.UNREAD_ATTRIBUTES[self._opened])

    def _in_note(self, marker: re.Match[str], word: str) -> None:
        flow, note = self._flow, self._note
        if marker["kind"] or marker["book"] or marker.end() > len(self._text):
            raise InputError(f"{where(flow.place)}: this \\{note} is never closed. Add \\{note}*.")
        if (word == note and marker["closing"]) or (note, word) == ("esb", "esbe"):
            self._note = ""
            flow.close_note()
        elif flow.book and note != "esb" and (word == note or (markers.style(word) or markers.INLINE).role == "block"):
            flow.intake.doubt("with a note that may lack its end, and hold scripture", where(flow.place))
        elif flow.note and word.startswith(("f", "x", "cat")) and not marker["name"].startswith("+"):
            flow.note.part = "text" if marker["closing"] else markers.NOTE_PARTS.get(word, "text")

    def _in_text(self, marker: re.Match[str], word: str) -> None:
        flow, style = self._flow, markers.style(word) if word else markers.INLINE
        style = markers.UNKNOWN if word in self._custom_spans else style
        if marker["book"]:
            open_book(marker["book"], flow)
            flow.open_aside(markers.SKIP)
        elif marker["kind"]:
            self._capitals = False
            flow.close_span("nd")
            flow.close_aside()
            (flow.open_chapter if marker["kind"].lower() == "c" else flow.open_verse)(bridge(marker["number"]))
        elif word in ("c", "v"):
            raise InputError(f"{where(flow.place)}: this \\{word} has no number.")
        elif word == alignments.END:
            flow.alignments.end()
        elif style is None:
            flow.text(marker[0])  # The report points it out as leftover markup.
        elif self._is_custom_paragraph(marker, word):
            if flow.book and flow.in_chapter and self._text[marker.end() : marker.end() + 1] not in "\\\n":
                flow.intake.doubt("with a custom paragraph, which is kept as a note", f"{where(flow.place)} (\\{word})")
            flow.open_aside(markers.Style("annotation", "note") if flow.in_chapter else markers.SKIP)
        elif style.role in ("inline", "capitals"):
            if style.role == "capitals":
                self._capitals = not marker["closing"]
            if style.mark and not marker["closing"]:
                flow.open_span(word, style.mark)
            else:
                flow.close_span(word)
        elif marker["closing"]:
            pass
        elif style.role in ("note", "dropped"):
            self._note, self._at_caller = word, word not in ("rq", "esb")
            flow.open_note(style)
        else:
            self._open_paragraph(style)

    def _open_paragraph(self, style: markers.Style) -> None:
        flow = self._flow
        # A character style ends with its paragraph, and a milestone does not.
        for key in [key for key in flow.styling.spans if not key.endswith("-e")]:
            flow.close_span(key)
        flow.close_aside()
        (flow.open_block if style.role == "block" else flow.open_aside)(style)

    def _is_custom_paragraph(self, marker: re.Match[str], word: str) -> bool:
        """It starts a line, and is neither closed anywhere nor a milestone."""
        return (
            word.startswith("z")
            and self._text[marker.start() - 1] == "\n"
            and word not in self._custom_spans
            and not word.endswith(("-s", "-e"))
            and not _MILESTONE_END.match(self._text, marker.end())
        )
