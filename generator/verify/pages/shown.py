"""Checks what a page must get right in any design: its scripture, its heading and the roots that it shows."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

from generator.fetch.mounts import Mount
from generator.model.canon import BOOKS
from generator.verify import hashes
from generator.verify.expected import Expected
from generator.verify.pages import typeset
from generator.verify.pages.elements import Element, StartTag, elements

_PLACEHOLDER = "harness-scripture"
_HASH_EXAMPLE = re.compile(r'^ref, text = "(.*?)", (.*)\nassert .* == "(.*)"$', re.MULTILINE)
_SHOWN_ROOT = re.compile(r"[Rr][Oo][Oo][Tt]\b[^\n]{0,20}?(?<![0-9A-Za-z])([0-9a-fA-F]{12,64})\b")
_ORIGIN = re.compile(r"(?:<dt>Origin</dt><dd>|<dd data-origin>)<bdi>[^<]*")
_VERSE_ANCHOR = re.compile(r"v\d+")
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_NOT_SHOWN = {"template", "noscript", "textarea", "title", "select", "iframe", "noembed", "noframes", "del", "s"}
_SET_APART = ("h1", "header", "footer", "aside", "nav", "figure", "dialog", "button")
"""The elements in which a design may put its own words inside #chapter."""


def chapter_faults(html: str, expected: Expected, ref: str) -> Iterator[str]:
    """A design gets the verses as one ready piece of HTML, so that piece must be on the page once, unchanged."""
    scripture = typeset.ShownScripture(html)
    if (altered := typeset.first_altered(scripture, expected, ref)) or _PLACEHOLDER in html.lower():
        yield f"{altered or f'the text of {ref}'} is not as in the source"
        return
    page = elements(f"{html[: scripture.start]}<{_PLACEHOLDER}></{_PLACEHOLDER}>{html[scripture.end :]}")
    place = next((element for element in page if element.tag == _PLACEHOLDER), None)
    if place is None or any(map(_hides, place.ancestors)):
        yield "its verses are hidden"
    yield from _misquotations(page, expected)
    document = expected.passage(ref)
    facts = {"data-chapter": ref, "data-display": document["display"], "data-root": expected.root}
    facts["data-quartet"] = document["quartet"].removesuffix(".0")
    note_ids = {f"note-{note['n']}" for note in scripture.notes}
    for element in page:
        attributes = element.attributes
        if not facts.keys().isdisjoint(attributes):
            yield from (f"wrong {name}" for name, value in facts.items() if attributes.get(name, value) != value)
        if _VERSE_ANCHOR.fullmatch(attributes.get("id", "")) or "verse" in attributes.get("class", "").split():
            yield "it has a verse that is not in the source"
        elif attributes.get("id") in note_ids:
            yield "it has a note that is not in the source"
        elif attributes.get("id") == "chapter" and (added := element.text(_SET_APART).strip()):
            yield f"{added[:40]!r} stands with the verses. A design's own words go in a header, footer or aside"
        elif element.tag == "h1" and not _is_true_heading(element, expected, ref):
            yield f"its heading, {element.text()[:40]!r}, is not {document['display']}"


def quotation_faults(html: str, expected: Expected) -> Iterator[str]:
    """For a page that is no chapter, but may quote verses."""
    return _misquotations(elements(html), expected)


def root_faults(text: str, expected: Expected, mounts: list[Mount]) -> Iterator[str]:
    """Each hash that follows the word "root" is this source's, or that of a source which was just named."""
    # An edition's provenance is free text, and may give the root of the edition that it corrects.
    text = _ORIGIN.sub("", text, count=1)
    for found in _SHOWN_ROOT.finditer(text):
        before = text[max(found.start() - 120, 0) : found.start()]
        roots = chain([expected.root], (str(mount.root) for mount in mounts if mount.source in before))
        if not any(root.startswith(found[1].lower()) for root in roots):
            yield "it shows a false root"


def hash_example_faults(guide: str, expected: Expected) -> Iterator[str]:
    """A guide's worked example has a verse of the source, and that verse's leaf."""
    for ref, literal, leaf in _HASH_EXAMPLE.findall(guide):
        text = expected.texts.get(ref)
        if text is None or literal != json.dumps(text, ensure_ascii=False) or leaf != hashes.leaf(ref, text):
            yield "its example of a hash is not a verse of the source"


def _misquotations(page: list[Element], expected: Expected) -> Iterator[str]:
    for element in page:
        if ref := element.attributes.get("data-ref"):
            has_markup = any(isinstance(child, Element) for child in element.children)
            if expected.texts.get(ref) != element.text() or has_markup:
                yield "a verse is not as in the source"
        if (book := element.attributes.get("data-introduction")) and not _is_introduction(element, expected, book):
            yield "its introduction is not as in the source"


def _is_introduction(element: Element, expected: Expected, book: str) -> bool:
    marks = (mark for ref in expected.books.get(book, []) for mark in expected.layers.get("markup", {}).get(ref, []))
    return element.text().split() == [
        word for mark in marks if mark["kind"] == "argument" for word in mark["text"].split()
    ]


def _hides(element: StartTag) -> bool:
    style = element.attributes.get("style", "")
    return element.tag in _NOT_SHOWN or "hidden" in element.attributes or bool(_HIDING_STYLE.search(style))


def _is_true_heading(heading: Element, expected: Expected, ref: str) -> bool:
    """No h1 may cite another chapter, and the one in #chapter must cite this one."""
    verse = expected.chapters[ref][0]
    name, number = verse["book"]["name"], str(verse["chapter"])
    own_names = (name.lower(), "psalm" if name == "Psalms" else name.lower(), "chapter")
    citations = _citation((name, *expected.names.values())).findall(heading.text())
    if any(book.lower() not in own_names or str(int(n[:9])) != number for book, n in citations):
        return False
    return bool(citations) or all(element.attributes.get("id") != "chapter" for element in heading.ancestors)


@lru_cache(maxsize=1)
def _citation(own_names: tuple[str, ...]) -> re.Pattern[str]:
    names = sorted({*own_names, *(book.name for book in BOOKS), "Psalm", "Chapter"}, key=len, reverse=True)
    return re.compile(rf"(?<!\w)({'|'.join(map(re.escape, names))})\W+(?:chapter\W+)?(\d+)", re.IGNORECASE)
