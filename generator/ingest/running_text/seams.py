"""Watches the places where markup met a verse's words, as the finished text no longer shows them."""

import regex

from generator.ingest.intake import Intake
from generator.ingest.running_text.markers import RAISED, UNKNOWN

_IDEOGRAPH = r"[\p{Han}\p{Hiragana}\p{Katakana}]"
_BROKEN_LINE = regex.compile(
    r"\n(?:(?<=(?:(?<!\S)[\p{Ps}“‘¿¡]++|\p{L}-)[^\S\n]*\n)\s*+\p{L}"
    r"|(?<=[\p{L}\p{M}][^\S\n]*\n)\s*+(?!\.\.|’\p{L})[\p{Terminal_Punctuation}\p{Pe}”’]"
    rf"|(?<={_IDEOGRAPH}[^\S\n]*\n)\s*+{_IDEOGRAPH})"
)
"""A line's end is read as a space, which does not belong in these places. Aligned and indented files have many."""
_TAIL = 80


class Seams:
    def __init__(self, found: Intake) -> None:
        self._found = found
        self._tail = ""
        """The last characters that were read, as the file has them."""
        self._doubted: set[tuple[str, str]] = set()
        self._quotation: bool | None = None

    def new_block(self) -> None:
        self._tail = ""

    def open_unmarked_quotation(self, *, may_run_on: bool) -> None:
        """The next words are a quotation, and the markup leaves it to the reader to supply the marks."""
        self._quotation = may_run_on

    def keeps(self, ref: str, text: str, spans: set[str], *, after_note: bool) -> bool:
        """Whether these characters, which stand inside these spans, belong to the verse."""
        words, before = text.strip(), self._tail.rstrip()[-1:]
        if words in (",", ";") and after_note:
            if RAISED.mark in spans:
                self._found.markup.drop("commas between notes' callers")
                return False
            if before and before in ".,;:!?":
                self._doubt("with a comma that may only part two notes", ref, before + words)
        elif words and RAISED.mark in spans and not (before.isdigit() and words.isalpha()):  # As in 1st
            self._doubt("with raised text, which may be a note's caller", ref, words)
        if words and UNKNOWN.mark in spans:
            self._doubt("with text in markup that harness does not know, which stays in the verse", ref, words)
        if words and self._quotation is not None:
            self._found.unmarked_quotations[ref], self._quotation = self._quotation, None
        is_closed_up = after_note and text[0] in ",."  # The flow drops the space before these.
        read = (self._tail.rstrip() if is_closed_up else self._tail) + text
        if "\n" in read and (broken := _BROKEN_LINE.search(read)):
            around = read[max(broken.start() - 10, 0) : broken.end() + 10]
            self._doubt("with a line's end that would put a space where none belongs", ref, around)
        self._tail = read[-_TAIL:]
        return True

    def _doubt(self, meaning: str, ref: str, words: str) -> None:
        if (meaning, ref) not in self._doubted:
            self._doubted.add((meaning, ref))
            self._found.doubt(meaning, f"{ref} ({' '.join(words[:200].split())[:40]})")
