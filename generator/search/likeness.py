"""Which English words could be spellings of one another. Both clients screen a site's table of spellings with this."""

from pathlib import Path
from typing import TypedDict

from generator.protocol.grammar import rewrites
from generator.protocol.patterns import rewrite
from generator.protocol.search_tables import WordRules
from generator.protocol.substitution import Substitution
from generator.search import english, words
from generator.search.variants import AMERICAN

DISTINCT_WORDS = Path(__file__).with_name("distinct-english.txt")
"""Modern words that `outline` would confuse, such as "god" and "good". None of them is a spelling of another word."""

_VOWEL, _CONSONANT = "[aeiou]", "[b-df-hj-np-tv-z]"

_LIKENESS = [
    *AMERICAN,
    # Words that no rule explains.
    ("^&$", "and"),
    ("^þe?$", "the"),
    ("^hie(?=r)", "je"),
    ("^thorow", "through"),
    ("^moe$", "more"),
    ("^chus", "choos"),
    ("^doung", "dung"),
    ("^bin$", "been"),
    ("^sayeth$", "saith"),
    ("^charet", "chariot"),
    ("^[uv]erely$", "verily"),
    (" ", ""),
    # Letters that printers used for one another, or left out.
    ("[vw]", "u"),
    ("j|(?<=.)y|y(?![aeiou])", "i"),
    ("ph", "f"),
    ("(?<=c)h(?=[ar])|(?<=[aeiou])h$", ""),
    ("(?<=^i)s(?=l)|(?<=kin)d(?=r)|(?<=m)be?$", ""),
    ("(?<=p)t$", "d"),
    ("c(?=[ei]|ae)|z", "s"),
    ("c?k|que$", "c"),
    ("(?<=.)mp(?=t)", "n"),
    ("^e(?=[mn].(?!e?s?$))", "i"),
    # Vowels that have changed.
    ("(?<=.)e+[ai]?|ai|ie(?=.)|ae", "e"),
    ("oa|ou", "o"),
    ("au(?=e?n)", "a"),
    ("(?<=.)(?:e|i$|ie$)", ""),
    (r"(.)(?=\1)", ""),
    # Vowels tell short words apart, such as "loved" and "lived", but seldom one of four consonants.
    (rf"(?<=.){_VOWEL}(?<=^(?=(?:{_VOWEL}*{_CONSONANT}){{4}}).*)", ""),
]


class OwnRules(TypedDict):
    """What a client knows of words without asking a site."""

    english: WordRules
    oldEnglish: WordRules
    otherLanguages: WordRules
    respellings: list[Substitution]
    likeness: list[Substitution]
    distinct: str
    """DISTINCT_WORDS, with a space on each side of each."""
    englishText: str
    """A text that has one of these words is English, whatever its site says."""
    variantLetters: str
    """A pair of letters that a site may call the same: two Chinese characters."""


def own_rules() -> OwnRules:
    return {
        "english": words.rules(english=True, old=False),
        "oldEnglish": words.rules(english=True, old=True),
        "otherLanguages": words.rules(english=False, old=False),
        "respellings": rewrites([*english.RESPELLINGS, *AMERICAN]),
        "likeness": rewrites(_LIKENESS),
        "distinct": f" {' '.join(DISTINCT_WORDS.read_text(encoding='utf-8').split())} ",
        "englishText": r"\b(?:[Tt]h(?:e|at|ou|y|ey)|shal[lt]|you|with|which|hi[ms])\b",
        "variantLetters": r"^\p{sc=Han}{2}$",
    }


def outline(word: str) -> str:
    """Two folded words are alike if they have the same one."""
    return rewrite(word, rewrites(_LIKENESS))
