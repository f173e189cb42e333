"""Hebrew and Arabic write "and", "the" and short prepositions as part of the next word.

The same letters also begin ordinary words. So, as with English endings, the rest of the text decides what comes off.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from generator.features.search.language import scripts

MIN_EVIDENCE = 0.03
"""How often, for each bare use, a word must follow a sign. A rare irregular spelling should prove nothing."""


@dataclass(frozen=True)
class Particles:
    conjunctions: tuple[str, ...]
    """The first is "and"."""
    others: tuple[str, ...]
    signs: tuple[str, ...]
    """No other particle follows one of these, so what does follow is a whole word."""
    fixed: Mapping[str, str]
    """The base of each word that the rules would get wrong."""

    @property
    def prefixes(self) -> list[str]:
        both = [first + second for first in self.conjunctions for second in self.others]
        return sorted([*self.conjunctions, *self.others, *both], key=len)

    @property
    def guesses(self) -> list[tuple[str, str]]:
        """For a typed word that the text lacks. The fewest letters come off first."""
        lengths = sorted({len(prefix) for prefix in self.prefixes})
        return [(f"^(?:{'|'.join(p for p in self.prefixes if len(p) == n)})(?=..)", "") for n in lengths]


def _whole(words: str) -> dict[str, str]:
    return {word: word for word in words.translate(str.maketrans(scripts.LETTERS)).split()}


HEBREW = Particles(
    conjunctions=("ו",),
    others=("ה", "ב", "כ", "ל", "מ", "מה"),
    signs=("ה", "ב", "ל"),
    fixed=_whole("היה היו היתה הוא היא הנה הנני המה הלך הולך לקח ברא ברוך למען לפני מאד מדוע משה כנען"),
)
ARABIC = Particles(
    conjunctions=("و", "ف"),
    others=("ال", "ب", "ك", "ل", "بال", "كال", "لل"),
    signs=("ال", "بال", "وال"),
    fixed=_whole("الله الي الا الذي التي الذين كان كانت لان لكن بين فيه فيها")
    | dict.fromkeys(["لله", "اللهم"], "الله")
    | dict.fromkeys(["الهي", "الهك", "الهه", "الهنا", "الهكم", "الههم"], "اله"),
)


def _may_be_whole(word: str) -> bool:
    """Hardly any Hebrew word begins with vav."""
    return not word.startswith("ו")


def bases(counts: Mapping[str, int], particles: Particles) -> dict[str, str]:
    """Each word without its particles. A bare form that the text lacks leads to a word that has it."""
    prefixes, conjunction = particles.prefixes, particles.conjunctions[0]

    def rests(word: str) -> Iterator[str]:
        return (word[len(prefix) :] for prefix in prefixes if word.startswith(prefix) and len(word) > len(prefix) + 1)

    def signed(word: str) -> int:
        return sum(counts.get(sign + word, 0) for sign in particles.signs)

    # With "and" before it, a word is the same word, and no further evidence for its own rest.
    sightings = Counter(rest for word in counts if not word.startswith(conjunction) for rest in rests(word))

    def is_word(rest: str, prefix: str) -> bool:
        if not _may_be_whole(rest):
            return False
        if len(rest) > 2:
            return rest in counts or sightings[rest] > 1
        return rest in counts and (prefix == conjunction or signed(rest) > 0)

    def base(word: str) -> str:
        if word in particles.fixed:
            return particles.fixed[word]
        if _may_be_whole(word) and signed(word) > MIN_EVIDENCE * counts.get(word, 0):
            return word
        return next((base(rest) for rest in rests(word) if is_word(rest, word.removesuffix(rest))), word)

    found = {word: base(word) for word in counts}
    unseen = {rest: found[word] for word in sorted(counts, key=counts.__getitem__) for rest in rests(word)}
    return unseen | {stem: stem for stem in found.values()} | found
