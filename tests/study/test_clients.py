"""The study layers through both clients, on an honest site and on mirrors that alter it."""

import json
import shutil

import pytest

import harness
from tests import sites
from tests.agents import test_http
from tests.client.both import call_tool, in_javascript, in_python, verified
from tests.jsclient.calling import titles
from tests.resolver import asking
from tests.sites import edit, load
from tests.study import crossrefs, dictionaries

TABLE = crossrefs.TABLE + "John.3.16\tGen.1.1-Gen.1.5\t9\nJohn.3.16\tPs.51.1\t8\n"
ADDRESSES = {
    "crossrefs/jn.3.16": ("crossrefs", "John 3:16", {}),
    "crossrefs/jn.3.16-17?all=1": ("crossrefs", "John 3:16-17", {"all": True}),
    "resolve/127.43.3.16/links?limit=2": ("links", "127.43.3.16", {"limit": 2}),
    "words/gn.1.1-2": ("words", "Gen 1:1-2", {}),
    "words/ps.51.1/from/hebrew": ("words", "Psalm 51:1", {"original": "hebrew"}),
    "crossrefs/jn.3": ("crossrefs", "John 3", {}),
    "lexicon/H430": ("lexicon", "H430", {}),
}
CROSSREFS, _, LINKS, WORDS, _, _, LEXICON = ADDRESSES.values()


@pytest.fixture(scope="module")
def site(build_once):
    def fill(home):
        corpus = dictionaries.corpus_with_lexicon(home / "corpus")
        crossrefs.add(corpus, TABLE)
        for source in ("kjv-small", "hebrew"):
            sites.sign(corpus, source)
        sites.harness("build", "--corpus", corpus, "--out", home / "dist", "--layout", "compact")

    return build_once("study-clients", fill) / "dist"


@pytest.fixture
def roots(site):
    return {each["id"]: each["merkleRoot"] for each in load(site / "api/v1/sources")["sources"]}


@pytest.fixture(params=[in_python, pytest.param(in_javascript, marks=pytest.mark.slow)])
def make(request):
    return request.param


def test_each_call_gives_the_apis_answer(site, make):
    replies = asking.in_quickjs(site, [f"/api/v1/{address}" for address in ADDRESSES])
    expected = [reply.json | {"verified": False} for reply in replies]
    assert [outcome["result"] for outcome in make(site, *ADDRESSES.values())] == expected
    assert [each["ref"] for each in expected[2]["links"]] == ["gn.1.1-5", "ps.51.1"]


def test_the_originals_text_is_proved_only_if_what_is_trusted_covers_it(site, make, roots):
    assert harness.Client(site, roots["kjv-small"]).words("Gen 1:1").root is None
    assert harness.Client(site, roots["hebrew"]).words("Gen 1:1").root == roots["hebrew"]
    assert set(titles(make(site, *ADDRESSES.values(), root="0" * 64))) == {"root_untrusted"}


def test_a_forged_word_is_not_verified(site, make, tmp_path):
    mirror = shutil.copytree(site, tmp_path / "mirror")
    pack = load(path := mirror / "sources/hebrew/tables/words/gn-0.json")
    row = pack["gn.1"][0]
    row["words"] = row["words"].replace(harness.Client(site).words("Gen 1:1").verses[0].words[0].w, "μῖσος", 1)
    path.write_text(json.dumps(pack))
    publisher = load(site / ".well-known/harness.json")["records"]["publisher"]
    outcomes = make(mirror, WORDS, publisher=publisher)
    assert outcomes[0]["result"]["verses"][0]["words"][0]["w"] == "μῖσος" and verified(outcomes) == [False]
    told = call_tool(mirror, "getWords", {"ref": "Gen 1:1"}, publisher)
    assert not told["verified"] and told["verification"].startswith("Not proved as a whole")


def test_python_takes_a_root_for_each_source(site, roots):
    words = harness.Client(site, roots).words("Genesis 1:1")
    assert (words.root, words.verses[0].verified, words.verses[0].words[2].s) == (roots["hebrew"], False, "H430")
    assert titles(in_python(site, WORDS, root=roots | {"hebrew": "0" * 64})) == ["root_untrusted"]


def test_an_altered_preview_or_original_is_refused(site, make, tmp_path):
    mirror = shutil.copytree(site, tmp_path / "mirror")
    edit(mirror / "api/v1/chapters/ps.51", "Have mercy", "Have no mercy")
    chapter = load(path := mirror / "sources/hebrew/api/v1/chapters/gn.1")
    chapter["verses"][0]["text"] += " לא"
    path.write_text(json.dumps(chapter))
    outcomes = make(mirror, CROSSREFS, LINKS, WORDS, ("links", "127.43.3.16", {"limit": 1}))
    assert titles(outcomes) == ["proof_failed"] * 3 + [None]


def test_a_site_without_the_layers_says_how_to_add_them(small_site, make):
    outcomes = make(small_site, CROSSREFS, LINKS, WORDS, LEXICON)
    assert titles(outcomes) == ["source_not_ingested"] * 4
    assert all("`harness " in outcome["problem"]["detail"] for outcome in outcomes)


def test_so_do_its_tools(small_site):
    asked = {
        "followLinks": {"quartet": "127.43.3.16"},
        "getWords": {"ref": "jn.3.16"},
        "getLexiconEntry": {"id": "G26"},
    }
    for result in test_http.results(small_site, *(test_http.calling(name, **given) for name, given in asked.items())):
        text = result["content"][0]["text"]
        assert result["isError"] and text.startswith("source_not_ingested") and "`harness " in text
