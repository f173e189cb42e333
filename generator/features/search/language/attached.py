"""Korean, Tibetan and Syriac attach particles to a word. The bare word finds those forms, and not the reverse."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator

ATTACHED = "+"
"""In the index, `사랑+` is wherever that word has a particle."""

_KOREAN_CASES = "께서|께|에게서|에게|에서|에|으로|로|이|가|을|를|의|와|과"
_KOREAN_PARTICLES = re.compile(f"(?:들|님)?(?:{_KOREAN_CASES})?(?:은|는|도|만|여)?")
_LONGEST_KOREAN_WORD = 5
_TIBETAN_PARTICLE = re.compile("འ[ིོམང]$|(?<=[ིེོུ])[སར]$")
_SYRIAC_PARTICLES = re.compile("ܘ?ܕ?[ܒܠ]?")


def bare_words(words: Collection[str]) -> Iterator[tuple[str, str]]:
    """(word, the same without its particles). A word may have several."""
    yield from _korean([word for word in words if "\u1100" <= word[0] <= "\u11ff"], words)
    for word in words:
        if "\u0f40" <= word[0] <= "\u0fbc" and (bare := _TIBETAN_PARTICLE.sub("", word)) not in ("", word):
            yield word, bare
        elif "\u0710" <= word[0] <= "\u072f":
            cuts = (n for n in (1, 2, 3) if len(word) > n + 2 and _SYRIAC_PARTICLES.fullmatch(word[:n]))
            yield from ((word, word[n:]) for n in cuts if word[n:] in words)


def _korean(korean: list[str], words: Collection[str]) -> Iterator[tuple[str, str]]:
    """Its endings are too many to list, so any start of two syllables counts if another word has it too."""
    syllables = {word: unicodedata.normalize("NFC", word) for word in korean}
    cuts = [(word, each[:n], each[n:]) for word, each in syllables.items() for n in range(1, len(each))]
    seen = Counter(start for _, start, _ in cuts)
    for word, start, rest in cuts:
        bare = unicodedata.normalize("NFD", start)
        is_shared = 1 < len(start) <= _LONGEST_KOREAN_WORD and (seen[start] > 1 or bare in words)
        if is_shared or _KOREAN_PARTICLES.fullmatch(rest):
            yield word, bare
