"""A chapter in the order in which it is printed. USFM and EPUB are each one way to write this down."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from generator.ingest.running_text.flow import WORDS_MEET
from generator.model.edition import Chapter, Edition
from generator.model.layers import TITLE
from generator.model.markup import BREAKS, HEADING, INNER_HEADING, MARKUP, SPANS, Mark

_CALLED = ("note", "crossref")
_SET_APART = (HEADING, INNER_HEADING, "argument", "parallel")


class Words(NamedTuple):
    text: str
    spans: tuple[str, ...] = ()
    """The kinds that cover them, the outermost first."""


class Number(NamedTuple):
    """Where a verse starts, or one of its lettered parts."""

    label: str


@dataclass
class Aside:
    """A paragraph between verses: a heading, a title, an introduction or a line of parallel passages."""

    mark: Mark
    inline: list[Words | Mark] = field(default_factory=list)
    """Its words, and the notes that they call."""


Item = Words | Number | Aside | Mark
"""A mark here is a break or a note."""


def of_chapter(edition: Edition, chapter: Chapter) -> Iterator[Item]:
    by_verse: dict[int, list[Mark]] = {}
    for mark in layer.chapters.get(chapter.ref, ()) if (layer := edition.layers.get(MARKUP.name)) else ():
        by_verse.setdefault(mark.verse, []).append(mark)
    for place, (n, text) in enumerate(chapter.verses.items()):
        asides, marks = _asides_before(by_verse.get(n, []), [words for at, words in chapter.headings if at == n])
        yield from asides
        if chapter.title and not place:
            inline = _running(
                chapter.title, [mark for mark in by_verse.get(TITLE, []) if mark.kind in (*SPANS, *_CALLED)]
            )
            yield Aside(Mark(TITLE, "title"), [each for each in inline if isinstance(each, Words | Mark)])
        label = f"{n}-{chapter.bridges[n]}" if n in chapter.bridges else str(n)
        yield from _running(text, marks, label)


def _asides_before(marks: list[Mark], headings: list[str]) -> tuple[list[Aside], list[Mark]]:
    """Those that stand above a verse, and the verse's other marks."""
    ranked = sum(mark.kind == HEADING for mark in marks)
    marks = [*(Mark(0, HEADING, level=1) for _ in headings[ranked:]), *marks]
    count = max((n for n, mark in enumerate(marks, 1) if mark.kind in _SET_APART and not mark.start), default=0)
    # A note between the last of them and a paragraph's start is the heading's too.
    notes = next((n for n, mark in enumerate(marks[count:]) if mark.kind not in _CALLED or mark.start), 0)
    count += notes if count and notes and marks[count + notes].kind in BREAKS and not marks[count + notes].start else 0
    asides: list[Aside] = []
    others, words = [], iter(headings)
    for mark in marks[:count]:
        if mark.kind == HEADING:
            asides += [Aside(mark, [Words(text)]) for text in [next(words, "")] if text]
        elif mark.start or not _set_apart(mark, asides):
            others.append(mark)
    return asides, others + marks[count:]


def _set_apart(mark: Mark, asides: list[Aside]) -> bool:
    """Whether it is an aside or a note of the last one. If so it is added."""
    if mark.kind in _SET_APART:
        asides.append(Aside(mark, [Words(mark.text)]))
    elif asides and mark.kind in _CALLED:
        asides[-1].inline.append(mark)
    else:
        return False
    return True


def _running(text: str, marks: Sequence[Mark], label: str = "") -> Iterator[Item]:
    spans = [mark for mark in marks if mark.kind in SPANS and mark.kind != "part"]
    points: dict[int, list[Mark]] = {0: [], len(text): []}
    for mark in marks:
        if mark not in spans:
            points.setdefault(_between_words(text, mark), []).append(mark)
    cuts = sorted({*points, *(mark.start for mark in spans), *(mark.end or 0 for mark in spans)})
    for start, end in pairwise([*cuts, len(text)]):
        yield from _at_one_place(points.get(start, []), label, is_first=not start)
        if end > start:
            covering = (mark.kind for mark in spans if mark.start <= start < (mark.end or 0))
            yield Words(text[start:end], tuple(dict.fromkeys(covering)))


def _between_words(text: str, mark: Mark) -> int:
    """A reader of USFM takes a new paragraph for a space, and tidies the spaces around a note. So a mark that would
    change the text waits for the word's end."""
    at = mark.start
    if mark.kind not in _CALLED:
        return at if not at or text[at - 1] == " " else text.find(" ", at) + 1 or len(text)
    around = text[max(at - 1, 0) : at + 1]
    return f"{text} ".index(" ", at) if at and (WORDS_MEET.match(around) or around in (" ,", " .")) else at


def _at_one_place(marks: list[Mark], label: str, *, is_first: bool) -> Iterator[Item]:
    asides: list[Aside] = []
    others = [mark for mark in marks if mark.kind != "part" and not _set_apart(mark, asides)]
    breaks = next((n for n, mark in enumerate(others) if mark.kind not in BREAKS), len(others))
    part = next((mark.text for mark in marks if mark.kind == "part" and "-" not in label), "")
    yield from asides
    yield from others[:breaks]
    if label and (is_first or part):
        yield Number(label + part)
    yield from others[breaks:]
