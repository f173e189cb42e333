"""The words of one verse as HTML. Tags are added, and never a character of text.

Spans may overlap and cross breaks, so the text is cut wherever a mark starts or ends. Each piece, or *run*, is one
element whose classes are the spans that cover it.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from generator.model.markup import BREAKS, SPANS, Mark

PILCROW = "¶"
CALLED_NOTES = ("note", "crossref")
"""The notes that are called from the text. A book's introduction is on the book's page instead."""

_CAPITALS = "capitals"
_RUN_CLASSES = (*SPANS, _CAPITALS)


class Break(NamedTuple):
    """How the words are set from one place onwards."""

    kind: str
    level: int | None = None
    spaced: bool = False
    """Whether space is left above, as it is for a stanza, and between prose and poetry."""

    @property
    def is_prose(self) -> bool:
        return self.kind == "paragraph"


PROSE = Break("paragraph")


def escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def place_breaks(text: str, marks: Sequence[Mark], current: Break) -> dict[int, Break]:
    """One break for each place that has any. `current` is the one that is in force before the verse."""
    by_place: dict[int, list[Mark]] = {}
    for mark in marks:
        if mark.kind in BREAKS and mark.start < len(text):
            by_place.setdefault(mark.start if mark.start > _first_word(text) else 0, []).append(mark)
    breaks = {}
    for place, held in sorted(by_place.items()):
        kinds = [Break(mark.kind, mark.level) for mark in held if mark.kind != "stanza"]
        # Some formats put lines inside a paragraph, and then the line decides.
        new = ([each for each in kinds if not each.is_prose] or kinds or [current])[-1]
        breaks[place] = current = new._replace(spaced=len(kinds) < len(held) or new.is_prose != current.is_prose)
    return breaks


def words_html(text: str, marks: Sequence[Mark], breaks: Mapping[int, Break], call: Callable[[Mark], str]) -> str:
    """`call` gives the HTML that stands for a note. The caller opens the paragraph for a break at 0."""
    if not marks and not breaks and text[0] != PILCROW:
        return escape(text)
    first = _first_word(text)
    pilcrow = f'<span class="pilcrow">{text[:first]}</span>' if first else ""
    if not breaks and (html := _with_italics_alone(text, first, marks)) is not None:
        return pilcrow + html
    spans = [mark for mark in marks if mark.end is not None]
    spans += [tail for mark in spans if mark.kind == "divine" for tail in _capitals(text, mark)]
    notes: dict[int, list[Mark]] = {}
    for note in sorted((mark for mark in marks if mark.kind in CALLED_NOTES), key=lambda mark: mark.start):
        notes.setdefault(max(note.start, first), []).append(note)
    ends = {first, len(text), *breaks, *notes, *(span.start for span in spans), *(span.end or 0 for span in spans)}

    def callers(place: int) -> str:
        return "".join(map(call, notes.pop(place, ())))

    parts, closing = [pilcrow], ""
    if not (opening := breaks.get(0, PROSE)).is_prose:
        parts.append(_break_html(opening._replace(spaced=False)))
        closing = "</span>"
    for start, end in pairwise(sorted(place for place in ends if place >= first)):
        if start and start in breaks:
            # A note that touches the last word of a line stays with it.
            parts.append("" if text[start - 1].isspace() else callers(start))
            parts.append(f"{closing}<br>{_break_html(breaks[start])}")
            closing = "" if breaks[start].is_prose else "</span>"
        parts.append(callers(start))
        covering = [span for span in spans if span.start <= start < (span.end or 0)]
        ends_line = bool(covering and closing) and end not in notes and _ends_line(text, end, breaks)
        parts.append(_run(text[start:end], start, covering, ends_line=ends_line))
    return "".join(parts) + callers(len(text)) + closing


def _first_word(text: str) -> int:
    """Where the words start, after any ¶."""
    return len(text) - len(text.lstrip(f"{PILCROW} ")) if text[0] == PILCROW else 0


def _with_italics_alone(text: str, place: int, marks: Sequence[Mark]) -> str | None:
    """A short cut for a verse with nothing to escape and no marks but supplied words, as in the KJV. Else None."""
    if "&" in text or "<" in text or ">" in text:
        return None
    html = ""
    for mark in marks:
        start, end = mark.start, mark.end or 0
        if mark.kind != "supplied" or start < place:
            return None
        html += f'{text[place:start]}<i class="supplied">{text[start:end]}</i>'
        place = end
    return html + text[place:]


def _capitals(text: str, name: Mark) -> list[Mark]:
    """Small capitals leave a capital as it is, so the ORD of LORD needs a class of its own."""
    words = re.finditer(r"\w{2,}", text[name.start : name.end])
    tails = [(name.start + word.start() + 1, name.start + word.end()) for word in words if word[0].isupper()]
    return [Mark(name.verse, _CAPITALS, start, end) for start, end in tails]


def _ends_line(text: str, place: int, breaks: Mapping[int, Break]) -> bool:
    end = min((each for each in breaks if each >= place), default=len(text))
    return not text[place:end].strip()


def _break_html(at: Break) -> str:
    spaced = " spaced" if at.spaced else ""
    if at.is_prose:
        return f'<span class="paragraph{spaced}"></span>'
    return f'<span class="{at.kind} level-{at.level or 1}{spaced}">'


def _run(words: str, start: int, spans: list[Mark], *, ends_line: bool) -> str:
    if not spans:
        return escape(words)
    kinds = {span.kind for span in spans}
    classes, letter = [kind for kind in _RUN_CLASSES if kind in kinds], ""
    starting = {span.kind: span for span in spans if span.start == start}
    if "selah" in starting and ends_line:
        classes.append("closing")
    # The stylesheet shows the letter. Verify allows it no more than this, or it could add a word.
    if "part" in starting and re.fullmatch("[a-z]", starting["part"].text):
        letter = f' data-part="{starting["part"].text}"'
    tag = "i" if "supplied" in kinds else "span"
    return f'<{tag} class="{" ".join(classes)}"{letter}>{escape(words)}</{tag}>'
