"""The schema of the site table's part for the quotation check. rules.py has the values, and explains them."""

from typing import NotRequired, TypedDict

from generator.protocol.references.substitution import Substitution


class QuoteLimits(TypedDict):
    ellipses: int
    lookups: int
    chapters: int
    wordingLookups: int
    citedChapters: int
    citedWords: int
    candidates: int
    ownChapters: int
    editions: int
    words: int
    pairs: int
    probes: int
    negationBefore: int
    negationAfter: int
    citedPercent: int
    uncitedPercent: int
    uncitedWords: int
    manyWords: int
    preference: int


class QuoteSpelling(TypedDict):
    """`signs` rewrite the quotation. `same` and then `old` rewrite folded words, a line each.

    `oldWords` are modern words that are old spellings too, in a text that has other old spellings.
    """

    signs: list[Substitution]
    same: list[Substitution]
    old: list[Substitution]
    oldWords: list[str]


class QuoteLanguage(TypedDict):
    """A negation after one of the `clauseOpeners` does not bear on the words before it."""

    codes: list[str]
    negations: list[str]
    clauseOpeners: NotRequired[list[str]]
    coordinators: NotRequired[list[str]]
    contrasts: NotRequired[list[str]]
    spelling: NotRequired[QuoteSpelling]


class Quoting(TypedDict):
    """The strings are patterns. `contraction` finds a negation within a word, as in "don't"."""

    limits: QuoteLimits
    ellipsis: str
    ignoredMarks: str
    clauseEnd: str
    clauseStop: str
    sentenceEnd: str
    struckOut: str
    contraction: str
    languages: list[QuoteLanguage]
    messages: dict[str, str]


class SiteTable(TypedDict):
    quoting: Quoting


class Limits(TypedDict):
    quoteCharacters: int
