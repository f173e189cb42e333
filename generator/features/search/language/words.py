"""Cuts text into words and folds them, by rules that are data. resolver/words.js applies the same rules."""

import unicodedata
from collections.abc import Iterator, Mapping, Set
from functools import lru_cache

import regex

from generator.features.search.language import chinese, scripts
from generator.features.search.tables import WordRules

STOPS = ".,;:?!()"
"""The commonest marks that are never part of a word."""
MACRON = "\u0304"
AS_PRINTED = '"'
"""In the index, `bee"` is wherever an old text prints "bee", and `bee` is only where it means the insect."""

_APOSTROPHES = "'’ʼ"
_GLOTTAL_LETTERS = "ʼʻꞌ"


def rules(
    *,
    english: bool,
    old: bool,
    splits: Mapping[str, str] | None = None,
    letters: Mapping[str, str] | None = None,
    language: str = "",
    spells_with_apostrophes: bool = False,
) -> WordRules:
    """English keeps an apostrophe inside a word. Old printing also hyphenates names, and writes & for "and"."""
    folds = scripts.LETTERS | {"ru": scripts.OLD_RUSSIAN, "ja": scripts.KANA}.get(language, {}) | dict(letters or {})
    others = scripts.UNSPACED if spells_with_apostrophes else f"{scripts.UNSPACED}|ʼ"
    word = rf"(?:(?!{others})[\p{{L}}\p{{N}}][\p{{M}}\u00ad\u200c\u200d]*)+"
    if english or spells_with_apostrophes:
        word = f"{word}(?:[{_APOSTROPHES}{'-' * old}]{word})*"
    # In old English printing a macron stands for a missing m or n.
    ignored = scripts.OPTIONAL_MARKS + ("" if english else MACRON)
    if spells_with_apostrophes:
        folds |= dict.fromkeys(_APOSTROPHES + _GLOTTAL_LETTERS, "ʼ")
    else:
        ignored += _APOSTROPHES
    return {
        "word": rf"(?=[\p{{L}}\p{{N}}]){scripts.CLUSTER}|{word}" + ("|&" if old else ""),
        "unspaced": scripts.UNSPACED,
        "sequences": scripts.SEQUENCES,
        "ignored": rf"[{ignored}\p{{Default_Ignorable_Code_Point}}-]" + ("|ъ$" if language == "ru" else ""),
        "letters": folds,
        "splits": dict(splits or {}),
    }


def rules_of_text(language: str, characters: Set[str]) -> WordRules:
    """For a text that is not in English. In some languages an apostrophe is a letter, whichever of them is typed."""
    # In Greek such a mark shows only that a vowel was dropped.
    has_glottals = language not in ("el", "grc") and not characters.isdisjoint(_GLOTTAL_LETTERS)
    return rules(
        english=False,
        old=False,
        letters=chinese.letter_folds(characters) if language == "zh" else {},
        language=language,
        spells_with_apostrophes=has_glottals or language in ("uk", "be"),
    )


class Words:
    def __init__(self, table: WordRules) -> None:
        self._word, self._ignored = regex.compile(table["word"]), regex.compile(table["ignored"])
        self._sequence, self._sequences = regex.compile("|".join(table["sequences"])), table["sequences"]
        self._letters, self._splits = str.maketrans(table["letters"]), table["splits"]
        self.unspaced = regex.compile(table["unspaced"]).match

    def fold(self, word: str) -> str:
        decomposed = unicodedata.normalize("NFKD", word).lower()
        composed = self._sequence.sub(lambda found: self._sequences[found[0]], decomposed)
        return str(self._ignored.sub("", composed).translate(self._letters))

    def spans(self, text: str) -> Iterator[tuple[str, int, int]]:
        """(folded word, start, end). "Shalbe" is two words in one place."""
        for found in self._word.finditer(text):
            if form := self.fold(found[0]):
                for part in self._splits.get(form, form).split(" "):
                    yield part, found.start(), found.end()

    def of_chunk(self, chunk: str) -> list[str]:
        """The words of some text that holds no space."""
        plain = chunk.strip(STOPS).lower()
        if plain.isascii() and plain.isalpha() and plain not in self._splits:
            return [plain]
        return [form for form, _, _ in self.spans(chunk)]


def family_key(stem: str) -> str:
    """What a stem is sharded by. Long stems that start alike stay together, so that a prefix needs few reads.

    Short ones are spread out, as the commonest words are among them.
    """
    return stem if len(stem) <= 4 else f"{stem[:3]}*"


@lru_cache(maxsize=4096)
def shard(text: str, shards: int) -> int:
    value = 0
    for character in text:
        value = (value * 131 + ord(character)) % 1_000_003
    return value % shards
