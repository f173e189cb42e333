"""Cuts running text into verses, titles and headings. USFM and every XML format feed it."""

import regex

from generator.errors import InputError
from generator.ingest import intake, limits
from generator.ingest.intake import Intake, VerseNumbers
from generator.ingest.running_text import chapter_parts, citations
from generator.ingest.running_text.alignments import Alignments
from generator.ingest.running_text.chapter_parts import Aside, Piece
from generator.ingest.running_text.found_pages import FoundPage
from generator.ingest.running_text.found_words import OUTSIDE_VERSES
from generator.ingest.running_text.marked_text import MarkedText, Note, Styling
from generator.ingest.running_text.markers import BLOCK, Style
from generator.ingest.running_text.seams import Seams
from generator.model.canon import Book
from generator.model.collector import Place, where
from generator.model.markup import NOTES, Mark
from generator.model.words import TaggedWord

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
WORDS_MEET = regex.compile(
    rf"(?V1)[[\p{{L}}\p{{M}}\p{{N}},.;:!?”’)]--[{_UNSPACED}]][[\p{{L}}\p{{N}}“‘(]--[{_UNSPACED}]]"
)


_MAX_OPEN_SPANS = 50
_MAX_PIECES = 255 * 27
"""Every verse of a chapter, in every part from a to z."""


class Flow:
    def __init__(self, found: Intake, file: str) -> None:
        self.intake, self.file, self.line = found, file, 0
        self.book: Book | None = None
        self.styling = Styling()
        self.seams = Seams(found)
        self.alignments = Alignments()
        self.note: Note | None = None
        self.page: FoundPage | None = None
        """The preface or the like that is being read, in place of a book."""
        self.has_sections = False
        """Whether the book's first section has started, after which a title is no longer the book's."""
        self._named_book = False
        self._chapter = 0
        self._pieces: list[Piece] = []
        self._opening: Piece | None = None
        """The text before the chapter's first verse number."""
        self._in_verse = self._after_note = self._stray = self._later_part = False
        self._aside: Aside | None = None
        self._aside_targets: list[str] = []
        self._waiting: list[Aside] = []

    @property
    def place(self) -> Place:
        return self.file, self.line

    @property
    def in_chapter(self) -> bool:
        return self._chapter > 0

    @property
    def aside_role(self) -> str:
        return self._aside.style.role if self._aside else ""

    def open_book(self, book: Book | None) -> None:
        """None passes over all text until the next book."""
        self._close_chapter(ends_book=True)
        self.book, self._named_book, self._chapter, self.styling = book, True, 0, Styling()
        self.page, self.has_sections = None, False

    def open_page(self, name: str) -> None:
        self.open_book(None)
        self.page = self.intake.pages.open(name, self.file)

    def close(self) -> None:
        self.open_book(None)
        self._named_book = False

    def open_chapter(self, number: str) -> None:
        if self.book and (n := intake.number(self.place, number)) != self._chapter:
            self._close_chapter(ends_book=False)
            self._chapter = n

    def open_verse(self, number: str) -> None:
        self.close_aside()
        if not self._named_book or (self.book and not self._chapter):
            raise InputError(f"{where(self.place)}: this verse is outside any book or chapter.")
        if not self.book:
            return
        if len(self._pieces) > _MAX_PIECES:
            self._close_chapter(ends_book=False)
        span = intake.span(self.place, number)
        self._end_piece()
        self._later_part = bool(span.part) and any(
            piece.span.last == span.first and piece.span.part < span.part and piece.text.length
            for piece in self._pieces
        )
        self._pieces.append(Piece(span, self.place))
        self._in_verse, self._stray = True, False
        self.styling.new_verse()
        self.alignments = Alignments()
        self.seams.new_block()

    def close_verse(self) -> None:
        self._in_verse = False

    def open_block(self, style: Style) -> None:
        """A paragraph, a line or the like starts."""
        if self.page:
            self.page.start(style)
        self.text(" ")
        self.seams.new_block()
        if self._aside and self._aside.style.role == "annotation":
            self.open_aside(self._aside.style)
        elif self._aside or not style.mark:
            return
        elif style.mark == "new line":
            self.intake.markup.count(self.file)
            self.styling.new_line()
        else:
            self.intake.markup.count(self.file)
            self.styling.add_break(style.mark, style.level)

    def open_span(self, key: str, kind: str) -> None:
        self.intake.markup.count(self.file)
        if len(self.styling.spans) < _MAX_OPEN_SPANS:
            self.styling.spans[key] = kind

    def close_span(self, key: str) -> None:
        self.styling.spans.pop(key, None)

    def open_aside(self, style: Style) -> None:
        """Text that is no part of a verse follows."""
        self.close_aside()
        self._aside, self._aside_targets = Aside(style, MarkedText()), []
        if self.page:
            self.page.start(style)

    def close_aside(self) -> None:
        if not self._aside:
            return
        (style, marked), self._aside = self._aside, None
        if self.page:
            self.page.start(BLOCK)
        self.text(" ")
        text = str(marked)
        if style.role in ("name", "language", "license"):
            self.intake.describe(style.role, text)
        elif style.role == "skip" and (not self._chapter or text.lower().startswith(("copyright", "©"))):
            self.intake.remark(text)
        elif not self.book:
            return
        elif text and style.role in ("title", "closing", "heading"):
            self.intake.markup.count(self.file)
            self._waiting.append(Aside(style, marked))
            return
        elif text and style.role == "annotation":
            targets = " ".join(dict.fromkeys(self._aside_targets))
            self._annotate(Mark(0, style.mark, text=text, targets=targets), style.before)
        elif text and style.role == "book name":
            self.intake.book_names.setdefault(self.book.id, text)
        elif text and style.role == "other name":
            self.intake.markup.other_names.append((self.book.id, text))
        elif style.role == "title":
            self.styling.add_break("paragraph")  # The title is a numbered verse.
        for mark in marked.marks:
            if mark.kind in NOTES:
                self._annotate(mark)

    def open_note(self, style: Style) -> None:
        """Until `close_note`, all text is the note's."""
        self.note = Note(style.mark) if style.role == "note" else Note("", "origin")
        if self.book and style.role == "dropped":
            self.intake.markup.drop(style.mark)

    def close_note(self) -> None:
        mark = self.note.mark() if self.note and self.note.kind else None
        self.note = None
        self.after_markup()
        if mark and self.page:
            self.page.add_note(mark)
        if not (mark and self.book):
            return
        self.intake.markup.count(self.file)
        if self._aside:
            self._aside.text.add_at_end(mark)
        elif not (piece := self._pieces[-1] if self._pieces else self._opening):
            self._annotate(mark)
        elif self.styling.waiting and self._in_verse:
            self.styling.waiting.append(mark)
        else:
            piece.text.add_at_end(mark)

    def link(self, link: str) -> None:
        """The open note or annotation leads to these passages."""
        if self.note or self._aside:
            (self.note.targets if self.note else self._aside_targets).extend(citations.linked(link))

    def after_markup(self) -> None:
        """A note or a quotation ended here. Its markup may have held the only space between two words."""
        self._after_note = True

    def text(self, text: str) -> None:
        if not text:
            return
        limits.check(self.file, len(text), limits.RUN)
        if self.note:
            self.note.add(text)
            return
        if self.page:
            self.page.add(text, self.styling.spans)
        piece = None if self._aside else self._piece_for(text)
        if not (into := self._aside.text if self._aside else piece.text if piece else None):
            return
        if piece and self.book:
            ref, spans = f"{self.book.id}.{self._chapter}.{piece.span.first}", set(self.styling.spans.values())
            if not self.seams.keeps(ref, text, spans, after_note=self._after_note):
                return
        if self._after_note and WORDS_MEET.match(into.last_character + text[0]):
            into.add(" ")
        elif self._after_note and text[0] in ",." and text[:2] != "..":
            into.drop_space()
        self._after_note = False
        if piece and self._waiting and not text.isspace():
            if into.length or self._later_part:
                inner, self._waiting = chapter_parts.inner_headings(self.intake, self._waiting)
                self.styling.waiting += inner
            else:
                piece.asides, self._waiting = self._waiting, []
        self.styling.write(text, into, is_verse=piece is not None)

    def add_words(self, words: list[TaggedWord]) -> None:
        """These are the tags of the text that was just given."""
        if words and self.book:
            if not self.note and (into := self._open_text):
                into.words += self.alignments.tagged(words)
                limits.check(self.file, len(into.words), limits.TAGGED_WORDS)
            else:
                self.intake.markup.drop(OUTSIDE_VERSES, len(words))

    def add_reading(self, replaced: int, text: str, words: list[TaggedWord]) -> None:
        if into := self._open_text:
            into.add_reading(replaced, text, words)

    @property
    def _open_text(self) -> MarkedText | None:
        piece = self._pieces[-1] if self._in_verse else None if self._pieces else self._opening
        return self._aside.text if self._aside else piece.text if piece else None

    def _piece_for(self, text: str) -> Piece | None:
        if self._in_verse:
            return self._pieces[-1]
        if (self._named_book and not self.book) or (text.isspace() and (self._pieces or not self._opening)):
            return None
        if not (self.book and self._chapter):
            if self.book and self.styling.waiting:  # A paragraph before the first chapter
                self.styling.waiting = []
                self.open_aside(Style("annotation", "argument"))
            elif not self._stray:
                self.intake.passed_over.append(where(self.place))
                self._stray = True
        elif not self._pieces:
            self._opening = self._opening or Piece(VerseNumbers(1, 1), self.place)
            return self._opening
        elif not self._stray:
            self.intake.unplaced.append(f"{self.book.id}.{self._chapter} (line {self.line})")
            self._stray = True
        return None

    def _annotate(self, mark: Mark, before: int = 0) -> None:
        self.intake.markup.count(self.file)
        holder = MarkedText()
        holder.add_at_end(mark)
        self._waiting.append(Aside(Style("annotation", mark.kind, before=before), holder))

    def _end_piece(self) -> None:
        """What follows a verse's last words, and belongs to no heading, stays with that verse."""
        if not self._pieces:
            return
        piece = self._pieces[-1]
        for mark in self.styling.take_notes():
            piece.text.add_at_end(mark)
        while self._waiting and (self._waiting[0].style.role == "closing" or self._waiting[0].style.mark == "note"):
            self._append(piece, self._waiting.pop(0))

    def _append(self, piece: Piece, aside: Aside) -> None:
        if self.book and aside.text.length:
            aside.text.marks.insert(0, Mark(0, "paragraph"))
            self.intake.markup.closing_lines.append(f"{self.book.id}.{self._chapter}.{piece.span.first}")
        piece.text.join(aside.text)

    def _close_chapter(self, *, ends_book: bool) -> None:
        self.close_aside()
        self._end_piece()
        if self.book:
            self._number_opening(self.book)
            self._settle_waiting(self.book, ends_book)
            chapter_parts.store(self.intake, self.book, self._chapter, self._pieces)
        self._pieces, self._opening = [], None
        self._in_verse = self._stray = self._later_part = False

    def _number_opening(self, book: Book) -> None:
        if not (opening := self._opening):
            return
        ref = f"{book.id}.{self._chapter}"
        if min((piece.span.first for piece in self._pieces), default=0) == 2:
            self._pieces.insert(0, opening)
            self.intake.markup.unnumbered.append(f"{ref}.1")
            return
        self.intake.unplaced.append(f"{ref} (line {opening.place[1]})")
        if first := next((piece for piece in self._pieces if piece.text.length), None):
            first.asides[:0] = opening.asides

    def _settle_waiting(self, book: Book, ends_book: bool) -> None:
        """A heading may come before its chapter's marker. A title there closes the psalm that has ended."""
        waiting, self._waiting = self._waiting, []
        last = next((piece for piece in reversed(self._pieces) if piece.text.length), None)
        for aside in waiting:
            role = aside.style.role
            if role in ("heading", "annotation") and not ends_book:
                self._waiting.append(aside)
            elif last and role == "heading":  # No verse follows it, so it can only be a note.
                last.text.add_at_end(Mark(0, "note", text=str(aside.text)))
            elif last:
                self._append(last, aside)
            elif role == "annotation":
                self.intake.markup.drop("notes in chapters with no text")
            else:
                self.intake.unplaced.append(f"{book.id}.{self._chapter} (closing {role} {str(aside.text)[:30]!r})")
