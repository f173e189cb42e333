"""Learns which modern word each old spelling stands for, from the same verses in both spellings."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import cache

from generator.features.search.language import words
from generator.features.search.language.words import MACRON, Words
from generator.model.edition import Edition

_SIGNS = {"&": "and", "þ": "the"}
_SAME_SOUND = str.maketrans(
    {"v": "u", "w": "u", "j": "i", "y": "i", "z": "s", "c": "s", "k": "s", "m": "n", MACRON: "n", "þ": "th"}
)


@dataclass(frozen=True)
class Spelling:
    usual: Mapping[str, str] = field(default_factory=dict)
    """The modern word for an old form. It may be two, as for "shalbe"."""
    local: Mapping[tuple[str, str], list[str]] = field(default_factory=dict)
    """The verses in which a form is also another word, as "then" can be "than"."""


def is_old(edition: Edition) -> bool:
    """Early printers wrote u for v within a word."""
    text = " ".join(text for _, text in edition.verses())
    return edition.metadata.is_english and text.count(" haue ") > text.count(" have ")


def learn(old: Edition, modern: Edition) -> Spelling:
    split = cache(Words(words.rules(english=True, old=True)).of_chunk)
    models = {ref: [word for chunk in text.split() for word in split(chunk)] for ref, text in modern.verses()}
    vocabulary = {word for model in models.values() for word in model}
    seen: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for ref, text in old.verses():
        for form, word in _align([form for chunk in text.split() for form in split(chunk)], models.get(ref, [])):
            seen[form][word].append(ref)
    usual, local = {}, {}
    for form, readings in sorted(seen.items()):
        ranked = sorted(readings, key=lambda word: -len(readings[word]))
        credible = [word for word in ranked if _credible(form, word, readings[word], vocabulary)]
        usual[form] = next((word for word in credible if _holds_anywhere(form, word, readings[word])), form)
        for word in ranked:
            near = word in credible and (word == credible[0] or _consonants(word) == _consonants(form))
            if word not in (form, usual[form]) and " " not in word and (near or _is_part(form, word)):
                local[form, word] = list(dict.fromkeys(readings[word]))
    return Spelling({form: word for form, word in usual.items() if word != form}, local)


def _holds_anywhere(form: str, word: str, refs: list[str]) -> bool:
    """Other consonants in one verse may be a misprint that is itself a word, as "gallons" is for "gallows"."""
    return not _is_part(form, word) and (len(refs) > 1 or _consonants(form) == _consonants(word))


def _is_part(form: str, word: str) -> bool:
    """As "selfe" is of "myself", which early printers set as two words."""
    spare_letters = 1 if form[0] == word[0] else 0
    if len(word) <= len(form) + spare_letters:
        return False
    pairs = ((form, word), (_skeleton(form), _skeleton(word)))
    return any(len(whole) > len(part) + 1 and (whole.startswith(part) or whole.endswith(part)) for part, whole in pairs)


def _credible(form: str, word: str, refs: list[str], vocabulary: set[str]) -> bool:
    """The editions also differ in their wording. A form that is a modern word itself needs better evidence."""
    if form == word or form not in vocabulary:
        return True
    return _skeleton(form) == _skeleton(word) or (len(refs) > 2 and _consonants(form) == _consonants(word))


def _align(old: list[str], modern: list[str]) -> Iterator[tuple[str, str]]:
    if len(old) == len(modern) and all(map(_alike, old, modern)):
        yield from zip(old, modern, strict=True)
        return
    matcher = SequenceMatcher(None, list(map(_skeleton, old)), list(map(_skeleton, modern)), autojunk=False)
    for _, i, j, k, m in matcher.get_opcodes():
        for form, following in zip(old[i:j], [*old[i + 1 : j], ""], strict=False):
            for at in range(k, min(m, k + 3)):
                pair = modern[at : min(at + 2, m)]
                joined = len(pair) == 2 and _skeleton(form) == _skeleton("".join(pair)) != _skeleton(pair[0])
                parted = _skeleton(form + following) == _skeleton(pair[0]) != _skeleton(form)
                if joined or parted or _alike(form, pair[0]):
                    longer_part = max(form, following, key=len) if parted else form
                    yield longer_part, " ".join(pair) if joined else pair[0]
                    k = at + (2 if joined else 1)
                    break


@cache
def _alike(form: str, word: str) -> bool:
    one, other = _skeleton(form), _skeleton(word)
    if one == other or (len(word) > 2 and _consonants(form) == _consonants(word)):
        return True
    # An ending that differs is a change of grammar, and not of spelling.
    same_ending = all(form.rstrip("e").endswith(end) == word.rstrip("e").endswith(end) for end in ("s", "th", "ng"))
    return same_ending and len(word) > 3 and SequenceMatcher(None, one, other).ratio() >= 0.75


@cache
def _skeleton(word: str) -> str:
    """What stays the same from printer to printer."""
    sounds = _SIGNS.get(word, word).replace(" ", "").translate(_SAME_SOUND)
    return re.sub(r"(.)\1+", r"\1", sounds[0] + sounds[1:].replace("e", ""))


@cache
def _consonants(word: str) -> str:
    return re.sub("[aeiou]", "", _skeleton(word))
