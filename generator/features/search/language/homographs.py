"""An old spelling may be another modern word: "bee" is "be" but for one verse, and "sow" is sometimes "sew".

A table of pairs cannot settle these, but the same verse in a modern spelling can.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache

from generator.features.search.language.words import Words
from generator.model.edition import Edition

RARE = 20
"""A word in more verses than this has a spelling that can be learnt."""
_VOWELS = str.maketrans("aeiouy", "aaaaaa")


class ModernText:
    def __init__(self, old: Edition, modern: Mapping[str, str], cutter: Words) -> None:
        split = cache(cutter.of_chunk)

        def words_of(text: str) -> list[str]:
            return [word for chunk in text.split(" ") for word in split(chunk)]

        self._words_of, self._old_texts = words_of, [text for _, text in old.verses()]
        self._verses = [set(words_of(modern.get(ref, ""))) for ref, _ in old.verses()]
        self.verses_with: dict[str, list[int]] = defaultdict(list)
        for verse, words in enumerate(self._verses):
            for word in words:
                self.verses_with[word].append(verse)

    def divide(self, form: str, usual: str, slots: Sequence[int], stride: int) -> dict[str, list[int]]:
        """The slots of a form that spells a modern word, by the word that it is in each verse."""
        divided = defaultdict(list)
        for slot in slots:
            words = self._verses[slot // stride]
            # "First borne" is "firstborn", and so neither "born" nor "borne".
            wholes = (word for word in sorted(words) if len(usual) > 3 and word.endswith(usual))
            for word in [each for each in (form, usual) if each in words] or [next(wholes, usual)]:
                divided[word].append(slot)
        return divided

    def rare_words(self, reading: Callable[[str], str], stride: int) -> Iterator[tuple[str, int]]:
        """(word, slot), where the old text lacks a rare word and has a stray one that differs only in its vowels."""
        rare = {word for word, verses in self.verses_with.items() if len(verses) <= RARE and len(word) > 2}
        reading = cache(reading)
        for verse, words in enumerate(self._verses):
            if wanted := words & rare:
                readings = [*map(reading, self._words_of(self._old_texts[verse]))]
                for word in sorted(wanted.difference(readings)):
                    for position, other in enumerate(readings):
                        if other not in words and other.translate(_VOWELS) == word.translate(_VOWELS):
                            yield word, verse * stride + position
