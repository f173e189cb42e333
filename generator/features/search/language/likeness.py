"""Which English words could be spellings of one another. A quotation's check trusts no other pair of spellings."""

from functools import cache
from pathlib import Path
from typing import TypedDict

from generator.features.search.language import english, words
from generator.features.search.language.variants import AMERICAN
from generator.features.search.tables import WordRules
from generator.protocol.references.grammar import rewrites
from generator.protocol.references.patterns import rewrite
from generator.protocol.references.substitution import Substitution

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

_OLD_PRINTING = [
    r"[AEaeio][lr]?u[aeioy]|\b[Vv][npst]|\bI[aeou]|[&þ]",
    r"(?:ll|mm|nn|rr|ss|ck|ld|lf|wn|ix|[aeo][aeio][dfklmnprt]|[a-z]{2}[lnrt]i)e\b",
    r"\b(?:(?:[BHhMmWwYy]|[Ss]h|b)ee|[dg]oe|al|wil|shal|shalbe|sonnes)\b",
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
    oldPrinting: str
    """Matches a sign of old spelling, as in "loue", "vnto", "Iesus", "sinne" or "hee"."""


@cache
def own_rules() -> OwnRules:
    return {
        "english": words.rules(english=True, old=False),
        "oldEnglish": words.rules(english=True, old=True),
        "otherLanguages": words.rules(english=False, old=False),
        "respellings": rewrites([*english.RESPELLINGS, *AMERICAN]),
        "likeness": rewrites(_LIKENESS),
        "distinct": f" {' '.join(DISTINCT_WORDS.read_text(encoding='utf-8').split())} ",
        "englishText": r"\b(?:[Tt]h(?:e|at|ou|y|ey)|shal[lt]|you|with|which|hi[ms])\b",
        "oldPrinting": "|".join(_OLD_PRINTING),
    }


@cache
def may_spell(form: str, word: str) -> bool:
    if form == word.replace(" ", ""):
        return True
    # In old printing a macron stands for a missing m or n.
    return not is_distinct(form) and any(outline(form.replace(words.MACRON, nasal)) == outline(word) for nasal in "mn")


def is_distinct(form: str) -> bool:
    return f" {form} " in own_rules()["distinct"]


def outline(word: str) -> str:
    """Two folded words are alike if they have the same one."""
    return rewrite(word, rewrites(_LIKENESS))
