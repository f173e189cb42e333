"""Text that is being read, with its white space folded as it comes, so that each mark has its final place."""

from collections.abc import Collection
from dataclasses import dataclass, field

from generator.ingest.running_text.word_tags import NO_NUMBER
from generator.model.collector import fold_spaces
from generator.model.markup import SPANS, Mark
from generator.model.words import Reading, TaggedWord


class MarkedText:
    """The marks' `verse` is 0 until the text has its place in a chapter."""

    def __init__(self) -> None:
        self.marks: list[Mark] = []
        self.words: list[TaggedWord] = []
        self.readings: list[Reading] = []
        self.length = 0
        self._parts: list[str] = []
        self._space = False
        self._open_spans: dict[str, int] = {}
        """The index in `marks` of each span that the last words are in."""

    def __str__(self) -> str:
        return "".join(self._parts)

    @property
    def last_character(self) -> str:
        return " " if self._space or not self._parts else self._parts[-1][-1]

    def drop_space(self) -> None:
        self._space = False

    def add(self, text: str, spans: Collection[str] = (), before: Collection[Mark] = ()) -> int:
        """`spans` are the kinds that cover these words, and `before` stand at the first. Returns where they start."""
        if not (words := fold_spaces(text)):
            self._space = self._space or bool(text)
            return self.length
        if self.length and (self._space or text[0].isspace()):
            self._parts.append(" ")
            self.length += 1
        start, self._space = self.length, text[-1].isspace()
        self._parts.append(words)
        self.length += len(words)
        self.marks += [mark._replace(start=start) for mark in before]
        earlier, self._open_spans = self._open_spans, {}
        for kind in spans:
            index = self._open_spans[kind] = earlier.get(kind, len(self.marks))
            if kind in earlier:
                self.marks[index] = self.marks[index]._replace(end=self.length)
            else:
                self.marks.append(Mark(0, kind, start, self.length))
        return start

    def add_at_end(self, mark: Mark) -> None:
        self.marks.append(mark._replace(start=self.length))

    def add_reading(self, replaced: int, text: str, words: Collection[TaggedWord]) -> None:
        """This text, with these tagged words, is read in place of the last few words."""
        start = max(len(self.words) - replaced, self.readings[-1].end if self.readings else 0)
        strongs = tuple(number for word in words for number in word.strongs if number != NO_NUMBER)
        morph = " ".join(word.morph for word in words if word.morph)
        self.readings.append(Reading(start, len(self.words), text, strongs, morph))

    def join(self, other: "MarkedText", letter: str = "") -> None:
        """Add the other after a space. `letter` says that it is that part of a verse."""
        start = self.add(f" {other}")
        if letter and other.length:
            self.marks.append(Mark(0, "part", start, self.length, text=letter))
        self.marks += [
            mark._replace(start=mark.start + start, end=mark.end and mark.end + start) for mark in other.marks
        ]
        before = len(self.words)
        self.readings += [each._replace(start=each.start + before, end=each.end + before) for each in other.readings]
        self.words += other.words


@dataclass
class Note:
    """A footnote or cross reference that is being read."""

    kind: str
    part: str = "text"
    """`text`, `anchor`, or `origin` for the verse's own number, which the mark's place makes needless."""
    targets: list[str] = field(default_factory=list)
    _text: list[str] = field(default_factory=list)
    _anchor: list[str] = field(default_factory=list)

    def add(self, text: str) -> None:
        # Words that are quoted later in a note belong to its sentence.
        if self.part == "anchor" and not self._text:
            self._anchor.append(text)
        elif self.part != "origin" and (self._text or text.strip()):
            self._text.append(text)

    def mark(self) -> Mark | None:
        text, anchor = fold_spaces("".join(self._text)), fold_spaces("".join(self._anchor))
        targets = " ".join(dict.fromkeys(self.targets))
        text = text or anchor or targets
        return Mark(0, self.kind, text=text, anchor=anchor.rstrip(":, "), targets=targets) if text else None


class Styling:
    """The spans that are open, and the marks that wait for the next words of a verse."""

    def __init__(self) -> None:
        self.spans: dict[str, str] = {}
        """Each one's kind, by what will close it."""
        self.waiting: list[Mark] = []
        self._block = Mark(0, "paragraph")
        self._resume: Mark | None = None

    def add_break(self, kind: str, level: int | None = None) -> None:
        """Of breaks with no words between them, a stanza and the last of the others count."""
        mark = Mark(0, kind, level=level)
        replaced = ("stanza",) if kind == "stanza" else ("paragraph", "line", "item")
        self.waiting = [each for each in self.waiting if each.kind not in replaced]
        self.waiting.insert(int(kind != "stanza" and any(each.kind == "stanza" for each in self.waiting[:1])), mark)
        if kind != "stanza":
            self._block, self._resume = mark, None

    def new_line(self) -> None:
        """A bare line break. In prose, the prose goes on at the next verse."""
        block, resume = self._block, self._resume
        self.add_break(*(("line", 1) if block.kind == "paragraph" else (block.kind, block.level)))
        self._resume = block if block.kind == "paragraph" else resume

    def new_verse(self) -> None:
        if self._resume and not self.waiting:
            self.add_break(self._resume.kind, self._resume.level)

    def take_notes(self) -> list[Mark]:
        notes = [mark for mark in self.waiting if mark.text]
        self.waiting = [mark for mark in self.waiting if not mark.text]
        return notes

    def write(self, text: str, into: MarkedText, *, is_verse: bool) -> None:
        before: list[Mark] = []
        if is_verse and self.waiting and not text.isspace():
            before, self.waiting = self.waiting, []
        into.add(text, dict.fromkeys(kind for kind in self.spans.values() if kind in SPANS), before)
