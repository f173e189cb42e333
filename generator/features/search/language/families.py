"""Sorts the words of a text that is not in English into families: the forms that a search finds together."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from generator.features.search.language import hebrew, languages, particles, variants
from generator.features.search.language.words import Words

_ARABIC_ENDING = re.compile("(?<=...)(?:كما|هما|كم|كن|هم|هن|ها|نا|ه|ك|ي|ا)$")


@dataclass(frozen=True)
class Families:
    stems: Mapping[str, str] = field(default_factory=dict)
    """By word, and by some forms that the text lacks. A word that is not here is its own stem."""
    respellings: list[tuple[str, str]] = field(default_factory=list)
    endings: list[tuple[str, str]] = field(default_factory=list)


def of_text(language: str, texts: Iterable[str], cutter: Words) -> Families:
    if language != "he" and language not in languages.SNOWBALL:
        return Families()
    counts, printed = _vocabulary(texts, cutter)
    if language == "he":
        stems = variants.join_families(particles.bases(counts, particles.HEBREW), hebrew.same_sounds(printed))
        return Families(stems, hebrew.SHORTER_SPELLINGS, particles.HEBREW.guesses)
    import snowballstemmer

    stemmer = snowballstemmer.stemmer(languages.SNOWBALL[language])
    if language == "ar":
        return _arabic(counts, lambda word: cutter.fold(stemmer.stemWord(word)))
    # Snowball's rules need the accents that folding removes.
    stems = {word: cutter.fold(stemmer.stemWord(spelling)) or word for word, spelling in printed.items()}
    return Families({stem: stem for stem in stems.values()} | stems, endings=_endings(stems))


def _arabic(counts: Mapping[str, int], snowball: Callable[[str], str]) -> Families:
    """Snowball misses some particles and some attached pronouns, so it only adds to what the text itself shows."""
    bases = particles.bases(counts, particles.ARABIC)
    plain_words = sorted({bases[word] for word in counts} - particles.ARABIC.fixed.keys())
    pairs = [(word, snowball(word) or word) for word in plain_words]
    for word in plain_words:
        # Before a pronoun, the feminine ending is written as a plain t.
        bare = _ARABIC_ENDING.sub("", word)
        pairs += [(word, each) for each in (bare, re.sub("ت$", "ه", bare)) if bare != word and bases.get(each) == each]
    stems = variants.join_families({stem: stem for _, stem in pairs} | bases, pairs)
    return Families(stems, endings=[*particles.ARABIC.guesses, (_ARABIC_ENDING.pattern, "")])


def _vocabulary(texts: Iterable[str], cutter: Words) -> tuple[Counter[str], dict[str, str]]:
    """How often each folded word occurs, and how it is most often printed."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for chunk, count in Counter(chunk for text in texts for chunk in text.split(" ")).items():
        for word, start, end in cutter.spans(chunk):
            spellings[word][unicodedata.normalize("NFC", chunk[start:end].lower())] += count
    counts = Counter({word: each.total() for word, each in spellings.items()})
    return counts, {word: each.most_common(1)[0][0] for word, each in spellings.items()}


def _endings(stems: Mapping[str, str]) -> list[tuple[str, str]]:
    """Rules that take off an ending which Snowball took off this text's words, the shortest first.

    A resolver has no stemmer, and these stand in for one when a typed form is not in the text.
    """
    by_length: dict[int, set[str]] = defaultdict(set)
    for word, stem in stems.items():
        if word.startswith(stem) and word != stem:
            by_length[len(word) - len(stem)].add(word.removeprefix(stem))
    known = [(f"(?<=...)(?:{'|'.join(sorted(endings))})$", "") for _, endings in sorted(by_length.items())]
    # A short text shows few endings.
    return [*known, (r"(?<=....)\P{N}$", ""), (r"(?<=....)\P{N}{2}$", "")]
