"""USFM's tagged words. They fill some files, so they are untagged in one pass, and found again by their places."""

import re
from bisect import bisect_left
from functools import lru_cache
from itertools import accumulate, repeat

from generator.ingest import limits
from generator.ingest.readers import usfm_escapes
from generator.ingest.running_text import word_tags
from generator.model.canon import Book
from generator.model.collector import fold_spaces
from generator.model.words import TaggedWord

_TAGGED_WORD = re.compile(r"\\\+?w ([^\\|\n]*+)\|?([^\\\n]*+)\\\+?w\*")
_ATTRIBUTE = re.compile(r'(?<![\w-])([\w-]++)\s*+=\s*+"([^"]*+)"')


class Untagged:
    """A word with other markers inside it is left in `text` as it was."""

    def __init__(self, name: str, usfm: str) -> None:
        self._name = name
        parts = _TAGGED_WORD.split(usfm)
        self._words, self._attributes = parts[1::3], parts[2::3]
        del parts[2::3]
        self.text = "".join(parts)
        self._starts = list(accumulate(map(len, parts)))[:-1:2]
        self._taken = 0

    def take(self, end: int, book: Book | None, *, capitals: bool) -> list[TaggedWord]:
        """The words that start before this place in `text`, and were not taken yet."""
        first, self._taken = self._taken, bisect_left(self._starts, end, self._taken)
        if first == self._taken or not book:
            return []
        limits.check(self._name, self._taken - first, limits.TAGGED_WORDS)
        texts, attributes = self._words[first : self._taken], self._attributes[first : self._taken]
        return list(map(word, map(str.upper, texts) if capitals else texts, attributes, repeat(book.testament)))


@lru_cache(maxsize=2**17)  # Most words come again with the same tags.
def word(text: str, attributes: str, testament: str) -> TaggedWord:
    return word_tags.word(usfm_escapes.show(fold_spaces(text.replace("//", " "))), named(attributes), testament)


def named(attributes: str) -> dict[str, str]:
    """`attributes` follow the bar. One with no name is the lemma."""
    values = {key.lower(): value for key, value in _ATTRIBUTE.findall(attributes)} or {"lemma": attributes}
    return {key: usfm_escapes.show(value) for key, value in values.items()}
