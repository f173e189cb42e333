"""Puts the pieces that were read of a chapter together as its verses, title, headings and marks."""

from dataclasses import dataclass, field
from typing import NamedTuple

from generator.ingest.intake import Intake, VerseNumbers, is_placeholder
from generator.ingest.running_text.found_words import OUTSIDE_VERSES
from generator.ingest.running_text.marked_text import MarkedText
from generator.ingest.running_text.markers import Style
from generator.model.canon import Book
from generator.model.collector import Place
from generator.model.layers import TITLE
from generator.model.markup import HEADING, INNER_HEADING, NOTES, Mark


class Aside(NamedTuple):
    """A title, a heading or an annotation. An annotation has no text here, as its mark holds it."""

    style: Style
    text: MarkedText


@dataclass
class Piece:
    """A verse, or one lettered part of it."""

    span: VerseNumbers
    place: Place
    text: MarkedText = field(default_factory=MarkedText)
    asides: list[Aside] = field(default_factory=list)
    """What stands before it."""


def store(found: Intake, book: Book, chapter: int, pieces: list[Piece]) -> None:
    ref, verses = f"{book.id}.{chapter}", _join_parts(pieces)
    for verse in verses:
        texts = [verse.text, *(aside.text for aside in verse.asides)]
        notes = sum(len(mark.text or "") + len(mark.anchor or "") for text in texts for mark in text.marks)
        found.count_characters(verse.place, notes + sum(aside.text.length for aside in verse.asides))
        found.verse(verse.place, book, chapter, verse.span, str(verse.text))
    _place_asides(verses)
    titles = [(verse, aside) for verse in verses for aside in verse.asides if aside.style.role == "title"]
    # Some Bibles mark the stanzas of Psalm 119 as titles. A real title stands before the first verse alone.
    opening = found.collector.first_verse(book, chapter)
    has_title = bool(titles) and all(verse.span.first == opening for verse, _ in titles)
    if has_title:
        title = MarkedText()
        for _, aside in titles:
            title.join(aside.text)
        found.collector.title(titles[0][0].place, book, chapter, str(title))
        found.markup.add(ref, TITLE, str(title), title.marks)
        found.words.add(ref, TITLE, title.words, title.readings)
    for verse in verses:
        marks = []
        for style, text in verse.asides:
            if style.role == "title" and has_title:
                continue
            if text.length:
                found.collector.heading(verse.place, book, chapter, verse.span.first, str(text))
                marks.append(Mark(0, HEADING, level=style.level or 1, text=style.mark))
            marks += _notes_of(found, text)
        marks += sorted(verse.text.marks, key=lambda mark: mark.start)
        found.markup.add(ref, verse.span.first, str(verse.text), marks)
        found.words.add(ref, verse.span.first, verse.text.words, verse.text.readings)


def inner_headings(found: Intake, asides: list[Aside]) -> tuple[list[Mark], list[Aside]]:
    """These were read in the middle of a verse. Returns the marks of those that stay there, and the others."""
    marks, others = [], []
    for style, text in asides:
        if style.role == "heading" and not style.before:
            marks.append(Mark(0, INNER_HEADING, level=style.level or 1, text=str(text), anchor=style.mark))
            marks += _notes_of(found, text)
        elif marks and style.mark == "parallel":
            marks += _notes_of(found, text)
        else:
            others.append(Aside(style, text))
    return marks, others


def _notes_of(found: Intake, aside: MarkedText) -> list[Mark]:
    found.markup.drop("styles in headings", sum(mark.kind not in NOTES for mark in aside.marks))
    found.markup.drop(OUTSIDE_VERSES, len(aside.words))
    return [mark._replace(start=0) for mark in aside.marks if mark.kind in NOTES]


def _join_parts(pieces: list[Piece]) -> list[Piece]:
    """Parts may come in any order. Other repeats of a number stay apart, for the collector to refuse."""
    verses: list[Piece] = []
    lettered: set[int] = set()
    order = []
    for piece in pieces:
        # After 4a, a whole verse 4 is a repeat, so it must not sort before that part.
        order.append((piece.span.first, piece.span.part or ("~" if piece.span.first in lettered else "")))
        if piece.span.part:
            lettered.add(piece.span.first)
    for _, piece in sorted(zip(order, pieces, strict=True), key=lambda pair: pair[0]):
        first, last, part = piece.span
        verse = verses[-1] if verses else None
        if not (verse and first == verse.span.last and part > (verse.span.part if verse.span.first == first else "")):
            verses.append(verse := Piece(piece.span, piece.place))
        verse.span = VerseNumbers(verse.span.first, last, part)
        verse.text.join(piece.text, part)
        verse.asides += piece.asides
    return verses


def _place_asides(verses: list[Piece]) -> None:
    """Each goes before the next verse that has text. Zefania may list them early, each with its verse's number."""
    placed = [(verse, aside) for verse in verses for aside in verse.asides]
    for verse in verses:
        verse.asides = []
    with_text = [verse for verse in verses if verse.text.length and not is_placeholder(str(verse.text))]
    for verse, aside in placed:
        before = aside.style.before or verse.span.first
        next((each for each in with_text if each.span.last >= before), verse).asides.append(aside)
