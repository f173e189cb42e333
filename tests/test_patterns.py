import re

from generator import bundled


def test_no_group_is_repeated_possessively():
    """Before Python 3.11.5, and so on Debian 12, (?:x)++ keeps part of a repeat that failed. (?>(?:x)+) is sound."""
    possessive = re.compile(r"(?<!\\)\)(?:[*+?]|\{[0-9,]+\})\+")
    assert [path.name for path in bundled.PACKAGE.rglob("*.py") if possessive.search(path.read_text("utf-8"))] == []
