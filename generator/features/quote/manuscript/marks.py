"""Pairs up quotation marks."""

import re
from collections.abc import Iterator

# The marks of one family nest in one another. Each opening mark is given with those that may close it.
_FAMILIES = (
    {'"': '"”', "“": '”"', "„": '“”"'},
    {"'": "'’", "‘": "’'", "‚": "‘’"},
    {"«": "»", "»": "«"},
    {"‹": "›", "›": "‹"},
    {"「": "」", "『": "』"},
)
_APOSTROPHES = "'’‘"
_STRAIGHT = "\"'"
_OPENING = re.compile(r'(?<!\S)[“"](?=\S)')


def quoted_spans(text: str, paragraph: range) -> list[range]:
    """Each span includes its marks, and comes before those nested in it."""
    spans = [span for family in _FAMILIES for span in _pairs(text, paragraph, family)]
    return sorted(spans, key=lambda span: span.start)


def earlier_paragraphs(text: str, spans_by_paragraph: dict[range, list[range]]) -> dict[int, range]:
    """A long quotation opens each paragraph with its mark, and closes only the last. Each key is that one's start."""
    found, start = {}, None
    for paragraph, spans in spans_by_paragraph.items():
        if start is not None and text[start] != text[paragraph.start]:
            start = None
        if start is not None and spans and spans[0].start == paragraph.start:
            found[paragraph.start], start = range(start, paragraph.start), None
        if start is None:
            start = _left_open(text, paragraph, spans)
    return found


def _left_open(text: str, paragraph: range, spans: list[range]) -> int | None:
    marks = (found.start() for found in _OPENING.finditer(text, paragraph.start, paragraph.stop))
    starts = {span.start for span in spans}
    return next((at for at in marks if at not in starts), None)


def _pairs(text: str, paragraph: range, closers: dict[str, str]) -> Iterator[range]:
    marks = re.compile(f"[{''.join(closers)}{''.join(closers.values())}]")
    opened: list[int] = []
    ends: dict[int, int] = {}
    last_closed = None
    for found in marks.finditer(text, paragraph.start, paragraph.stop):
        mark, at = found[0], found.start()
        before, after = text[at - 1 : at] or " ", text[at + 1]
        if mark in _APOSTROPHES and before.isalnum() and after.isalnum():
            continue
        starts_word = (before.isspace() or before in "([“‘" or (before in "—–:" and after.isalpha())) and after.strip()
        may_close = not (starts_word and mark in _STRAIGHT + _APOSTROPHES)
        if may_close and opened and mark in closers[text[opened[-1]]]:
            last_closed = opened.pop()
            ends[last_closed] = at + 1
        elif mark in closers and (starts_word or mark not in _APOSTROPHES) and not (mark == '"' and before.isdigit()):
            opened.append(at)
            last_closed = None
        elif last_closed is not None and mark in _APOSTROPHES and _may_be_possessive(text, ends[last_closed]):
            ends[last_closed] = at + 1
    return (range(start, end) for start, end in ends.items())


def _may_be_possessive(text: str, end: int) -> bool:
    """As in 'for righteousness' sake', where the quotation goes on."""
    return text[end - 2] == "s" and text[end] in " \n" and text[end + 1 : end + 2].isalpha()
