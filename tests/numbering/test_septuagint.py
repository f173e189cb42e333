"""Brenton's Greek beside the KJV."""

import random
import re
import shutil
import unicodedata

import pytest

from generator import bundled
from generator.store import corpus
from tests import outside
from tests.resolver.asking import in_quickjs
from tests.sites import harness, kjv

pytestmark = pytest.mark.slow

MOVED = {
    "1kg.20.1": "1kg.21.1",
    "1kg.7.1": "1kg.7.38",
    "ex.37.1": "ex.38.1",
    "ml.4.4": "ml.3.24",
    "ml.4.5": "ml.3.22",
    "jr.31.35": "jr.38.36",
    "jr.31.37": "jr.38.35",
    "jr.25.13": "jr.25.13",
    "pr.30.15": "pr.24.35",
    "pr.31.1": "pr.24.54",
    "ne.7.73": "ezr.17.73",
    "nm.26.15": "nm.26.24",
    "dt.5.17": "dt.5.17",
}


@pytest.fixture(scope="module")
def site(build_once):
    def fill(home):
        shutil.copytree(bundled.CORPUS, home / "corpus")
        harness("ingest", "brenton", outside.data("formats/brenton-greek.usfm.zip"), "--corpus", home / "corpus")
        harness("build", "--corpus", home / "corpus", "--out", home / "dist", "--layout", "compact")

    return build_once("brenton", fill)


def counterparts(site, refs, origin="kjv-1769", target="brenton"):
    replies = in_quickjs(site / "dist", [f"/sources/{origin}/api/v1/parallel/{ref}" for ref in refs])
    return [next(each for each in reply.json["editions"] if each["source"] == target) for reply in replies]


def greek(site):
    return dict(corpus.open_source(corpus.read_registry(site / "corpus"), "brenton").verses())


def verses_in(passage, text):
    refs = list(text)
    for span in passage.split(",") if passage else ():
        first, _, end = span.partition("-")
        last = ".".join([*first.split(".")[: 2 - end.count(".")], end]) if end else first
        yield from refs[refs.index(first) : refs.index(last) + 1] if end else [first]


def test_the_moved_verses_are_found(site):
    found = counterparts(site, MOVED)
    assert dict(zip(MOVED, (each["ref"] for each in found), strict=True)) == MOVED
    assert not any(each.get("approximate") for each in found)


def test_there_and_back_returns_the_verse(site):
    texts = {"brenton": greek(site), "kjv-1769": dict(kjv().verses())}
    moved = ("ex", "nm", "js", "1kg", "ezr", "ne", "pr", "jr", "ml")
    led_to = {}
    for origin, target in (("brenton", "kjv-1769"), ("kjv-1769", "brenton")):
        refs = [ref for ref in texts[origin] if ref.split(".")[0] in moved]
        found = zip(refs, counterparts(site, refs, origin, target), strict=True)
        led_to[origin] = {(ref, other) for ref, each in found for other in verses_in(each["ref"], texts[target])}
    assert len(led_to["brenton"]) > 6500
    assert led_to["brenton"] == {(one, other) for other, one in led_to["kjv-1769"]}


_LATIN = str.maketrans("βγδζθκλμνξπρσςτφχψ", "bgdstklmnkprsstpkp")
_ALIKE = str.maketrans("cqxzfv", "kkkspb")
_TITLES = {"God", "Lord", "And", "The", "For", "Thus", "Behold", "What", "Thou", "Let", "How", "Who", "Why", "This"}


def skeleton(name):
    """Its first three consonants, as either language might write them."""
    letters = re.sub("(?<=[αε])υ", "v", unicodedata.normalize("NFD", name).lower()).translate(_LATIN).translate(_ALIKE)
    return re.sub(r"(.)\1+", r"\1", re.sub("[^bdgklmnprst]", "", letters))[:3]


def english_names(text):
    names = set(re.findall(r"(?<=[a-z] )[A-Z][a-z-]{3,}", text)) - _TITLES
    return {found for name in names if len(found := skeleton(name)) > 1}


def share_a_name(english, greek_text):
    theirs = {skeleton(word) for word in re.findall(r"\w+", greek_text) if word[0].isupper()}
    return any(
        name.startswith(other) or other.startswith(name)
        for name in english_names(english)
        for other in theirs
        if len(other) > 1
    )


def test_paired_verses_have_the_same_names(site):
    """It uses no table of ours. Some names, such as Egypt's and the Philistines', differ too much to be seen alike."""
    text, english = greek(site), dict(kjv().verses())
    named = [ref for ref in list(english)[:23145] if len(english_names(english[ref])) > 1]
    drawn = random.Random(29).sample(named, 400)
    found = zip(drawn, counterparts(site, drawn), strict=True)
    pairs = [(ref, each["ref"]) for ref, each in found if each["ref"] and not each.get("approximate")][:300]
    words = [" ".join(text[each] for each in verses_in(other, text)) for _, other in pairs]
    unlike = [pair for pair, each in zip(pairs, words, strict=True) if not share_a_name(english[pair[0]], each)]
    by_chance = sum(share_a_name(english[ref], each) for (ref, _), each in zip(pairs, words[1:], strict=False))
    print(f"{len(unlike)} of {len(pairs)} share no name: {unlike}. Of pairs made by chance, {by_chance} share one.")
    assert (len(pairs), len(unlike) <= 15, by_chance < 100) == (300, True, True)
