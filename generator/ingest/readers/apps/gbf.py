"""The tags of theWord and MySword, which come from the General Bible Format: <FI> opens, and <Fi> closes."""

import re

from generator.ingest.readers.apps.tagged_verses import HTML
from generator.ingest.running_text.markers import table
from generator.model.canon import BOOKS

STYLES = HTML | table(
    {
        "inline:supplied": "fi",
        "inline:jesus": "fr",
        "inline:quoted": "fo",
        "inline": "fu pi pf nb",
        "block:paragraph": "cm",
        "block:new line": "cl ci",
        "heading": "ts",
        "note:note": "rf",
        "note:crossref": "rx",
        "of word:strong": "num",
        "of word:morph": "tvm",
        "of word:lemma": "lemma",
        "dropped:word tags with no text": "untranslated",
    }
)

_CLOSING = re.compile(r"<(F[irou]|Rf|Ts)\d?>")
_STRONGS = re.compile(r"<W([GH]\d{1,6})(x?)[a-z]?>")
_MORPHOLOGY = re.compile(r'<WT([^\s<>]*+)(?:\s++l(?:emma)?="([^"<>]*+)")?\s*+>')
_REFERENCE = re.compile(r"<RX\s*+(\d\d?)\.(\d{1,3})\.(\d{1,3})(?:-(\d{1,3})|\+(\d\d?))?\s*+>")


def as_elements(text: str) -> str:
    """With each tag's value as its text, and each closed as HTML's are."""
    text = _CLOSING.sub(r"</\1>", text)
    text = _STRONGS.sub(lambda tag: "<untranslated></untranslated>" if tag[2] else f"<num>{tag[1]}</num>", text)
    text = _MORPHOLOGY.sub(r"<tvm>\1</tvm><lemma>\2</lemma>", text)
    return _REFERENCE.sub(_cross_reference, text)


def _cross_reference(tag: re.Match[str]) -> str:
    book, chapter, first, last, more = (int(number or 0) for number in tag.groups())
    if not 1 <= book <= len(BOOKS):
        return tag[0]
    last = first + more if more else last
    return f"<rx>{BOOKS[book - 1].name} {chapter}:{first}{f'-{last}' if last else ''}</rx>"
