"""Turns the attributes of a tagged word, as each format writes them, into a word of the words layer."""

import re
from collections.abc import Mapping
from functools import lru_cache

from generator.model.collector import fold_spaces
from generator.model.words import SEPARATOR, TaggedWord

# H0430 and strong:H430, and with what the Hebrew's editors add: prefixes (c/559, b:H7225), a letter or a plus (1035+).
_STRONGS = re.compile(
    r"(?:(?:x-)?strongs?:)?(?>(?:[a-z][/:])*)(?P<letter>[HG])?(?P<digits>[0-9]{1,6})(?:!?[a-z]|\+)?", re.IGNORECASE
)
_HEBREW_LETTERS = re.compile(r"[a-z](?>(?:/[a-z])*)")
"""Where the Open Scriptures Hebrew Bible has no number, or after one, these name a prefix or tell homonyms apart."""
_SCHEME = re.compile(r"(?<!\S)[\w.-]++:")
_GREEK = re.compile("[\u0370-\u03ff\u1f00-\u1fff]")
_MAX_STRONGS = 99_999
NO_NUMBER = "?"
"""Stands for a number that is not one of Strong's, until it has been counted for the report."""


def word(text: str, attributes: Mapping[str, str], testament: str) -> TaggedWord:
    """The keys are in lower case. They are those of USFM and USX, of OSIS, of USFX, or of Zefania."""
    get = attributes.get
    strongs = get("strong") or get("x-strong") or get("s") or get("str") or ""
    lemma = get("lemma") or get("x-lemma") or get("l") or ""
    morph = get("morph") or get("x-morph") or get("m") or get("rmac") or ""
    letter = "H" if testament == "OT" and not _GREEK.match(text) else "G"
    # unfoldingWord adds a digit to each Greek number. Any but 0 makes it a word that Strong does not list.
    has_extra_digit = morph.startswith("Gr,") or get("x-strong", "").startswith("G")
    numbers, lemma = _numbers_and_lemma(strongs, lemma, letter, has_extra_digit=has_extra_digit)
    return TaggedWord(text, numbers, lemma, _without_schemes(morph))


@lru_cache(maxsize=2**15)
def _numbers_and_lemma(strongs: str, lemma: str, letter: str, *, has_extra_digit: bool) -> tuple[tuple[str, ...], str]:
    """OSIS gives Strong's numbers as lemmas. `letter` is for a number that has none."""
    matches = [_STRONGS.fullmatch(each) for each in re.split(r"[\s,;|]+", strongs) if re.search(r"\d", each)]
    lemmas = []
    for each in lemma.split():
        if match := _STRONGS.fullmatch(each):
            matches.append(match)
        elif strongs or letter != "H" or not _HEBREW_LETTERS.fullmatch(each):
            lemmas.append(each)
    numbers = []
    for match in matches:
        digits = match["digits"] if match else ""
        number, added = divmod(int(digits or 0), 10 if has_extra_digit and len(digits) == 5 else 1)
        if not match or added or number > _MAX_STRONGS:
            numbers.append(NO_NUMBER)
        elif number:
            numbers.append(f"{(match['letter'] or letter).upper()}{number}")
    return tuple(dict.fromkeys(numbers)), _without_schemes(" ".join(lemmas))


@lru_cache(maxsize=2**13)
def _without_schemes(values: str) -> str:
    """`V-PAI-3S` for `robinson:V-PAI-3S`."""
    return fold_spaces(_SCHEME.sub("", values.replace(SEPARATOR, " ")))
