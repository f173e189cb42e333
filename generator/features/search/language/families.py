"""Sorts the words of a text that is not in English into families: the forms that a search finds together."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from generator.features.search.language import hebrew, languages, particles, variants
from generator.features.search.language.words import Words

KIN = "~"
"""A loose stem starts with this, so that it is no word's own."""
_ARABIC_ENDING = re.compile("(?<=...)(?:كما|هما|كم|كن|هم|هن|ها|نا|ه|ك|ي|ا)$")


@dataclass(frozen=True)
class Families:
    stems: Mapping[str, str] = field(default_factory=dict)
    """By word, and by some forms that the text lacks. A word that is not here is its own stem."""
    respellings: list[tuple[str, str]] = field(default_factory=list)
    endings: list[tuple[str, str]] = field(default_factory=list)
    kin: Mapping[str, str] = field(default_factory=dict)
    """By word, a stem that it shares with words that may be unrelated. They are only near matches."""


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
        return _arabic(counts, printed, lambda word: cutter.fold(stemmer.stemWord(word)))
    # Snowball's rules need the accents that folding removes. Russian has none, and needs its modern letters.
    if language == "ru":
        printed = {word: word for word in printed}
    stems = {word: cutter.fold(stemmer.stemWord(spelling)) or word for word, spelling in printed.items()}
    return Families({stem: stem for stem in stems.values()} | stems, endings=_endings(stems))


def _arabic(counts: Mapping[str, int], printed: Mapping[str, str], snowball: Callable[[str], str]) -> Families:
    """A family is a word with its particles and pronouns. Snowball also joins "prayer" to "arrived"."""
    bases = particles.bases(counts, particles.ARABIC)
    plain_words = sorted({bases[word] for word in counts} - particles.ARABIC.fixed.keys())
    # Folding makes the feminine ending look like "his", and a final alef like "my".
    whole = {bases[word] for word in counts if re.search("[ةى][\u064b-\u0652]*$", printed[word])}
    pairs = []
    for word in plain_words:
        if word not in whole and (bare := _ARABIC_ENDING.sub("", word)) != word:
            # Before a pronoun, the feminine ending is written as a plain t.
            if bare.endswith("ت") and (feminine := f"{bare[:-1]}ه") in bases:
                pairs.append((word, feminine))
            elif bases.get(bare) == bare:
                pairs.append((word, bare))
    stems = variants.join_families(bases, pairs)
    ordinary = (word for word in counts if bases[word] not in particles.ARABIC.fixed)
    loose = {word: KIN + (snowball(bases[word]) or word) for word in ordinary}
    sizes = Counter(stem for stem, _ in {(stem, stems[word]) for word, stem in loose.items()})
    kin = {word: stem for word, stem in loose.items() if sizes[stem] > 1}
    return Families(stems, endings=[*particles.ARABIC.guesses, (_ARABIC_ENDING.pattern, "")], kin=kin)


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
