"""The pages that an edition has beside its books. Each is Markdown, and no root or pin covers it."""

from collections.abc import Mapping
from typing import Any

BY_USFM = {
    "FRT": "preface",
    "INT": "introduction",
    "OTH": "other",
    "BAK": "appendix",
    "GLO": "glossary",
    "CNC": "concordance",
    "TDX": "topical_index",
    "NDX": "names_index",
    **{f"XX{letter}": f"extra_{letter.lower()}" for letter in "ABCDEFG"},
}
"""Each page's name by USFM's code for it, in the order of a printed Bible."""
NAMES = tuple(BY_USFM.values())
IN_FRONT = ("preface", "introduction")


def in_order(pages: Mapping[str, str]) -> dict[str, str]:
    return {name: pages[name] for name in NAMES if name in pages}


def from_json(document: Any) -> dict[str, str]:
    """An export's pages. Raises ValueError or AttributeError for a wrong shape."""
    if any(name not in NAMES or not isinstance(text, str) for name, text in document.items()):
        raise ValueError("its pages are not texts by the names that this release knows")
    return in_order(document)
