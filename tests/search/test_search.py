import json
import random
import re
from itertools import pairwise

import jsonschema
import pytest

from generator.features.search.language import english
from tests.resolver import asking
from tests.resolver.asking import searching
from tests.sites import harness, kjv, load


def refs(reply):
    return [hit["ref"] for hit in reply.json["hits"]]


def plain_words(text):
    return re.findall("[a-z0-9]+", re.sub("['’]", "", text.lower()).replace("æ", "ae"))


@pytest.mark.parametrize(
    ("query", "mode", "first", "matched"),
    [
        ('"the lord is my shepherd"', "phrase", "ps.23.1", ["The", "LORD", "is", "my", "shepherd"]),
        ("“Still waters”", "phrase", "ps.23.2", ["still", "waters"]),
        ("Jesus wept", "terms", "jn.11.35", ["Jesus", "wept"]),
        ("so loued world", "terms", "jn.3.16", ["so", "loved", "world"]),
        ("whosoever believes perishes", "terms", "jn.3.15", ["whosoever", "believeth", "perish"]),
        ("green pastures telephone", "idea", "ps.23.2", ["green", "pastures"]),
        ("John 3:16-18", "reference", "jn.3.16", []),
    ],
)
def test_the_famous_verse_is_first(whole_site, query, mode, first, matched):
    (reply,) = asking.in_quickjs(whole_site, [searching(query)])
    hit = reply.json["hits"][0]
    assert (reply.json["mode"], hit["ref"], hit["matched"]) == (mode, first, matched)
    assert [hit["text"][start:end] for start, end in hit["marks"]] == matched
    assert reply.json["unmatched"] == ["telephone"] * (mode == "idea")
    assert reply.headers["cache-control"] == "public, max-age=300"
    spec = load(whole_site / "openapi.json")
    jsonschema.validate(reply.json, {"$ref": "#/components/schemas/Search", "components": spec["components"]})


@pytest.mark.slow
def test_random_queries_equal_a_naive_scan(whole_site):
    verses = {ref: plain_words(text) for ref, text in kjv().verses()}
    stem = english.stems({word for words in verses.values() for word in words})
    stemmed = {ref: {stem[word] for word in words} for ref, words in verses.items()}
    lines = {ref: f" {' '.join(words)} " for ref, words in verses.items()}
    rng, pool, requests, expected = random.Random(1611), list(verses.items()), [], []
    for _ in range(90):
        (ref, words), kind = rng.choice(pool), rng.choice(["phrase", "one verse", "several verses"])
        book = rng.choice(["", "", ref.partition(".")[0]])
        within = [each for each in verses if not book or each.startswith(f"{book}.")]
        if kind == "phrase":
            start = rng.randrange(len(words) - 1)
            phrase = " ".join(words[start : start + rng.randint(2, 4)])
            query, mode, found = f'"{phrase}"', "phrase", {each for each in within if f" {phrase} " in lines[each]}
        else:
            asked = [rng.choice(words if kind == "one verse" else rng.choice(pool)[1]) for _ in range(3)]
            wanted = {stem[word] for word in asked}
            query, mode, found = " ".join(asked), "terms", {each for each in within if wanted <= stemmed[each]}
            if not found:
                mode, found = "idea", {each for each in within if wanted & stemmed[each]}
        requests.append(searching(query, book=book, limit=100))
        expected.append((mode, found))
    assert {mode for mode, _ in expected} == {"phrase", "terms", "idea"}
    order = {ref: n for n, ref in enumerate(verses)}
    for request, reply, (mode, found) in zip(requests, asking.in_quickjs(whole_site, requests), expected, strict=True):
        assert (reply.json["mode"], reply.json["total"]) == (mode, len(found)), request
        assert set(refs(reply)) <= found and len(set(refs(reply))) == min(100, len(found)), request
        assert all(a < b for a, b in pairwise((-hit["score"], order[hit["ref"]]) for hit in reply.json["hits"]))


def test_both_engines_agree_on_odd_input(layouts):
    rng = random.Random(5)
    pieces = [*"\"“”'’ ,-&:3+%\n\0𝔊İß漢", "the", "God", "Iesus", "thē", "John", "constructor", "cántico", " ", " "]
    queries = ["".join(rng.choices(pieces, k=rng.randint(1, 9))) for _ in range(400)]
    replies = asking.in_both_engines(
        layouts[1], [searching(q, source=rng.choice(["", "muestra", "draft"])) for q in queries]
    )
    assert {reply.status for reply in replies} == {200, 400}


def test_pages_of_hits_are_verse_objects_and_stay_within_50_reads(ask, whole_site):
    rare = "Aaron Balaam Caleb David Eli Festus Gad Haman Isaac Jacob Korah Laban Moses Noah Obed Paul Ruth Saul Uz Og"
    targets = [searching("Jerusalem", limit=100, offset=n) for n in (0, 100)] + [searching(rare, limit=100)]
    replies = ask(whole_site, [{"target": target, "failing": ""} for target in targets])
    assert len(set(refs(replies[0]) + refs(replies[1]))) == 200
    for reply in replies:
        assert len(reply.reads) <= 50
        assert 0 < sum("text-" in path or "chapters/" in path for path in reply.reads) <= 30
        for hit in reply.json["hits"]:
            assert hit.items() > load(whole_site / "api/v1/verses" / hit["ref"]).items()


def test_limits_and_refusals(ask, layouts):
    cases = [({"limit": "0"}, 1, 0), ({"limit": "1e3", "offset": "-4"}, 20, 0), ({"limit": 999, "offset": 3}, 100, 3)]
    replies = ask(layouts[0], [searching("the", **narrowing) for narrowing, _, _ in cases])
    assert [(each.json["limit"], each.json["offset"], len(refs(each))) for each in replies] == [
        (limit, offset, limit) for _, limit, offset in cases
    ]
    refused = {
        "/api/v1/search": "query_empty",
        searching(' "" ?'): "query_empty",
        searching("a" * 1001): "query_too_long",
        searching("God", book="Enoch"): "book_unknown",
        searching("God", book="Ruth"): "source_not_ingested",
    }
    assert [reply.json["title"] for reply in ask(layouts[0], list(refused))] == list(refused.values())


def test_in_a_terminal(dist):
    assert harness("search", "Jesus", "wept").splitlines()[2] == "jn.11.35\tJesus wept."
    assert json.loads(harness("search", "God", "--book", "Jude", "--limit", 2, "--json"))["total"] == 4
    assert "not in the text: xyzzy" in harness("search", "xyzzy")
    assert "1,000 characters" in harness("search", "a " * 600, status=1)
    (dist / "tables/search/index.json").write_text("[]")
    assert "damaged" in harness("search", "God", status=1)


def test_the_client_reads_the_tables_of_release_0_2_and_the_server_refuses_them(dist):
    added = ("sequences", "question", "contractions", "renown", "hasSections", "isEnglish", "revision")
    for path in (dist / "tables/search/index.json", dist / "tables/site.json"):
        table = {key: value for key, value in json.loads(path.read_bytes()).items() if key not in added}
        path.unlink()
        path.write_text(json.dumps(table))
    assert harness("search", "Jésus", "wept").startswith("jn.11.35\t")
    assert harness("quote", "Jesus wept").startswith("exact")
    assert "another release" in harness("serve", "--port", "0", status=1)
