import shutil
from pathlib import Path

import jsonschema
import pytest

from generator.model.canon import BY_ID
from generator.model.edition import Chapter, Edition, Metadata
from generator.model.layer_types import with_layer
from generator.model.words import WORDS, TaggedWord, tagged_verse
from tests import servers
from tests.resolver.asking import in_quickjs, searching
from tests.sites import add_source, edit, harness, load, snapshot
from tests.study import dictionaries, tagged


def translation():
    """It has its own Greek numbers, and gives two verses of the psalm as one."""
    psalm = Chapter(BY_ID["ps"], 51, {1: "Have mercy, O God.", 3: "I know."}, bridges={1: 2})
    john = Chapter(BY_ID["jn"], 3, {16: "𝔉or the godly one, god, loved as god."})
    words = [TaggedWord("god", ("G2316",)), TaggedWord("loved", ("G25", "G26")), TaggedWord("god", ("G2316",))]
    edition = Edition(Metadata("Tagged", "en", numbering="eng"), (psalm, john))
    return with_layer(edition, WORDS, {"jn.3": [tagged_verse(16, words)]}, "English tags, CC0")


@pytest.fixture(scope="module")
def site(build_once):
    def fill(home):
        add_source(dictionaries.corpus_with_lexicon(home / "corpus"), "english", translation())
        harness("build", "--corpus", home / "corpus", "--out", home / "dist")

    return build_once("lexicon", fill) / "dist"


def entries(site, *paths):
    return in_quickjs(site, [f"/api/v1/lexicon/{path}" for path in paths])


def test_a_word_or_its_transliteration_finds_its_entry(site):
    cases = {"agape": "G26", "ἀγαπάω": "G25", "αγαπαω": "G25", "Elohim": "H430", "אלהים": "H430", "bayith": "H1004"}
    *replies, plain = in_quickjs(site, list(map(searching, [*cases, "world"])))
    assert [reply.json["entries"][0]["id"] for reply in replies] == list(cases.values())
    elohim = replies[3].json
    assert (elohim["mode"], [hit["ref"] for hit in elohim["hits"]]) == ("strongs", ["gn.1.1", "ps.51.1"])
    assert "Open Scriptures" in replies[0].json["attribution"] and "entries" not in plain.json


def test_an_entry_lists_its_verses_in_the_numbers_of_the_edition(site):
    paths = ["H430", "h00430b", "H430?source=hebrew", "H430?source=greek", "H430?source=english", "H853", "H4210"]
    god, typed, hebrew, greek, english, twice, title = entries(site, *paths)
    assert god.body == typed.body
    assert god.headers["cache-control"] == "public, max-age=300"
    assert (god.json["lemma"], god.json["gloss"], god.json["original"]) == ("אֱלֹהִים", "God", "hebrew")
    assert god.json["refs"] == ["gn.1.1", "ps.51.1"]
    assert god.json["books"][1] == {"id": "ps", "name": "Psalms", "count": 1, "verseCount": 1}
    assert "Open Scriptures" in god.json["attribution"]
    assert tagged.HEBREW_CREDIT in god.json["attribution"]
    assert hebrew.json["refs"] == ["gn.1.1", "ps.51.3"]
    assert english.json["refs"] == ["ps.51.1"]
    counts = [[reply.json[key] for key in ("count", "verseCount", "omitted")] for reply in (greek, twice, title)]
    assert counts == [[2, 0, 2], [2, 1, 0], [1, 0, 1]]


def test_an_entry_is_as_openapi_describes_it(site):
    described = load(site / "openapi.json")
    example = described["paths"]["/api/v1/lexicon/{id}"]["get"]["parameters"][0]["example"]
    entry, found = in_quickjs(site, [f"/api/v1/lexicon/{example}", searching(example)])
    components = described["components"]
    assert list(entry.json) == list(components["schemas"]["LexiconEntry"]["properties"])
    jsonschema.validate(found.json, components["schemas"]["Search"] | {"components": components})
    jsonschema.validate(entry.json, components["schemas"]["LexiconEntry"] | {"components": components})


def test_words_with_only_a_lemma_are_found_and_lead_to_their_entries(site):
    love, unused = entries(site, "G26", "H1004")
    assert (love.json["original"], love.json["refs"]) == ("greek", ["1jn.4.8"])
    assert (unused.json["count"], unused.json["refs"], unused.json["books"]) == (0, [], [])
    (words,) = in_quickjs(site, ["/api/v1/words/jn.3.16"])
    assert [word.get("s") for word in words.json["verses"][0]["words"]] == [None, None, "G25", None, "G2316"]
    assert load(site / "tables/lexicon/glosses-G0.json")["G25"] == {"transliteration": "agapaō", "gloss": "to love"}


def test_what_is_no_entry_is_not_found(site):
    replies = entries(site, "G27", "H9999", "H99999", "H0", "430", "love", "constructor", "H430%0A", "H٤")
    assert {(reply.status, reply.json["title"]) for reply in replies} == {(404, "not_found")}
    assert "such as H430" in replies[4].json["detail"]


def test_search_takes_a_number(site):
    narrowed = [{}, {"limit": 1, "offset": 1}, {"book": "Psalms"}, {"testament": "NT"}, {"source": "hebrew"}]
    requests = [searching(" h430 ", **each) for each in narrowed]
    *found, own, unused = in_quickjs(site, [*requests, searching("G2316", source="english"), searching("H7")])
    refs = [[hit["ref"] for hit in reply.json["hits"]] for reply in found]
    assert refs == [["gn.1.1", "ps.51.1"], ["ps.51.1"], ["ps.51.1"], [], ["gn.1.1", "ps.51.3"]]
    assert [reply.json["total"] for reply in found] == [2, 2, 1, 0, 2]
    assert (found[0].json["mode"], found[0].json["attribution"]) == ("strongs", tagged.HEBREW_CREDIT)
    assert [found[n].json["hits"][0]["matched"] for n in (0, 4)] == [[], ["אֱלֹהִים"]]
    assert own.json["hits"][0]["marks"] == [[19, 22], [33, 36]]
    assert (unused.json["total"], unused.json["unmatched"]) == (0, ["H7"])


def test_a_number_may_have_punctuation_but_no_other_words(site):
    quoted, several = in_quickjs(site, [searching('"H430",'), searching("H430 God")])
    assert (quoted.json["mode"], quoted.json["total"]) == ("strongs", 2)
    assert "H430 was sought as a word" in several.json["lacking"]


def test_a_site_without_the_layers_says_what_it_lacks(dist):
    entry, number, word = in_quickjs(dist, ["/api/v1/lexicon/H430", searching("G26"), searching("light")])
    assert (entry.status, entry.json["title"]) == (501, "source_not_ingested")
    assert "`harness layer add lexicon`" in entry.json["detail"]
    assert (number.status, number.json["total"]) == (200, 0)
    assert "`harness ingest sblgnt-morphgnt`" in number.json["lacking"]
    assert "lacking" not in word.json


@pytest.mark.slow
def test_one_dictionary_and_no_words_give_an_entry_with_no_verses(corpus):
    harness("layer", "add", "lexicon", dictionaries.write()[0])
    harness("build", "--layout", "compact")
    hebrew, greek = entries(Path("dist"), "H430", "G26")
    assert (hebrew.json["original"], hebrew.json["refs"], hebrew.json["gloss"]) == (None, [], "God")
    assert (greek.status, greek.json["title"]) == (501, "source_not_ingested")


@pytest.mark.slow
def test_verify_and_check_pass(site):
    harness("verify", site, "--strict")
    with servers.harnessd(site) as url:
        report = harness("check", url)
    assert "pass  A lexicon entry" in report
    assert "pass  A search for a Strong's number" in report


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "old", "new", "fault"),
    [
        ("tables/lexicon/H4.json", "the one God", "no god", "wrong H430"),
        ("tables/lexicon/glosses-G0.json", '"love"', '"hate"', "wrong G26"),
        ("tables/lexicon/index.json", '"H4",', "", "wrong packs"),
        ("sources/hebrew/tables/concordance/H4.json", '"51.3:', '"51.2:', "wrong places for H430"),
        ("sources/hebrew/tables/concordance/H4.json", '"ps"', '"jb"', "wrong places for H430"),
        ("sources/english/tables/concordance/G23.json", "19-22", "4-7", "wrong places for G2316"),
        ("sources/greek/tables/concordance/index.json", '"G26"', '"G25"', "gives ἀγάπη a number"),
        ("sources/greek/tables/concordance/index.json", "BY-SA", "BY", "wrong attribution"),
        ("tables/site.json", '"H":["hebrew"]', '"H":["greek"]', "lacks the concordance of hebrew"),
    ],
)
def test_the_audit_finds_an_altered_table(site, path, old, new, fault):
    shutil.copytree(site, "dist")
    edit(f"dist/{path}", old, new)
    assert f"{path}: {fault}" in harness("verify", status=1)


@pytest.mark.slow
def test_a_mirror_has_the_same_entries(site, corpus):
    for source in ("kjv-small", "hebrew", "greek"):
        harness("ingest", f"{source}-copy", site / f"exports/{source}.jsonl.gz")
    harness("build", "--layout", "compact")
    for word_id in ("H430", "G26"):
        (ours,), (theirs,) = entries(Path("dist"), f"{word_id}?source=kjv-small-copy"), entries(site, word_id)
        assert ours.body.replace("-copy", "") == theirs.body


@pytest.mark.slow
def test_a_rebuild_follows_the_lexicon():
    dictionaries.corpus_with_lexicon(Path("corpus"))
    harness("build")
    edit("corpus/_layers/lexicon.tsv", "G26\t", "G28\t")
    harness("build")
    assert load("dist/sources/greek/tables/concordance/index.json")["lemmas"]["ἀγάπη"] == "G28"
    harness("layer", "remove", "lexicon")
    harness("build")
    harness("build", "--out", "fresh")
    assert not Path("dist/tables/lexicon").exists()
    assert snapshot("dist/sources") == snapshot("fresh/sources")
