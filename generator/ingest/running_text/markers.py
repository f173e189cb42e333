"""What each USFM marker means for the text and its markup. USX and USFX name their styles the same way."""

import re
from functools import lru_cache
from typing import NamedTuple

from generator.model.markup import MAX_LEVEL


class Style(NamedTuple):
    role: str
    """What becomes of the text. It stays in the verse for `inline`, `capitals` and `block`. It is a paragraph beside
    the verses for `title`, `heading`, `annotation`, `book name`, `other name`, `skip` and a metadata key. It is taken
    out of the sentence for `note`, and for `dropped`, which is only counted."""
    mark: str = ""
    """The kind of mark that it makes, the sort of heading that it is, or what the report calls a dropped thing."""
    level: int | None = None
    before: int = 0
    """The verse that it says it stands before."""
    then: str = ""
    """The break that follows the end of an XML element, as prose follows a poem."""
    in_page: str = ""
    """What it makes in a preface or a glossary, where that does not follow from its role. See _IN_PAGE."""


INLINE, BLOCK, SKIP = Style("inline"), Style("block"), Style("skip")
RAISED, UNKNOWN = Style("inline", "raised"), Style("inline", "unknown")
"""These make no mark. Text in them may be no part of the verse."""


def table(styles: dict[str, str]) -> dict[str, Style]:
    """From `{"role:mark": "name name"}`."""
    return {name: Style(*key.partition(":")[::2]) for key, names in styles.items() for name in names.split()}


_BY_MARKER = table(
    {
        "block": "nb th thr thc tc tcr tcc pb",
        "block:paragraph": "p m po pr cls pmo pm pmc pmr pi mi pc ph phi ps psi",
        "block:line": "q qr qc qm",
        "block:stanza": "b sd",
        "block:item": "lh li lf lim tr",
        "title": "d",
        "closing": "qd",
        "heading": "s se",
        "heading:major": "ms mse",
        "heading:acrostic": "qa",
        "heading:speaker": "sp",
        "book name": "h",
        "other name": "toc toca",
        "skip": "id ide usfm sts rem restore mt mte cl cp periph ib ie",
        "annotation:argument": "cd imt imte is ip ipi im imi ipq imq ipr ipc iq ili iot io iex",
        "annotation:parallel": "mr sr r",
        "annotation:note": "lit",
        "note:note": "f fe ef efe esb",
        "note:crossref": "x ex rq",
        "dropped:figures": "fig",
        "dropped:alternative verse or chapter numbers": "va vp ca",
        "dropped:pronunciations": "pro",
        "dropped": "fm efm cat",
        "capitals:divine": "nd",
        "inline:jesus": "wj",
        "inline:supplied": "add addpn",
        "inline:selah": "qs",
        "inline:quoted": "qt",
        "inline:emphasis": "em bd it bdit bk tl sls k sig qac",
        "inline:raised": "sup",
        "inline": "dc ord pn png no sc w wg wh wa wl ta rb ndx jmp ref litl lik liv ior iqt ts t xt vid",
    }
)
_WITH_LEVELS = frozenset({"pi", "mi", "ph", "q", "qr", "qc", "qm", "lh", "li", "lf", "lim", "tr", "s", "ms"})

_IN_PAGE = table({"title": "mt imt", "heading": "is iot periph", "item": "ili io", "name": "toc", "paragraph": "ib"})

NOTE_PARTS = {"fr": "origin", "xo": "origin", "cat": "origin", "fq": "anchor", "fk": "anchor", "xq": "anchor"}
"""The parts of a note that are not its text."""
UNREAD_ATTRIBUTES = {"rb": "ruby readings"}
"""What the report calls the attributes of these markers."""


@lru_cache(maxsize=1024)
def style(marker: str) -> Style | None:
    """None for a marker that is not USFM."""
    numbered, _, suffix = marker.lower().lstrip("+").partition("-")
    name = re.sub(r"\d+(?=e?$)", "", numbered)  # \s1e ends the section that \s1 opened.
    found = INLINE if name.startswith("z") else _BY_MARKER.get(name)
    if found and found.role == "inline" and suffix:
        return INLINE  # The milestone \qt-s names a speaker, and is no quotation of scripture.
    if found and name in _IN_PAGE:
        is_lower = _IN_PAGE[name].role == "heading" and level(numbered[len(name) :]) > 1
        found = found._replace(in_page="subheading" if is_lower else _IN_PAGE[name].role)
    return found._replace(level=level(numbered[len(name) :])) if found and name in _WITH_LEVELS else found


def level(digits: str) -> int:
    return min(max(int(digits[:2]), 1), MAX_LEVEL) if digits.isdecimal() else 1
