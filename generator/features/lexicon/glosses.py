"""Chooses a few words of a Strong's entry to stand under a word of the text.

An entry often opens with an etymology, such as "orderly arrangement" for the Greek for "world". So a sense that is also
in the entry's `usage`, its list of the King James Version's renderings, comes first. That still misses the plain
sense of many common words, so common_glosses.tsv has those.
"""

import re
from functools import cache
from pathlib import Path

MAX_LENGTH = 40

_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_QUALIFIERS = re.compile(
    r"^(?:(?:properly|literally|figuratively|specially|specifically|generally|primarily|probably|perhaps|apparently"
    r"|by (?:implication|extension|analogy|Hebraism)|i\.e\.|etc\.?)(?:\s+|$))+"
)


@cache
def common() -> dict[str, str]:
    """By Strong's number."""
    lines = Path(__file__).with_name("common_glosses.tsv").read_text("utf-8").splitlines()
    return dict(line.split("\t") for line in lines if not line.startswith("#"))


def from_senses(senses: list[str], meaning: str, usage: str) -> str:
    """For a dictionary that marks the senses within a meaning. Two are given if they are short."""
    rendered = {_bare(sense): sense for sense in _rendered([*_phrases(meaning)[:1], *senses], usage)}
    chosen = list(rendered.values() or dict.fromkeys(senses))
    both = ", ".join(chosen[:2])
    return both if len(both) <= MAX_LENGTH else _shortened(chosen[0])


def from_prose(meaning: str, usage: str) -> str:
    explained = _phrases(_plain(meaning).partition(";")[0].partition("i.e.")[2])
    phrases = _phrases(meaning)
    candidates = _rendered(phrases, usage)[:1] + explained[:1] + phrases[:1] + _phrases(usage)[:1]
    short = [phrase for phrase in candidates if len(phrase) <= MAX_LENGTH]
    return short[0] if short else _shortened(candidates[0] if candidates else "")


def _rendered(senses: list[str], usage: str) -> list[str]:
    renderings = {_bare(phrase) for phrase in _phrases(usage)}
    return [sense for sense in senses if not renderings.isdisjoint(map(_bare, sense.split(" or ")))]


def _bare(phrase: str) -> str:
    return re.sub("^(?:an?|the|to) ", "", phrase.lower())


def _plain(text: str) -> str:
    # Brackets are nested up to three deep. The signs mark a rendering as idiomatic.
    for _ in range(3):
        text = _BRACKETS.sub("", text)
    return re.sub(r'[()×+"]|\bX ', "", text)


def _phrases(text: str) -> list[str]:
    parts = re.split(r"[,;:]|\bi\.e\.|\. ", _plain(text))
    phrases = [_QUALIFIERS.sub("", " ".join(part.split())).strip(". ") for part in parts]
    return [phrase for phrase in phrases if phrase and not re.search(r"\b[GH][0-9]", phrase)]


def _shortened(phrase: str) -> str:
    return phrase if len(phrase) <= MAX_LENGTH else phrase[:MAX_LENGTH].rpartition(" ")[0] + "…"
