"""Search by remembered wording. `pytest tests/search/test_near.py -m slow -s` prints the Berean figures."""

import csv
import gzip
import json
import random
import re
import unicodedata
from collections import Counter
from dataclasses import replace
from hashlib import sha256

import jsonschema
import pytest

from generator.features.search import wording_index, wordings
from generator.ingest import pipeline
from generator.model.canon import BY_ID
from generator.model.edition import Chapter, Edition, Metadata
from generator.progress import Progress
from generator.protocol import numbering_tables
from generator.store.registry import Entry
from tests import outside
from tests.ingest.test_real_bibles import sword_module
from tests.resolver import asking
from tests.resolver.asking import searching
from tests.sites import add_source, excerpt, harness, kjv, load, small_corpus, stamps
from tools import write_modern_wording


def refs(reply, key):
    return [hit["ref"] for hit in reply.json[key]]


def first_ten(reply):
    return (refs(reply, "hits") + refs(reply, "near"))[:10]


def test_modern_wording_finds_the_verse(whole_site):
    cases = {
        "wings like eagles": "is.40.31",
        "love your neighbor": "lv.19.18",
        "love is patient": "1co.13.4",
        '"love is patient"': "1co.13.4",
        "anxious": "ph.4.6",
    }
    replies = asking.in_quickjs(whole_site, [searching(query) for query in cases])
    schema = {"$ref": "#/components/schemas/Search", "components": load(whole_site / "openapi.json")["components"]}
    for (query, ref), reply in zip(cases.items(), replies, strict=True):
        assert ref in first_ten(reply), query
        assert not set(refs(reply, "hits")) & set(refs(reply, "near"))
        jsonschema.validate(reply.json, schema)
    eagles, *_, phrase, unknown = replies
    assert (eagles.json["mode"], eagles.json["total"], len(eagles.json["hits"])) == ("terms", 1, 1)
    assert eagles.json["near"][refs(eagles, "near").index("is.40.31")]["matched"] == ["wings", "eagles"]
    assert (phrase.json["total"], unknown.json["total"], unknown.json["unmatched"]) == (0, 0, ["anxious"])


def test_near_verses_only_fill_a_short_first_page_and_obey_the_filters(whole_site):
    narrowings = [{"limit": 3}, {"offset": 1}, {"book": "Isaiah"}, {"testament": "NT"}]
    requests = [searching("wings like eagles", **each) for each in narrowings] + ["/api/v1/search?q=wings"]
    short, later, isaiah, new, many = asking.in_quickjs(whole_site, requests)
    assert [len(refs(each, "near")) for each in (short, later, many)] == [2, 0, 0]
    assert {ref.split(".")[0] for ref in first_ten(isaiah)} == {"is"}
    assert {hit["book"]["testament"] for hit in new.json["hits"] + new.json["near"]} == {"NT"}


def test_a_testament_narrows_a_search(layouts):
    given = ["", "OT", "nt", " New", "DC"]
    every, old, new, named, further = asking.in_quickjs(
        layouts[0], [searching("God", testament=each) for each in given]
    )
    assert every.json["total"] == old.json["total"] + new.json["total"] > new.json["total"] == named.json["total"] > 0
    assert {hit["book"]["testament"] for hit in old.json["hits"]} == {"OT"}
    others = [searching("God", testament="OT", book="John"), searching("John 3:16", testament="OT")]
    assert [reply.json["total"] for reply in (further, *asking.in_quickjs(layouts[0], others))] == [0, 0, 0]
    (refused,) = asking.in_quickjs(layouts[0], [searching("God", testament="constructor")])
    assert refused.json["title"] == "book_unknown" and "OT, NT or DC" in refused.json["detail"]


def test_in_a_terminal(whole_site):
    printed = harness("search", "wings like eagles", "--testament", "OT", "--from", whole_site)
    assert "  is.40.31\tBut they that wait" in printed.partition("Near matches:\n")[2]
    assert json.loads(harness("search", "Moab", "--testament", "NT", "--json", "--from", whole_site))["total"] == 0


def reworded(word, language="en"):
    """Psalm 3 as the Hebrew numbers it, where the KJV's verse 5 is verse 6."""
    psalm = Chapter(BY_ID["ps"], 3, {n: f"I {word} soundly." if n == 6 else "Selah." for n in range(1, 10)})
    return Edition(replace(kjv().metadata, language=language, numbering="org"), (psalm,))


def test_editions_of_a_language_help_each_other_across_numberings(tmp_path):
    corpus = small_corpus(tmp_path / "corpus", ["ps.3", "jn.3"])
    add_source(corpus, "plain", reworded("dozed", "en-GB"))
    add_source(corpus, "autre", reworded("dormais", "fr"))
    harness("build", "--corpus", corpus, "--out", tmp_path / "dist")
    requests = [searching("dozed"), searching("awaked", source="plain"), searching("dormais")]
    replies = asking.in_quickjs(tmp_path / "dist", requests)
    assert [(each.json["total"], refs(each, "near")) for each in replies] == [(0, ["ps.3.5"]), (0, ["ps.3.6"]), (0, [])]
    assert replies[0].json["near"][0]["text"] == excerpt("ps.3").chapters[0].verses[5]
    harness("verify", tmp_path / "dist", "--strict")
    shard = tmp_path / "dist/tables/wordings/plain/0.json"
    shard.unlink()
    shard.write_text("{}")
    assert "tables/wordings/plain/0.json" in harness("verify", tmp_path / "dist", status=1)


def test_a_further_edition_adds_no_wording_and_rebuilds_no_index(tmp_path):
    corpus, dist = small_corpus(tmp_path / "corpus", ["ps.3"]), tmp_path / "dist"
    for source in "abc":
        add_source(corpus, source, reworded(f"{source}dozed"))
    harness("build", "--corpus", corpus, "--out", dist)
    before = {path: stamp for path, stamp in stamps(dist).items() if path.parent.name in ("search", "a", "b")}
    before = {path: stamp for path, stamp in before.items() if "tables" in path.parts}
    add_source(corpus, "d", reworded("napped"))
    harness("build", "--corpus", corpus, "--out", dist)
    assert before and before.items() <= stamps(dist).items()
    assert sorted(path.name for path in (dist / "tables/wordings").iterdir()) == ["a", "b", "kjv-small"]
    twenty = " ".join(["adozed", *(f"{letter}q" for letter in "bcdefghijklmnopqrst")])
    for ask in (asking.in_quickjs, asking.in_node):
        (reply,) = ask(dist, [{"target": searching(twenty, source="d"), "failing": ""}])
        assert refs(reply, "near") == ["ps.3.6"] and len(reply.reads) <= 50


@pytest.mark.slow
def test_the_modern_wording_is_what_its_script_writes():
    # pytest would take hours to show where they differ.
    stored, written = (
        gzip.decompress(wordings.MODERN_ENGLISH.read_bytes()),
        write_modern_wording.content(str(sword_module())),
    )
    assert sha256(stored).digest() == sha256(written).digest(), "Run tools.write_modern_wording."


def remembered(file, ranks, seed):
    """Seven words in a row from another translation of some of the most mentioned verses that it has, by ref."""
    other, _ = pipeline.ingest(Entry("other"), [str(outside.data(f"formats/{file}"))], pipeline.Choices(), Progress())
    texts, mentions, rng = dict(other.verses()), Counter(), random.Random(seed)
    with outside.data("references.tsv").open(encoding="utf-8") as rows:
        for row in csv.DictReader(rows, delimiter="\t", quoting=csv.QUOTE_NONE):
            if row["first"] == row["last"] and row["first"] in texts:
                mentions[row["first"]] += int(row["mentions"])
    queries = {}
    for ref, _ in mentions.most_common()[ranks]:
        words = re.findall(r"\w+(?:’\w+)?", texts[ref])
        start = rng.randrange(max(1, len(words) - 6))
        queries[ref] = " ".join(words[start : start + 7])
    return queries


@pytest.mark.slow
@pytest.mark.parametrize(("file", "least"), [("bsb.usfm.zip", 0.93), ("oeb.osis.xml.gz", 0.8)])
def test_seven_words_of_another_translation_find_the_most_mentioned_verses(whole_site, file, least):
    queries = remembered(file, slice(400), 1611)
    requests = [searching(query, limit=10) for query in queries.values()]
    asking.in_both_engines(whole_site, requests[::20])
    replies = asking.in_node(whole_site, requests)
    found = sum(ref in first_ten(reply) for ref, reply in zip(queries, replies, strict=True))
    print(f"{file}: {found} of {len(queries)} verses are among the first ten")
    assert found >= least * 400


@pytest.mark.parametrize(
    ("language", "word", "key"), [("zh-Hant", "愛", "爱"), ("ru", "Богъ", "бог"), ("uk", "ім'я", "імʼя")]
)
def test_a_wording_folds_its_words_as_a_query_does(language, word, key):
    edition = Edition(Metadata("A text", language=language), (Chapter(BY_ID["jn"], 1, {1: word}),))
    (shard,) = wording_index.shards(edition, numbering_tables.of_edition(edition), 1)
    assert list(json.loads(shard)["places"]) == [unicodedata.normalize("NFKD", key)]
