"""Finds the references in a page's text, with the same script by which the embed finds them on other sites."""

import re
from collections.abc import Sequence
from functools import cache

from generator import bundled
from generator.build.files import tables
from generator.build.files.scripture import Scripture
from generator.build.pages import embed
from generator.features.content.markdown import Linker
from generator.javascript import bundling
from generator.javascript.engine import Engine
from generator.protocol import addresses


def linker(scripture: Scripture) -> Linker:
    vocabulary = embed.vocabulary(scripture.source.metadata, tables.of_source(scripture))
    home = scripture.site.path + scripture.source.prefix

    def link(texts: Sequence[str]) -> list[list[tuple[str, str | None]]]:
        found = _engine().call("pieces", [vocabulary, texts], {})
        return [[(words, ref and home + page_of(ref)) for words, ref in pieces] for pieces in found]

    return link


def page_of(ref: str) -> str:
    """The address that shows a canonical passage."""
    if found := re.fullmatch(r"(\w+)\.(\d+)(?:\.(\d+(?:-\d+)?))?", ref):
        return addresses.chapter_page(found[1], int(found[2])) + (addresses.anchor(found[3]) if found[3] else "")
    return f"{addresses.PASSAGE_PAGE}?ref={ref}"


@cache
def _engine() -> Engine:
    return Engine(bundling.script(bundled.TEMPLATES / "embed/in-a-build.js"))
