"""How the words of a name become keys. resolver/names.js does the same to a query, by the same rules."""

from collections.abc import Iterable
from functools import cache
from itertools import pairwise

import regex

from generator.features.search.language import english, words
from generator.features.search.tables import KeyRules
from generator.protocol.references.grammar import rewrites
from generator.protocol.references.patterns import rewrite

_ENGLISH_STEMMING = [
    ("(?<=..)(?:ie[sd]|iness)$", "y"),
    ("(?<=...)ness$|(?<=..[^s])s$", ""),
    ("(?<=...)(?:ing|ed|eth)$", ""),
    ("(?<=...)our$", "or"),
    ("(?<=...)e$", ""),
    (r"([b-df-hj-np-tv-z])(?=\1$)", ""),
]
_STEMMING = {
    "ar": [("^(?:[وفب]?ال|لل)(?=...)", "")],
    "he": [("^ו?ה?(?=...)", "")],
    "ko": [("(?<=^(?:[\u1100-\u115f][\u1160-\u11ff]+){2}).+", "")],
}
_FIRST_LETTERS = [("(?<=^.{5}).+", "")]
"""Forms of one word mostly start alike, and a few thousand names have few others that do."""

SLIGHT = "."
"""The key of a slight word starts with this, so that "inn" is not "in"."""

_NUMBERS = "2 two 3 three 4 four 5 five 6 six 7 seven 8 eight 9 nine 10 ten 12 twelve 40 forty 70 seventy"
_IGNORED = "the a an of and"
_SLIGHT = """
about after against all am any are as at be before being bible biblical but by can deal dealing did do does during
feel feeling for from get gets has have he help her him his how i if im in into is it its me my not on or our out over
passage shall she should so someone story that their them there they this thou through thy to unto up us verse was we
what when where which who why will with ye you your
"""
"""They count for little in a name or a query."""


def rules(language: str, characters: Iterable[str] = ()) -> KeyRules:
    if language != "en":
        stemming = rewrites(_STEMMING.get(language, _FIRST_LETTERS))
        word_rules = words.rules_of_text(language, set(characters))
        return {"words": word_rules, "irregular": {}, "stemming": stemming, "ignored": [], "slight": []}
    numbers = _NUMBERS.split()
    irregular = english.IRREGULAR | dict(zip(numbers[::2], numbers[1::2], strict=True))
    stemming = rewrites(_ENGLISH_STEMMING)
    return {
        "words": words.rules(english=True, old=False),
        "irregular": irregular,
        "stemming": stemming,
        "ignored": _IGNORED.split(),
        "slight": _SLIGHT.split(),
    }


def rules_for_any_language(letters: str) -> KeyRules:
    """For names whose language is not stated. English rules do no harm to another language in Latin letters."""
    for language, script in (("zh", "Han"), ("ko", "Hangul"), ("ar", "Arabic"), ("he", "Hebrew"), ("ru", "Cyrillic")):
        if 4 * len(regex.findall(rf"\p{{{script}}}", letters)) > len(letters):
            return rules(language, letters)
    return rules("en")


class Keys:
    def __init__(self, table: KeyRules) -> None:
        self._table, self._cutter, self._stem = table, words.Words(table["words"]), cache(self._stemmed)

    def of(self, name: str) -> set[str]:
        """In a script without spaces, each two characters in a row are a key."""
        forms = [form for form, _, _ in self._cutter.spans(name) if form not in self._table["ignored"]]
        characters = [form for form in forms if self._cutter.unspaced(form)]
        pairs = characters if len(characters) == 1 else map("".join, pairwise(characters))
        return {*pairs, *(self._stem(form) for form in forms if form not in characters)}

    def _stemmed(self, form: str) -> str:
        if form in self._table["slight"]:
            return SLIGHT + form
        return rewrite(self._table["irregular"].get(form, form), self._table["stemming"])
