"""Cuts text into words and folds them, by rules that are data. resolver/words.js applies the same rules."""

import unicodedata
from collections.abc import Iterator, Mapping
from functools import lru_cache

import regex

from generator.features.search.tables import WordRules

STOPS = ".,;:?!()"
"""The commonest marks that are never part of a word."""
MACRON = "\u0304"
AS_PRINTED = '"'
"""In the index, `bee"` is wherever an old text prints "bee", and `bee` is only where it means the insect."""

# These scripts put no spaces between words, so each character is indexed, and a query is a run of them.
_SCRIPTS = ("Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar")
_UNSPACED = "[ー" + "".join(rf"\p{{sc={script}}}" for script in _SCRIPTS) + "]"
_LETTERS = rf"(?:(?!{_UNSPACED})[\p{{L}}\p{{N}}][\p{{M}}\u00ad\u200c\u200d]*)+"
# Accents, Hebrew points and Arabic vowels. In other scripts a mark is part of the spelling.
_ACCENTS = r"\u0300-\u0303\u0305-\u036f\u0591-\u05c7\u0610-\u061a\u0640\u064b-\u065f\u0670\u06d6-\u06ed"
_LETTER_FOLDS = dict(zip("ςøłđıٱىةßæœ", [*"σoldiايه", "ss", "ae", "oe"], strict=True))


def rules(
    *, english: bool, old: bool, splits: Mapping[str, str] | None = None, letters: Mapping[str, str] | None = None
) -> WordRules:
    """English keeps an apostrophe inside a word. Old printing also hyphenates names, and writes & for "and"."""
    joiner = "['’-]" if old else "['’]"
    spaced = f"{_LETTERS}(?:{joiner}{_LETTERS})*" if english else _LETTERS
    return {
        "word": rf"(?=[\p{{L}}\p{{N}}]){_UNSPACED}\p{{M}}*|{spaced}" + ("|&" if old else ""),
        "unspaced": _UNSPACED,
        # In old English printing a macron stands for a missing m or n.
        "ignored": rf"[{_ACCENTS}{'' if english else MACRON}\u00ad\u200c\u200d'’-]",
        "letters": _LETTER_FOLDS | dict(letters or {}),
        "splits": dict(splits or {}),
    }


class Words:
    def __init__(self, table: WordRules) -> None:
        self._word, self._ignored = regex.compile(table["word"]), regex.compile(table["ignored"])
        self._letters, self._splits = str.maketrans(table["letters"]), table["splits"]
        self.unspaced = regex.compile(table["unspaced"]).match

    def fold(self, word: str) -> str:
        return str(self._ignored.sub("", unicodedata.normalize("NFKD", word).lower()).translate(self._letters))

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
