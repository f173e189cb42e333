"""The commonest searches, in the whole King James text."""

import random
import re
from collections import defaultdict

import pytest

from tests.engine.calling import call
from tests.resolver import asking
from tests.resolver.asking import searching
from tests.sites import kjv


def found(site, *queries, **narrowing):
    return [reply.json for reply in asking.in_quickjs(site, [searching(query, **narrowing) for query in queries])]


def refs(answer):
    return [hit["ref"] for hit in answer["hits"]]


def test_a_name_is_found_however_it_is_hyphenated(whole_site):
    answers = found(whole_site, "Bethlehem", "Beth-lehem", '"Bethlehem"', "Bethel", "Engedi", "En-gedi", limit=1)
    assert [each["total"] for each in answers] == [47, 47, 47, 60, 6, 6]
    (phrase,) = found(whole_site, '"to Bethlehem and"')
    assert {hit["ref"]: hit["matched"] for hit in phrase["hits"]}["1sm.16.4"] == ["to", "Beth", "lehem", "And"]
    assert "mt.2.8" in refs(phrase)


@pytest.mark.slow
def test_every_word_finds_its_verses_with_and_without_its_hyphens(whole_site):
    verses, spellings = defaultdict(set), defaultdict(set)
    for n, (_, text) in enumerate(kjv().verses()):
        for word in re.findall(r"[^\W\d]+(?:['’-][^\W\d]+)*", text.lower()):
            verses[word.replace("-", "")].add(n)
            spellings[word.replace("-", "")] |= {word, word.replace("-", "")}
    assert len(verses) > 12_000
    lost = [
        typed
        for word, wanted in verses.items()
        for typed in spellings[word]
        if not wanted <= set(call("versesWith", "kjv-1769", typed, site=whole_site))
    ]
    assert lost == []


def test_digits_find_number_words(whole_site):
    cases = {"666": "re.13.18", "144,000": "re.14.1", "40 days and 40 nights": "gn.7.12", "603550": "nm.1.46"}
    for answer, ref in zip(found(whole_site, *cases), cases.values(), strict=True):
        assert answer["mode"] == "terms" and ref in refs(answer)
    assert found(whole_site, "666")[0]["total"] == 4


def test_a_contraction_finds_its_words(whole_site):
    short, full = found(whole_site, "can't", "cannot")
    assert short["hits"] == full["hits"] != []


def test_the_words_of_a_question_are_not_sought(whole_site):
    questions = ["What does the Bible say about patience?", "verses about patience", "patience in the Bible"]
    plain, *asked = found(whole_site, "patience", *questions)
    assert [(each["words"], each["hits"]) for each in asked] == [(["patience"], plain["hits"])] * 3
    assert found(whole_site, "the scriptures")[0]["words"] == ["the", "scriptures"]


def test_a_verse_may_be_pasted_with_its_reference(whole_site):
    pasted = ["“The LORD is my shepherd; I shall not want.” Psalm 23:1 KJV", "Psalm 23:1 The LORD is my shepherd"]
    assert [(each["mode"], refs(each)[0]) for each in found(whole_site, *pasted)] == [
        ("phrase", "ps.23.1"),
        ("terms", "ps.23.1"),
    ]


@pytest.mark.parametrize("count", [10, pytest.param(200, marks=pytest.mark.slow)])
def test_a_pasted_verse_finds_itself(whole_site, count):
    texts = dict(kjv().verses())
    pasted = ["jn.3.16", "et.8.9", *random.Random(1611).sample(list(texts), count)]
    ask = asking.in_node if count > 10 else asking.in_quickjs
    replies = ask(whole_site, [{"target": searching(texts[ref]), "failing": "none"} for ref in pasted])
    hits = ([hit["text"] for hit in reply.json["hits"]] for reply in replies)
    places = [each.index(texts[ref]) for ref, each in zip(pasted, hits, strict=True)]
    print(f"{places.count(0)} of {len(places)} are first")
    assert places.count(0) >= 0.97 * len(places) and max(len(reply.reads) for reply in replies) <= 50
