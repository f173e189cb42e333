"""What each language is called. The table is shipped, so that a site's bytes do not depend on a library's version."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

TABLE = Path(__file__).with_name("language_names.tsv")


class Language(NamedTuple):
    tag: str
    """With no script or region."""
    three_letters: str
    english: str
    own: str = ""


@cache
def of(language: str) -> Language:
    """For any tag. One that is not known is its own name."""
    code = language.lower().partition("-")[0]
    if not (row := re.search(rf"\n{re.escape(code)}\t(.*)", _table())):
        return Language(code, code, code)
    first, *names = row[1].split("\t")
    if names:
        return Language(code, first, *names)
    usual = of(first)  # The row is that of another code for the same language.
    return usual._replace(three_letters=code) if len(code) == 3 else usual


@cache
def _table() -> str:
    return TABLE.read_text("utf-8")
