"""The steps that turn the upstream 1611 transcription into the protocol's own text."""

import html
import re
from dataclasses import replace

from generator import bundled
from generator.model.collector import fold_spaces
from generator.model.edition import Edition, Metadata
from generator.store import registry

ID = "kjv-1611"
METADATA = Metadata(
    name="King James Version (1611)",
    language="en",
    license="Public domain",
    provenance="The 1611 transcription in github.com/aruljohn/Bible-kjv-1611, at 8ef0668. It lost the small capitals "
    "of the divine name, which are restored from the 1769 text. Psalm titles and headings also come from the 1769 "
    "text, in its spelling; they are outside the Merkle tree.",
)

_NAME = re.compile(r"\b(LORD|Lord|GOD|God|[IJ]EHOVAH|[IJ]ehovah)(?=(?:'?s)?\b)", re.ASCII)

# The live service has these, where the two texts do not have the same names.
_EXCEPTIONS = {
    "is.3.17": ["LORD", "LORD"],
    "am.9.1": ["LORD"],
    "zc.4.14": ["LORD"],
    "zc.9.14": ["Lord", "Lord", "God"],
    "ml.1.14": ["LORD", "LORD"],
}


def restore(edition: Edition, modern: Edition) -> Edition:
    """Decode the transcription's HTML entities, and give the divine name its capitals back."""
    model = dict(modern.verses())
    chapters = []
    for chapter in edition.chapters:
        refs = {n: f"{chapter.ref}.{n}" for n in chapter.verses}
        verses = {
            n: _recase(
                fold_spaces(html.unescape(text)), _EXCEPTIONS.get(refs[n]) or _NAME.findall(model.get(refs[n], ""))
            )
            for n, text in chapter.verses.items()
        }
        chapters.append(replace(chapter, verses=verses))
    return replace(edition, chapters=tuple(chapters))


def with_apocrypha(edition: Edition, modern: Edition) -> Edition | None:
    """The transcription with all its books, if this is it: that is, if its 66 books give the protocol's root."""
    restored = with_titles(restore(edition, modern), modern)
    sixty_six = tuple(chapter for chapter in restored.chapters if chapter.book.testament != "DC")
    if not sixty_six or Edition(METADATA, sixty_six).root != registry.parse(bundled.CORPUS).entry(ID).root:
        return None
    note = "The 1769 text has no Apocrypha, so the divine name in those books is as it was transcribed."
    name = "King James Version (1611), with the Apocrypha" if len(sixty_six) < len(edition.chapters) else METADATA.name
    return replace(restored, metadata=replace(METADATA, name=name, provenance=f"{METADATA.provenance} {note}"))


def with_titles(edition: Edition, modern: Edition) -> Edition:
    models = {chapter.ref: chapter for chapter in modern.chapters}
    chapters = (
        replace(chapter, title=model.title, headings=model.headings) if (model := models.get(chapter.ref)) else chapter
        for chapter in edition.chapters
    )
    return replace(edition, chapters=tuple(chapters))


def _recase(text: str, names: list[str]) -> str:
    if [_plain(name) for name in _NAME.findall(text)] != [_plain(name) for name in names]:
        return text
    models = iter(names)
    return _NAME.sub(lambda found: found[1].upper() if next(models).isupper() else found[1].capitalize(), text)


def _plain(name: str) -> str:
    return name.lower().replace("j", "i")
