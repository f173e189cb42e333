"""What differs between two editions, word by word."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from generator.model.canon import BY_ID
from generator.model.edition import Edition


@dataclass(frozen=True)
class Change:
    ref: str
    """A verse, or the label of a title, heading or bridge."""
    before: str | None
    after: str | None

    @property
    def kind(self) -> str:
        return "added" if self.before is None else "removed" if self.after is None else "changed"

    def words(self) -> Iterator[tuple[str, str]]:
        """(`equal`, `delete` or `insert`, a run of words)"""
        old, new = (text.split(" ") if text else [] for text in (self.before, self.after))
        for tag, i, j, k, m in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
            if j > i:
                yield "equal" if tag == "equal" else "delete", " ".join(old[i:j])
            if m > k and tag != "equal":
                yield "insert", " ".join(new[k:m])


def changes(first: Edition, second: Edition) -> list[Change]:
    before, after = _rows(first), _rows(second)
    labels = [label for label in before.keys() | after.keys() if before.get(label) != after.get(label)]
    return [Change(label, before.get(label), after.get(label)) for label in sorted(labels, key=_reading_order)]


def differing_orders(first: Edition, second: Edition) -> tuple[list[str], list[str]] | None:
    """The books that both have, in the reading order of each, if those differ."""
    before = [book.id for book in first.reading_order if book in second.books]
    after = [book.id for book in second.reading_order if book in first.books]
    return None if before == after else (before, after)


def _rows(edition: Edition) -> dict[str, str]:
    rows: dict[str, str] = {}
    for chapter in edition.chapters:
        for label, text in chapter.rows():
            rows[label] = f"{rows[label]} / {text}" if label in rows else text
    return rows


def _reading_order(label: str) -> tuple[int, int, int, bool, str]:
    book, chapter, verse, *heading = label.split(".")
    return (
        BY_ID[book].ordinal,
        int(chapter),
        0 if verse == "title" else int(verse.partition("-")[0]),
        not heading,
        label,
    )
