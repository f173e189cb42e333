"""Reads the scripture on a chapter's page, and compares its words, numbers and notes with the export.

The patterns here are a grammar of the tags that any release has used for scripture. None of them can hide or add a
word, so any arrangement of them is accepted. Whether it is the one that the build makes is for the rebuild to say.
"""

import re
from collections.abc import Iterator
from html import unescape
from urllib.parse import urlsplit

from generator.verify.expected import Document, Expected, page_of

_TEXT = r"[^<&]*(?:&(?:amp|lt|gt|quot|#x27);[^<&]*)*"
_SPAN = "(?:jesus|supplied|divine|selah|quoted|emphasis|part|capitals)"
_STYLED = rf'class="{_SPAN}(?: {_SPAN})*(?: closing)?"(?: data-part="[a-z]")?>(?!<){_TEXT}'
_CALLER = (
    r'<span class="caller"><button type="button" popovertarget="note-[0-9]+" '
    r'lang="[^"<>]+" aria-label="[^"<>]+"></button></span>'
)
_RUN = rf"<i {_STYLED}</i>|<span {_STYLED}</span>|{_CALLER}"
_LINE = rf'<span class="(?:line|item) level-[1-9](?: spaced)?">{_TEXT}(?:(?:{_RUN}){_TEXT})*</span>'
_BREAK = r'<br>|<span class="paragraph(?: spaced)?"></span>'
_WORDS = rf'(?:<span class="pilcrow">[¶ ]+</span>)?{_TEXT}(?:(?:{_RUN}|{_LINE}|{_BREAK}){_TEXT})*'
_SPACE = r"[ \t\r\n]*"

_TITLE = re.compile(rf'<p class="title" data-ref="(?P<ref>[\w.]+\.title)">(?P<words>{_WORDS})</p>{_SPACE}')
_HEADING = re.compile(
    rf'<h2(?: class="(?:level-[1-9]|major|speaker|acrostic)")? '
    rf'data-ref="(?P<ref>[\w.]+\.heading)">(?P<words>{_TEXT})</h2>{_SPACE}'
)
_PARAGRAPH = re.compile(
    r'<p(?: class="(?:lines|prose|prose indented|poetry)(?: spaced)?")?>(?=<span class="(?:verse|continued)")'
)
_VERSE = re.compile(
    r'<span class="verse" id="v(?P<n>[0-9]+)">(?P<anchors>(?:<span id="v[0-9]+"></span>)*)'
    rf'<a href="#v(?P=n)">(?P<label>[\d–]+)</a><span data-ref="(?P<ref>[\w.]+\.(?P=n))">(?P<words>{_WORDS})</span>'
    rf"{_SPACE}</span>"
)
_CONTINUED = re.compile(
    rf'<span class="continued"><span data-ref="(?P<ref>[\w.]+\.[0-9]+)">(?P<words>{_WORDS})</span>{_SPACE}</span>'
)
"""The rest of a verse, after a heading inside it."""
_PARAGRAPH_END = re.compile(f"</p>{_SPACE}")
_NOTES = re.compile(f'<div class="footnotes">{_SPACE}')
_LINK = re.compile(r'<a href="([^"<]*)" dir="auto">([^<]*)</a>')
_PARALLEL = re.compile(rf'<p class="parallel">(?P<words>{_TEXT}(?:{_LINK.pattern}{_TEXT})*)</p>{_SPACE}')
_NOTE = re.compile(
    r'<div class="footnote" id="note-(?P<n>[0-9]+)" role="note" popover><b><sup>[a-z]</sup>(?P<verse>[0-9]*)</b> '
    rf'(?:<i>(?P<anchor>{_TEXT})</i> )?<span dir="auto">(?P<text>{_TEXT})</span>(?P<links>(?: {_LINK.pattern})*)</div>'
    + _SPACE
)
_NOTES_END = re.compile("</div>")
_START = re.compile(
    r'<(?:p|h2)(?: class="[\w-]+")? data-ref="[\w.]+\.(?:title|heading)">|<p class="parallel">|' + _PARAGRAPH.pattern
)
_TAG = re.compile("<[^>]*>")
_CALLED = re.compile('popovertarget="note-([0-9]+)"')
_TARGET = re.compile(r"(\w+\.[0-9]+)(?:\.([0-9]+))?(?:-[0-9.]+)?")


class ShownScripture:
    """The first stretch of a page that follows the grammar. It lies from `start` to just before `end`."""

    def __init__(self, html: str) -> None:
        self._html = html
        self.start = self.end = found.start() if (found := _START.search(html)) else 0
        self.rows: list[re.Match[str]] = []
        """The title, headings, verses and their continuations."""
        self.notes: list[re.Match[str]] = []
        self.parallels: list[tuple[int, str]] = []
        """For each line that names parallel passages, how many verses are above it, and its HTML."""
        self.is_closed = self._read_rows() and self._read_notes()

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self._html, self.end):
            self.end = found.end()
        return found

    def _read_rows(self) -> bool:
        while True:
            if row := self._take(_TITLE) or self._take(_HEADING):
                self.rows.append(row)
            elif line := self._take(_PARALLEL):
                self.parallels.append((sum(row.re is _VERSE for row in self.rows), line["words"]))
            elif not self._take(_PARAGRAPH):
                return True
            else:
                while row := self._take(_VERSE) or self._take(_CONTINUED):
                    self.rows.append(row)
                if not self._take(_PARAGRAPH_END):
                    return False

    def _read_notes(self) -> bool:
        if not self._take(_NOTES):
            return True
        while note := self._take(_NOTE):
            self.notes.append(note)
        return bool(self._take(_NOTES_END))


def first_altered(scripture: ShownScripture, expected: Expected, ref: str) -> str | None:
    """Names the first thing that is not as in the export."""
    rows, wanted = scripture.rows, list(_wanted_rows(expected, ref))
    # The title may stand above or below the headings that come before the first verse.
    top = next((place for place, row in enumerate(rows) if row.re is _VERSE), 0)
    rows = sorted(rows[:top], key=lambda row: row.re is not _TITLE) + rows[top:]
    bridges = {str(each["first"]): each["last"] for each in expected.apparatus.get(ref, {}).get("bridges", [])}
    for row, (label, text, is_continued) in zip(rows, wanted, strict=False):
        if (
            row["ref"] != label
            or (row.re is _CONTINUED) != is_continued
            or unescape(_TAG.sub("", row["words"])) != text
        ):
            return label
        if row.re is _VERSE and not _has_its_number(row, bridges.get(row["n"])):
            return label
    if len(rows) < len(wanted):
        return wanted[len(rows)][0]
    if len(rows) > len(wanted) or not scripture.is_closed:
        return f"the text of {ref}"
    has_notes = _has_its_notes(scripture, expected, ref) and _has_its_parallels(scripture, expected, ref)
    return None if has_notes else f"a note on {ref}"


def _wanted_rows(expected: Expected, ref: str) -> Iterator[tuple[str, str, bool]]:
    """(label, text, whether it continues a verse). A verse is cut at each heading inside it."""
    inner = sorted(_marks(expected, ref, "inner_heading"), key=lambda mark: mark["start"])
    for label, text in expected.rows(ref):
        start = 0
        for mark in (mark for mark in inner if f"{ref}.{mark['verse']}" == label):
            if mark["start"] > start:
                yield label, text[start : mark["start"]], start > 0
            yield f"{label}.heading", mark["text"], False
            start = mark["start"]
        yield label, text[start:], start > 0


def _marks(expected: Expected, ref: str, *kinds: str) -> list[Document]:
    return [mark for mark in expected.layers.get("markup", {}).get(ref, []) if mark["kind"] in kinds]


def _has_its_number(verse: re.Match[str], last: int | None) -> bool:
    n = verse["n"]
    # A page writes the number in its language's digits.
    label = n if verse["label"] == n else re.sub(r"\d", lambda digit: str(int(digit[0])), verse["label"])
    if last is None:
        return label == n and not verse["anchors"]
    others = [str(other) for other in range(int(n) + 1, last + 1)]
    return label == f"{n}–{last}" and re.findall("[0-9]+", verse["anchors"]) == others


def _has_its_notes(scripture: ShownScripture, expected: Expected, ref: str) -> bool:
    """Each of the export's notes is called from its own verse, and the page has no other."""
    marks = _marks(expected, ref, "note", "crossref")
    marks.sort(key=lambda mark: (mark["verse"], mark["start"]))
    calls = [(row["ref"], n) for row in scripture.rows for n in _CALLED.findall(row["words"])]
    if calls != [(f"{ref}.{mark['verse'] or 'title'}", str(n)) for n, mark in enumerate(marks, 1)]:
        return False
    return len(scripture.notes) == len(marks) and all(
        note["n"] == str(n)
        and note["verse"] == str(mark["verse"] or "")
        and unescape(note["anchor"] or "") == mark.get("anchor", "")
        and unescape(note["text"]) == mark["text"]
        and [tuple(map(unescape, link)) for link in _LINK.findall(note["links"])] == list(_links(mark, expected))
        for n, (note, mark) in enumerate(zip(scripture.notes, marks, strict=True), 1)
    )


def _has_its_parallels(scripture: ShownScripture, expected: Expected, ref: str) -> bool:
    """A line's links are its own words, or else they follow those words."""
    cuts = {(mark["verse"], mark["start"]) for mark in _marks(expected, ref, "inner_heading")}

    def place(mark: Document) -> tuple[int, int]:
        """A line stands above its verse, unless it is under a heading inside it."""
        return mark["verse"], mark["start"] if (mark["verse"], mark["start"]) in cuts else 0

    marks = sorted(_marks(expected, ref, "parallel"), key=place)
    for (above, html), mark in zip(scripture.parallels, marks, strict=False):
        links = list(_links(mark, expected))
        wordings = (mark["text"], " ".join([mark["text"], *(words for _, words in links)]))
        if (
            above != sum((verse["verse"], 0) < place(mark) for verse in expected.chapters[ref])
            or unescape(_TAG.sub("", html)) not in wordings
            or [unescape(address) for address, _ in _LINK.findall(html)] != [address for address, _ in links]
        ):
            return False
    return len(scripture.parallels) == len(marks)


def _links(note: Document, expected: Expected) -> Iterator[tuple[str, str]]:
    """The address and the words of a link to each target that the edition has."""
    for target in note.get("targets", "").split():
        if (found := _TARGET.fullmatch(target)) and found[1] in expected.chapters:
            address = urlsplit(expected.home).path + page_of(found[1]) + (f"#v{found[2]}" if found[2] else "")
            numbers = target.partition(".")[2].replace(".", ":").replace("-", "–")
            yield address, f"{expected.chapters[found[1]][0]['book']['name']} {numbers}"
