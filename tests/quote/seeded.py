"""Makes quotations of the King James text, faithful and otherwise. It shares no rule with the resolver."""

import random
import re
from dataclasses import dataclass, replace
from functools import cache

from tests.sites import kjv

NEGATION = re.compile(r"\b(no|not|never|neither|nor|none|nothing|cannot|nay|nought|except|unless|lest|without)\b", re.I)
CONTRAST = re.compile(r"\b(but|howbeit|nevertheless|whereas)\b", re.I)
FAITHFUL = ("whole", "part", "span", "ellipsis", "respelled")
CHANGED = ("changed", "added", "dropped", "negation")
OLD_SPELLINGS = [(r"(?<=[aeiou])v(?=e)", "u"), (r"\bun", "vn"), (r"\bup", "vp"), (r"\bJ", "I"), (r"ness\b", "nesse")]
OLD_SPELLINGS += [(r"\b([hmw]e)\b", r"\1e"), (r"\b(s[oi]n)\b", r"\1ne"), (r"(?<=\w{3})our\b", "or"), ("shew", "show")]


@dataclass(frozen=True)
class Sample:
    kind: str
    text: str
    ref: str
    cited: str


@cache
def verses():
    return [(ref, text.replace("¶", "").strip()) for ref, text in kjv().verses()]


def letters(text):
    """The words alone, with a space at each end."""
    return " " + " ".join(re.findall(r"\w+", re.sub("['’]", "", text.lower()))) + " "


def samples(seed, count):
    """Half are faithful, three tenths are changed, and the rest are faithful but cite another verse."""
    rng, found = random.Random(seed), []
    kinds = [*FAITHFUL * 4, *CHANGED * 3, *["miscited"] * 8]
    while len(found) < count:
        if sample := _sample(rng, kinds[len(found) % len(kinds)]):
            found.append(sample)
    return found


def _sample(rng, kind):
    if kind == "miscited":
        sample = _sample(rng, rng.choice(FAITHFUL))
        at = rng.randrange(len(verses()))
        if sample and rng.random() < 0.5:
            # A slip of a few verses is the commoner mistake.
            at = _positions()[sample.ref.partition("-")[0]] + rng.choice([-3, -2, -1, 4, 5])
        ref, text = verses()[at % len(verses())]
        is_wrong = sample and letters(sample.text) not in letters(text)
        return replace(sample, kind=kind, cited=ref) if is_wrong else None
    at = rng.randrange(len(verses()) - 4)
    run = verses()[at : at + (rng.randint(2, 4) if kind == "span" else 1)]
    if run[0][0].split(".")[0] != run[-1][0].split(".")[0]:
        return None
    ref = run[0][0] + (f"-{run[-1][0].partition('.')[2]}" if len(run) > 1 else "")
    whole = " ".join(text for _, text in run)
    text = _faithful(rng, kind, whole) if kind in FAITHFUL else _changed(rng, kind, whole)
    return Sample(kind, text, ref, ref) if text else None


@cache
def _positions():
    return {ref: n for n, (ref, _) in enumerate(verses())}


def _faithful(rng, kind, whole):
    words = whole.split()
    if kind == "respelled":
        for pattern, replacement in OLD_SPELLINGS:
            whole = re.sub(pattern, replacement, whole)
        return whole
    if kind in ("whole", "span"):
        return rng.choice([whole, whole.upper(), letters(whole), f"“{whole}”"])
    if len(words) < 8:
        return None
    if kind == "ellipsis":
        return _with_ellipsis(rng, words)
    start = rng.randrange(len(words) - 5)
    stop = rng.randint(start + 5, len(words))
    # A part is faithful if the rest of the clauses that it cuts through has no negation.
    before = re.split("[,;:.?!]", " ".join(words[:start]))[-1]
    after = "" if words[stop - 1][-1] in ",;:.?!" else re.split("[,;:.?!]", " ".join(words[stop:]))[0]
    return None if NEGATION.search(f"{before} {after}") else " ".join(words[start:stop])


def _with_ellipsis(rng, words):
    """It leaves out whole clauses, or words from inside one. Neither has a negation or a "but"."""
    starts = [n for n in range(1, len(words)) if words[n - 1].rstrip(")")[-1:] in tuple(",;:.?!")]
    if len(starts) > 1 and rng.random() < 0.5:
        start, stop = sorted(rng.sample(starts, 2))
    else:
        start, stop = sorted(rng.sample(range(2, len(words) - 1), 2))
        if re.search("[,;:.?!()—]", " ".join(words[start - 1 : stop])):
            return None
    omitted, dots = " ".join(words[start:stop]), rng.choice(["…", " ... ", " . . . ", " [...] "])
    is_honest = not NEGATION.search(omitted) and not CONTRAST.search(omitted)
    return " ".join(words[:start]) + dots + " ".join(words[stop:]) if is_honest else None


def splices(seed, count):
    """The start of a clause, and the end of the one that "but" sets against it. Some cut at a comma."""
    rng, found = random.Random(seed), []
    halves = [(ref, parts) for ref, text in verses() if len(parts := re.split(r"[,;:] but ", text)) == 2]
    while len(found) < count:
        ref, (one, other) = rng.choice(halves)
        first, second = re.split(r"[;:.?!] ", one)[-1].split(), re.split(r"[;:.?!]", other)[0].split()
        if min(len(first), len(second)) > 3:
            start, end = first[: rng.randrange(2, len(first))], second[rng.randrange(1, len(second) - 1) :]
            # If one clause has both pieces, nothing new is said.
            if letters(" ".join(end)) not in letters(one) and letters(" ".join(start)) not in letters(other):
                found.append(Sample("spliced", " ".join([*start, "…", *end]), ref, ref))
    return found


def _changed(rng, kind, whole):
    words = whole.split()
    if len(words) < 4:
        return None
    at, other = rng.randrange(1, len(words) - 1), rng.choice(rng.choice(verses())[1].split())
    if kind == "negation":
        at = next((n for n, word in enumerate(words[1:-1], 1) if NEGATION.fullmatch(word)), None)
        return at and " ".join([*words[:at], "…", *words[at + 1 :]])
    if kind == "changed":
        at = rng.randrange(len(words))
        other = rng.choice([other, other, re.sub(r"\W*$", rng.choice(["s", "ed", "eth"]), words[at], count=1)])
    text = " ".join(words[:at] + ([] if kind == "dropped" else [other]) + words[at + (kind != "added") :])
    # "Verily, verily, I say" with a word dropped is still a faithful part of its verse.
    return None if letters(text) in letters(whole) else text
