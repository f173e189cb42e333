import shutil
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from generator import bundled
from generator.features.search.language import english, likeness, words
from generator.features.search.language.spelling_table import read_spelling
from generator.store import folder
from harness import Client
from tests import outside
from tests.client.hosts import hosting
from tests.engine.calling import call
from tests.jsclient.calling import calls
from tests.resolver import asking
from tests.resolver.asking import searching
from tests.search.test_search import plain_words, refs
from tests.sites import harness, kjv
from tools import write_distinct_words


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("spellings")
    corpus = shutil.copytree(bundled.CORPUS, home / "corpus")
    harness("ingest", "kjv-1611", outside.data("kjv-1611.jsonl.gz"), "--corpus", corpus)
    harness("build", "--corpus", corpus, "--out", home / "dist", "--layout", "compact")
    yield home
    shutil.rmtree(home)


@pytest.mark.slow
def test_nearly_every_modern_word_finds_its_verse_in_1611(home):
    @cache
    def verses_with(word):
        return set(call("versesWith", "kjv-1611", word, site=home / "dist"))

    found = [n in verses_with(word) for n, (_, text) in enumerate(kjv().verses()) for word in plain_words(text)]
    print(f"{sum(found):,} of {len(found):,} words: {sum(found) / len(found):.3%}")
    assert sum(found) >= 0.99 * len(found)


@pytest.mark.slow
def test_the_client_believes_true_old_spellings(home):
    spelling = read_spelling(home / "corpus/kjv-1611/spelling.tsv").usual
    cutter = words.Words(words.rules(english=True, old=True))
    text = " ".join(text for _, text in folder.read_edition(home / "corpus/kjv-1611").verses())
    forms = Counter(form for chunk in text.split() for form in cutter.of_chunk(chunk))
    doubted = sum(forms[form] for form, word in spelling.items() if not likeness.may_spell(form, word))
    print(f"one word in {forms.total() // doubted:,} is doubted")
    assert doubted < forms.total() / 1500

    quoted = [*[(text, ref) for ref, text in kjv().verses()][::400], ("God my Savior", "Luke 1:47")]
    trusting, checking = (Client(home / "dist", source="kjv-1611", verify=verify) for verify in (False, True))
    exact = [each for each in quoted if trusting.quote(*each).verdict == "exact"]
    verdicts = [checking.quote(*each).verdict for each in exact]
    assert verdicts.count("exact") >= len(exact) - 2 > 50 and verdicts[-1] == "exact"
    with hosting(home / "dist") as host:
        outcomes = calls(home / "dist", host.url, *(("quote", *each) for each in exact), source="kjv-1611")
    assert [outcome["result"]["verdict"] for outcome in outcomes] == verdicts


@pytest.mark.slow
def test_the_list_of_distinct_words_is_up_to_date():
    assert likeness.DISTINCT_WORDS.read_text(encoding="utf-8") == write_distinct_words.content()


@pytest.mark.parametrize("source", ["kjv-1611", "kjv-1769"])
@pytest.mark.slow
def test_either_spelling_finds_either_text(home, source):
    famous = {'"the lord is my shepherd"': "ps.23.1", "Jesus wept": "jn.11.35", "so loued world": "jn.3.16"}
    replies = asking.in_quickjs(home / "dist", [searching(query, source=source) for query in famous])
    assert [refs(reply)[0] for reply in replies] == list(famous.values())
    pairs = ["loved", "loued", "Jesus", "Iesus", "the", "þ", "them", "thē", "believe", "beleeued"]
    totals = [
        reply.json["total"] for reply in asking.in_quickjs(home / "dist", [searching(q, source=source) for q in pairs])
    ]
    assert totals[::2] == totals[1::2] and min(totals) > 200


@pytest.mark.slow
def test_a_misprint_or_half_a_word_holds_only_in_its_verses(home):
    spelling = read_spelling(home / "corpus/kjv-1611/spelling.tsv")
    assert (spelling.usual["selfe"], spelling.usual["shalbe"]) == ("self", "shall be")
    assert not {"gallons", "then", "gatherers"} & spelling.usual.keys()
    assert {("gallons", "gallows"), ("then", "than"), ("selfe", "myself")} <= spelling.local.keys()


@pytest.mark.slow
def test_an_old_spelling_that_is_another_modern_word_means_that_word(home):
    def totals(source, *queries):
        return [
            reply.json["total"]
            for reply in asking.in_quickjs(home / "dist", [searching(q, source=source) for q in queries])
        ]

    assert totals("kjv-1769", "bee", "sew", "born") == [4, 6, 149]
    assert totals("kjv-1611", "bee", "sew", "born") == pytest.approx([4, 6, 149], rel=0.03)
    assert min(totals("kjv-1611", '"shall bee"', '"borne againe"', "borne againe kingdome")) > 0


def test_a_table_that_has_bee_for_be_still_finds_the_insect():
    lines = [
        "Isaiah 7:18 And for the Bee that is in Assyria, who haue.",
        "Isaiah 7:23 Euery place shall bee for briers.",
    ]
    Path("text").write_text("\n".join([*lines, "Ecclesiastes 3:7 A time to rent, and a time to sow."]))
    harness("init", ".", "--empty")
    harness("ingest", "old", "text", "--language", "en")
    Path("corpus/old/spelling.tsv").write_text("bee\tbe\n")
    harness("build")
    cases = {"bee": ["is.7.18"], '"be"': ["is.7.23"], '"shall bee"': ["is.7.23"], "bee briers": ["is.7.23"]}
    cases |= {"sew": ["ec.3.7"], "sow": ["ec.3.7"]}
    assert list(map(refs, asking.in_quickjs(Path("dist"), list(map(searching, cases))))) == list(cases.values())


def test_word_forms_meet_and_other_words_do_not():
    stem = english.stems({word for _, text in kjv().verses() for word in plain_words(text)})
    for family in ("believe believeth believed believing", "weep wept weepest", "city cities", "sin sinned sins"):
        assert len({stem[word] for word in family.split()}) == 1
    apart = "wasted:was hasted:hast founded:find evening:even wicked:wick priest:pry forest:for herring:her riches:rich"
    assert [pair for pair in apart.split() if len({stem.get(word) for word in pair.split(":")}) == 1] == []


def test_a_bad_row_is_named(corpus):
    (corpus / "kjv-small/spelling.tsv").write_text("loue\tlove\nhaue\n")
    assert "spelling.tsv:2" in harness("build", status=1)
