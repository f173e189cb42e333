"""Quotations of the whole King James text. `pytest tests/quote/test_seeded.py -m slow -s` prints the figures."""

import os
from collections import Counter

import pytest

from tests.quote.seeded import CHANGED, FAITHFUL, letters, samples, splices, verses
from tests.resolver import asking
from tests.resolver.asking import quoting

pytestmark = pytest.mark.slow
SEED = int(os.environ.get("QUOTE_SEED", 1611))


def names_its_place(sample, answer):
    first, last = (answer["verses"][n]["ref"] for n in (0, -1)) if answer["verses"] else ("", "")
    return answer["verdict"] == "elsewhere" and sample.ref in (first, f"{first}-{last.partition('.')[2]}")


def names_the_same_words(sample, answer):
    found = letters(" ".join(verse["text"] for verse in answer["verses"]))
    own = letters(dict(verses()).get(sample.ref, "?"))
    return answer["verdict"] == "elsewhere" and (letters(sample.text) in found or found == own)


def test_two_thousand_quotations(whole_site):
    asked = samples(SEED, 2000)
    replies = asking.in_node(whole_site, [quoting(each.text, each.cited) for each in asked])
    answers = [(sample, reply.json) for sample, reply in zip(asked, replies, strict=True)]
    faithful = Counter(answer["verdict"] for sample, answer in answers if sample.kind in FAITHFUL)
    changed = Counter(answer["verdict"] for sample, answer in answers if sample.kind in CHANGED)
    miscited = [pair for pair in answers if pair[0].kind == "miscited"]
    others = [pair for pair in miscited if not names_its_place(*pair)]
    twins = sum(names_the_same_words(*pair) for pair in others)
    print(f"\nseed {SEED}\nfaithful: {dict(faithful)}\nchanged: {dict(changed)}")
    print(f"wrongly cited: {len(miscited) - len(others)} of {len(miscited)} name their place, {twins} the same words")
    assert [each.text for each, answer in answers if each.kind in FAITHFUL and answer["verdict"] != "exact"] == []
    assert not changed["exact"]
    assert changed["altered"] >= 0.95 * changed.total()
    assert len(others) <= 0.05 * len(miscited)


def test_no_splice_of_opposite_clauses_is_exact(whole_site):
    asked = splices(SEED, 500)
    replies = asking.in_node(whole_site, [quoting(each.text, each.cited) for each in asked])
    print(f"\nspliced: {dict(Counter(reply.json['verdict'] for reply in replies))}")
    assert [each.text for each, reply in zip(asked, replies, strict=True) if reply.json["verdict"] == "exact"] == []


def test_the_resolvers_agree_with_and_without_a_citation(whole_site):
    asked = samples(SEED + 1, 80)
    asking.in_both_engines(whole_site, [quoting(each.text, cited) for each in asked for cited in (each.cited, "")])


def test_sayings_that_are_not_scripture(whole_site):
    sayings = ["God helps those who help themselves", "Cleanliness is next to godliness", "This too shall pass"]
    requests = [quoting(text, ref) for text in sayings for ref in ("", "Proverbs 3:5", "Hezekiah 6:1")]
    assert {reply.json["verdict"] for reply in asking.in_quickjs(whole_site, requests)} == {"not_found"}


def test_no_text_needs_more_than_fifty_reads(whole_site):
    scattered = " ".join(max(text.split(), key=len) for _, text in verses()[::150])[:2000]
    texts = [scattered, "the " * 500, "and … " * 333, "1 " * 1000]
    cold = [{"target": quoting(text, ref), "failing": "none"} for text in texts for ref in ("Ps 119", "Ps 1-150")]
    for ask in (asking.in_quickjs, asking.in_node):
        assert max(len(reply.reads) for reply in ask(whole_site, cold)) <= 50
