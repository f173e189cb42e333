"""Gathers a text's preface, introductions and glossary, and writes each as Markdown."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter

from generator.ingest import limits
from generator.ingest.running_text.markers import BLOCK, Style
from generator.model import edition_pages
from generator.model.collector import fold_spaces
from generator.model.markup import Mark

_SPECIAL = re.compile(r"[\\`*_\[\]<|~#]|&(?=#?\w+;)")
_STARTS = {"title": "## ", "heading": "## ", "subheading": "### ", "item": "- "}
_BY_ROLE = {"heading": "heading", "book name": "name", "other name": "skip", "skip": "skip"}
_BOLD = {"k", "bd"}
_EMPHASIS = {"keyword": "**", "emphasis": "*", "": ""}


@dataclass
class _Block:
    kind: str
    """A key of _STARTS, `paragraph`, `name` for a short title, or `skip`."""
    runs: list[tuple[str, str]] = field(default_factory=list)
    """The key in _EMPHASIS of each piece of its text, and that piece."""

    @property
    def text(self) -> str:
        return fold_spaces("".join(text for _, text in self.runs))


class FoundPage:
    def __init__(self, file: str) -> None:
        self.file, self._length = file, 0
        self._blocks = [_Block("paragraph")]

    def start(self, style: Style) -> None:
        by_role = "item" if style.mark == "item" else _BY_ROLE.get(style.role, "paragraph")
        self._blocks.append(_Block(style.in_page or by_role))
        self._count(1)

    def add_note(self, note: Mark) -> None:
        self.add(f" ({note.text})")

    def add(self, text: str, spans: Mapping[str, str] | None = None) -> None:
        """`spans` has the kind of each that is open, by its marker."""
        spans = spans or {}
        emphasis = "keyword" if spans.keys() & _BOLD else "emphasis" if "emphasis" in spans.values() else ""
        self._count(len(text))
        self._blocks[-1].runs.append((emphasis, text))

    def _count(self, length: int) -> None:
        self._length += length
        limits.check(self.file, self._length, limits.PAGE_CHARACTERS)

    def markdown(self, name: str) -> str:
        """Empty if it has only titles."""
        names = [block.text for block in self._blocks if block.kind == "name" and block.text]
        blocks = [block for block in self._blocks if block.kind not in ("name", "skip") and block.text]
        opening = next((n for n, block in enumerate(blocks) if block.kind != "title"), None)
        if opening is None:
            return ""
        title = " ".join(block.text for block in blocks[:opening]) or [*names, name.replace("_", " ").capitalize()][0]
        lines = [f"# {_escaped(title)}\n"]
        for is_list, alike in groupby(blocks[opening:], lambda block: block.kind == "item"):
            lines.append(("\n" if is_list else "\n\n").join(map(_line, alike)) + "\n")
        return "\n".join(lines)


class FoundPages:
    def __init__(self) -> None:
        self._pages: dict[str, FoundPage] = {}
        self.copied: dict[str, str] = {}
        """Those of an export or a source's folder, which are Markdown already."""

    def open(self, name: str, file: str) -> FoundPage:
        page = self._pages.setdefault(name, FoundPage(file))
        page.start(BLOCK)
        return page

    def markdown(self, passed_over: list[str]) -> dict[str, str]:
        """`passed_over` is given the name of each that has only titles."""
        written = {name: text for name, page in self._pages.items() if (text := page.markdown(name))}
        passed_over += [f"{page.file} ({name})" for name, page in self._pages.items() if name not in written]
        return edition_pages.in_order(written | self.copied)


def _line(block: _Block) -> str:
    line = ""
    for emphasis, runs in groupby(block.runs, itemgetter(0)):
        text = re.sub(r"\s+", " ", "".join(text for _, text in runs))
        # Markdown takes a sign for emphasis only beside a letter.
        before, words, after = (
            re.split(r"(\w(?:.*\w)?)", text) if emphasis and re.search(r"\w", text) else (text, "", "")
        )
        sign = _EMPHASIS[emphasis] if words else ""
        line += f"{_escaped(before)}{sign}{_escaped(words)}{sign}{_escaped(after)}"
    line = re.sub(r"^(\d+)(?=[.)] )|^(?=[-+=>])", lambda found: f"{found[0]}\\", fold_spaces(line))
    return _STARTS.get(block.kind, "") + line


def _escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)
