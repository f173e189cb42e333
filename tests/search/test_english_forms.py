import random
import re
from pathlib import Path

import pytest

from generator.features.search.language import variants
from tests.resolver import asking
from tests.resolver.asking import searching
from tests.search.test_search import plain_words, refs
from tests.sites import harness, kjv

PAIRS = """
saviour:savior armour:armor colours:colors favourite:favorite odour:odor neighbourhood:neighborhood sceptre:scepter
sepulchres:sepulchers defence:defense practise:practice baptised:baptized paralysed:paralyzed marvellous:marvelous
counsellor:counselor travelled:traveled quarrelling:quarreling woollen:woolen fulfil:fulfill skilful:skillful
fulness:fullness worshipped:worshiped judgement:judgment musick:music mouldy:moldy ploughman:plowman grey:gray axe:ax
"""


def test_british_spellings_become_american_and_other_words_stay_apart():
    pairs = dict(pair.split(":") for pair in PAIRS.split())
    assert variants.plain_spellings(pairs, variants.AMERICAN) == pairs
    others = ["four", "hour", "flour", "pour", "filled", "prise", "acre", "fence", "tick"]
    assert variants.plain_spellings(others, variants.AMERICAN) == {}


def test_american_and_joined_words_find_the_kings_english(whole_site):
    spelled = {
        "savior": "saviours?",
        "armor": "armour",
        "color": "colour(s|ed)?",
        "favors": "favour(ed|est)?",
        "neighbor": "neighbours?",
        "forever": "for ever",
        "today": "to day",
        "tomorrow": "to morrow",
        "cornerstone": "corner stones?",
        "sheepgate": "sheep gate",
        "loving kindness": "lovingkindness",
    }
    replies = asking.in_quickjs(whole_site, [searching(query, limit=5) for query in spelled])
    lines = [" ".join(plain_words(text)) for _, text in kjv().verses()]
    for (query, pattern), reply in zip(spelled.items(), replies, strict=True):
        expected = sum(1 for line in lines if pattern[:4] in line and re.search(rf"\b{pattern}\b", line))
        # A few verses have another form, or both words apart.
        assert expected <= reply.json["total"] <= expected + 3 and not reply.json["unmatched"], query
        marked = [" ".join(hit["text"][start:end] for start, end in hit["marks"]) for hit in reply.json["hits"]]
        assert any(re.fullmatch(pattern, " ".join(plain_words(each))) for each in marked), query


def test_british_and_parted_words_find_an_american_text():
    verses = ["My Savior reigns forever.", "Honor the firstborn today.", "He has honour for ever.", "A way to be at."]
    Path("text").write_text("".join(f"Genesis 1:{n} {text}\n" for n, text in enumerate([*verses, "Beat away."], 1)))
    harness("init", ".", "--empty")
    harness("ingest", "it", "text", "--language", "en")
    harness("build")
    cases = {"saviours": [1], "for ever": [1, 3], "forever": [1, 3], "to-day": [2], "first born": [2], "be at": [4]}
    cases |= {"honour": [2, 3], "honor": [2, 3], '"honour"': [3], '"forever"': [1], '"for ever"': [3]}
    replies = asking.in_quickjs(Path("dist"), list(map(searching, cases)))
    assert [sorted(refs(reply)) for reply in replies] == [[f"gn.1.{n}" for n in found] for found in cases.values()]


def test_a_star_finds_every_word_that_starts_so(whole_site):
    prefixes = ["bapt", "Jer", "righteous", "con", "bee", "zu", "xyz"]
    replies = asking.in_quickjs(whole_site, [searching(f"{prefix}*") for prefix in prefixes])
    lines = [" " + " ".join(plain_words(text)) for _, text in kjv().verses()]
    for prefix, reply in zip(map(str.lower, prefixes), replies, strict=True):
        assert reply.json["total"] == sum(f" {prefix}" in line for line in lines), prefix
        assert all(word.lower().startswith(prefix) for hit in reply.json["hits"] for word in hit["matched"])


# One letter is refused before any file is read, so in the last query the last prefix is the soonest to fail.
@pytest.mark.parametrize(("query", "named"), [("a*", "a"), ("sh* be* ha* ma*", "sh"), ("xyz* sh* be* a*", "sh")])
def test_the_first_prefix_that_is_too_broad_is_refused(whole_site, query, named):
    (reply,) = asking.in_quickjs(whole_site, [searching(query)])
    assert (reply.status, reply.json["title"]) == (400, "query_too_long")
    assert reply.json["detail"] == f"Too many words start with {named}. Give more letters before the *."


@pytest.mark.slow
def test_both_engines_agree_within_50_reads(whole_site):
    rng = random.Random(13)
    pieces = 'sheepgate fishgate loving kindness first fruits for ever forever savior jer* pro* zu* lov* Uz Og " *'
    queries = [" ".join(rng.choices(pieces.split(), k=rng.randint(1, 12))) for _ in range(25)]
    requests = [searching(query, limit=40) for query in queries]
    assert sum(reply.status == 200 for reply in asking.in_both_engines(whole_site, requests)) > 10
    cold = asking.in_node(whole_site, [{"target": target, "failing": ""} for target in requests])
    assert max(len(reply.reads) for reply in cold) <= 50
