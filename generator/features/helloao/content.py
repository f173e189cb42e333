"""A chapter's `content` and `footnotes`, in HelloAO's two forms: as pieces, and as flat text with offsets."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from generator.model.edition import Chapter, Edition
from generator.model.layers import TITLE
from generator.model.markup import BREAKS, INNER_HEADING, MARKUP, Mark
from generator.protocol.documents import Json

_SPACED = ("paragraph", "stanza")


@dataclass(frozen=True)
class _Verse:
    """Or a psalm's title."""

    number: int
    text: str
    lines: dict[int, int]
    """The level of each line of poetry by its start, and 0 where prose starts."""
    gaps: set[int]
    """Where a paragraph or a stanza starts."""
    red: list[tuple[int, int]]
    headings: list[Mark]
    notes: dict[int, Mark]
    """By their number in the chapter."""


def of_chapter(edition: Edition, chapter: Chapter) -> tuple[Json, Json]:
    """In pieces, and flat."""
    pieces, flat, footnotes = list[Json](), list[Json](), list[Json]()
    for verse in _verses(edition, chapter):
        opens = next(iter(chapter.verses)) if verse.number == TITLE else verse.number
        is_after_title = chapter.title and verse.number == next(iter(chapter.verses))
        headings = [text for before, text in chapter.headings if before == opens and not is_after_title]
        if 0 in verse.gaps and pieces and not headings:
            pieces.append({"type": "line_break"})
            flat.append({"type": "line_break"})
        pieces += [{"type": "heading", "content": [text]} for text in headings]
        flat += [{"type": "heading", "text": text} for text in headings]
        head: Json = {"type": "verse", "number": verse.number} if verse.number else {"type": "hebrew_subtitle"}
        pieces.append(head | {"content": list(_pieces(verse))})
        flat.append(head | _flat(verse))
        place = {"chapter": chapter.n, "verse": verse.number}
        footnotes += [_note(n, mark) | {"reference": place} for n, mark in verse.notes.items()]
    return (
        {"number": chapter.n, "content": pieces, "footnotes": footnotes},
        {"number": chapter.n, "content": flat, "footnotes": []},
    )


def _verses(edition: Edition, chapter: Chapter) -> Iterator[_Verse]:
    by_verse = defaultdict(list)
    for mark in layer.chapters.get(chapter.ref, ()) if (layer := edition.layers.get(MARKUP.name)) else ():
        by_verse[mark.verse].append(mark)
    level, counted, carried = 0, 0, list[Mark]()
    for number, text in [*([(TITLE, chapter.title)] if chapter.title else []), *chapter.verses.items()]:
        marks = by_verse[number]
        # A break after a verse's last word, or anywhere in a title, belongs to the next verse.
        is_late = {mark: number == TITLE or mark.start == len(text) for mark in marks if mark.kind in BREAKS}
        breaks = [*carried, *(mark for mark in is_late if not is_late[mark])]
        carried = [mark._replace(start=0) for mark in is_late if is_late[mark]]
        levels = {
            mark.start: 0 if mark.kind == "paragraph" else mark.level or 1 for mark in breaks if mark.kind != "stanza"
        }
        lines = dict(sorted(({0: level} | levels).items()))
        notes = dict(enumerate((mark for mark in marks if mark.kind in ("note", "crossref")), counted))
        level, counted = lines[max(lines)], counted + len(notes)
        gaps = {mark.start for mark in breaks if mark.kind in _SPACED}
        red = [(mark.start, mark.end or 0) for mark in marks if mark.kind == "jesus"]
        yield _Verse(number, text, lines, gaps, red, [mark for mark in marks if mark.kind == INNER_HEADING], notes)


def _note(number: int, mark: Mark) -> Json:
    is_whole = not mark.anchor or mark.anchor == mark.text
    return {"noteId": number, "text": mark.text if is_whole else f"{mark.anchor}: {mark.text}", "caller": "+"}


def _pieces(verse: _Verse) -> Iterator[str | Json]:
    """HelloAO's client joins the pieces as they are. It starts a line at `poem`, and puts a space for a note.

    So two pieces of text keep the space between them, and a note waits for the end of its word.
    """
    text, between = verse.text, defaultdict[int, list[Json]](list)
    for number, mark in verse.notes.items():
        at_a_space = not mark.start or text[mark.start - 1] == " "
        between[mark.start if at_a_space else min(f"{text} ".index(" ", mark.start) + 1, len(text))].append(
            {"noteId": number}
        )
    for mark in verse.headings:
        between[mark.start].append({"heading": mark.text})
    for start in verse.gaps - {0}:
        between[start].append({"lineBreak": True})
    parted = {*between, *verse.lines}
    for start, end in pairwise(sorted({*parted, *(at for span in verse.red for at in span), len(text)})):
        yield from between.get(start, ())
        if words := text[start:end].rstrip() if end in parted else text[start:end]:
            styles = {"poem": verse.lines.get(start), "wordsOfJesus": any(a <= start < b for a, b in verse.red)}
            stated = {key: value for key, value in styles.items() if value}
            yield {"text": words, **stated} if stated else words
    yield from between.get(len(text), ())


def _flat(verse: _Verse) -> Json:
    text = verse.text
    for start in {*verse.lines, *verse.gaps} - {0}:
        text = f"{text[: start - 1]}\n{text[start:]}" if text[start - 1] == " " else text

    def offset(at: int) -> int:
        return len(text[:at].encode("utf-16-le")) // 2

    lines = [
        (start, len(text[:end].rstrip())) for start, end in pairwise([*verse.lines, len(text)]) if verse.lines[start]
    ]
    optional = {
        "headings": [{"offset": offset(mark.start), "text": mark.text} for mark in verse.headings],
        "wordsOfJesus": [{"start": offset(start), "end": offset(end)} for start, end in verse.red],
        "poem": [{"start": offset(start), "end": offset(end), "level": verse.lines[start]} for start, end in lines],
    }
    footnotes = [_note(number, mark) | {"offset": offset(mark.start)} for number, mark in verse.notes.items()]
    return {"text": text, "footnotes": footnotes} | {key: value for key, value in optional.items() if value}
