"""Hebrew may write a vowel with the letter vav or yod, or leave it to the points. Modern spelling writes more."""

import re
import unicodedata
from collections.abc import Iterator, Mapping

SHORTER_SPELLINGS = [
    ("(?<=..)(?<=ו)ו|(?<=..)(?<=י)י", ""),
    ("(?<=^.[^ו]*)ו(?=.)", ""),
    ("(?<=.)ו(?=[^ו]+$)", ""),
    ("(?<=^.[^י]*)י(?=.)", ""),
    ("(?<=.)י(?=[^י]+$)", ""),
]
"""For a typed word that the text lacks: a doubled letter as one, and no first or last vav or yod within the word."""

_HIRIQ, _PATAH_OR_QAMATS, _HOLAM, _QUBUTS, _DAGESH = "\u05b4", "[\u05b7\u05b8]", "\u05b9", "\u05bb", "\u05bc"
_VOWEL = "[\u05b0-\u05bb]"
_TO_POINTS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        ("[\u0591-\u05af\u05bd\u05c1\u05c2]", ""),
        (f"(?<=.)ו{_DAGESH}(?=[א-ת])", _QUBUTS),
        (_DAGESH, ""),
        (f"(?<=[א-ת])ו{_HOLAM}(?=.)", _HOLAM),
        (f"(?<={_HIRIQ})י(?=[א-ת])", ""),
        (f"{_PATAH_OR_QAMATS}י?{_HIRIQ}|{_HIRIQ}{_PATAH_OR_QAMATS}", "ai"),
    ]
]


def same_sounds(spellings: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Pairs of words whose points show that they differ only in such letters. `spellings` has each word as printed."""
    first_with: dict[str, str] = {}
    for word, printed in spellings.items():
        # Two letters are too often several words, of which only the commonest is seen here.
        if len(word) > 2 and re.search(_VOWEL, sound := unicodedata.normalize("NFD", printed)):
            for pattern, replacement in _TO_POINTS:
                sound = pattern.sub(replacement, sound)
            if (other := first_with.setdefault(sound, word)) != word:
                yield other, word
