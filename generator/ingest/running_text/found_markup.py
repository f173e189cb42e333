"""The marks that the readers have found, until the text is settled and they can become its layer."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from generator.ingest import limits
from generator.ingest.running_text.citations import Citations
from generator.model.edition import Edition
from generator.model.markup import MARKUP, NOTES, Mark
from generator.model.naming import counted, some_places

_KINDS_IN_WORDS = {
    "paragraph": "paragraphs",
    "line": "lines of poetry",
    "stanza": "stanza breaks",
    "item": "items of a list",
    "jesus": "sayings of Jesus",
    "supplied": "runs of supplied words",
    "divine": "uses of the divine name",
    "selah": "Selahs",
    "quoted": "quotations of scripture",
    "emphasis": "runs of emphasised words",
    "part": "lettered parts of a verse",
    "note": "footnotes",
    "crossref": "cross references",
    "argument": "paragraphs of introduction",
    "parallel": "lines of parallel passages",
    "heading": "headings",
    "inner_heading": "headings inside a verse",
}


class _Verse(NamedTuple):
    n: int
    text: str
    marks: list[Mark]


class FoundMarkup:
    def __init__(self) -> None:
        self.other_names: list[tuple[str, str]] = []
        """The long and short names that the files give their books, as (book id, name)."""
        self.unnumbered: list[str] = []
        """Verses that had text and no number."""
        self.closing_lines: list[str] = []
        self._chapters: dict[str, list[_Verse]] = {}
        self._dropped: Counter[str] = Counter()
        self._moved: list[str] = []
        self._count = 0

    def count(self, file: str) -> None:
        self._count += 1
        limits.check(file, self._count, limits.LAYER_ROWS)

    def add(self, chapter: str, verse: int, text: str, marks: list[Mark]) -> None:
        if marks:
            self._chapters.setdefault(chapter, []).append(_Verse(verse, text, marks))

    def drop(self, what: str, count: int = 1) -> None:
        if what and count:
            self._dropped[what] += count

    def citing_texts(self) -> Iterator[str]:
        for verses in self._chapters.values():
            yield from (mark.text for verse in verses for mark in verse.marks if mark.kind in ("crossref", "parallel"))

    def rows(self, edition: Edition) -> dict[str, list[Mark]]:
        """By chapter. The notes of a verse that has no text go to the end of the verse before it."""
        citations, rows = Citations(edition, self.other_names), {}
        for ref, verses in self._chapters.items():
            chapter, kept = edition.by_ref.get(ref), []
            for n, text, marks in verses:
                notes = [mark for mark in marks if mark.kind in NOTES]
                if chapter and chapter.text_at(n) == text:
                    kept += [mark._replace(verse=n) for mark in marks]
                elif chapter and notes:
                    near = max((each for each in chapter.verses if each <= n), default=min(chapter.verses))
                    start = len(chapter.verses[near]) if near <= n else 0
                    kept += [mark._replace(verse=near, start=start) for mark in notes]
                    self._moved.append(f"{ref}.{n}")
                else:
                    self.drop("notes in chapters with no text", len(notes))
            if kept:
                rows[ref] = list(map(citations.with_targets, kept))
        return rows

    def report(self, edition: Edition) -> Iterator[tuple[str, str]]:
        """(label, finding)"""
        if layer := edition.layers.get(MARKUP.name):
            kinds = (_KINDS_IN_WORDS[mark.kind] for marks in layer.chapters.values() for mark in marks)
            yield "kept", _counted(Counter(kinds))
        if self._dropped:
            yield "not kept", _counted(self._dropped)
        for label, places, meaning in (
            ("unnumbered", self.unnumbered, "verses taken from the words between the chapter's start and verse 2"),
            ("closing", self.closing_lines, "verses ending with the chapter's closing line"),
            ("notes", self._moved, "verses with only a note, which is now at the nearest verse"),
        ):
            if places:
                yield label, f"{counted(len(places), meaning)}: {some_places(places, 20)}"


def _counted(counts: Counter[str]) -> str:
    return ", ".join(counted(count, what) for what, count in counts.most_common())
