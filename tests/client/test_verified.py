"""`verified` and `exact` are said only of what was proved, by both clients alike."""

import json
import shutil
from contextlib import contextmanager

import pytest

import harness
from tests import sites
from tests.client.both import call_tool, verified
from tests.client.mirror import REF, forge_vocabulary
from tests.jsclient.calling import titles
from tests.sites import edit, load

THOMAS = "The Gospel of Thomas"
OF_JOHN = [
    ("verse", REF, {}),
    ("passage", "Psalm 23:1; John 3:16", {}),
    ("search", "John 3:16", {}),
    ("quote", "For God so loved the world", REF, {}),
]
SPANISH = ("verse", "ps.3.1", {"source": "muestra"})


@pytest.fixture
def mirror(layouts, tmp_path):
    return shutil.copytree(layouts[1], tmp_path / "mirror", ignore=shutil.ignore_patterns("foundation", "assets"))


@contextmanager
def changing(path):
    yield (document := load(path))
    path.write_text(json.dumps(document, separators=(",", ":"), ensure_ascii=False))


def test_a_books_false_name_is_never_verified(mirror, make, root, publisher):
    edit(mirror / "tables/source.json", '"name":"John"', f'"name":"{THOMAS}"')
    for trust in ({"root": root}, {"publisher": publisher}):
        outcomes = make(mirror, *OF_JOHN, **trust)
        assert all(verified(outcomes)) and THOMAS not in str(outcomes)
    assert verified(make(mirror, *OF_JOHN, ("verse", "Psalm 23:1", {}))) == [False] * 4 + [True]
    assert call_tool(mirror, "getVerse", {"ref": REF}, publisher)["display"] == "John 3:16"
    assert not call_tool(mirror, "resolveQuartet", {"quartet": "127.43.3.16"})["verified"]


def test_an_editions_own_name_needs_the_trusted_publishers_seal(mirror, make, publisher):
    def shown(**trust):
        [outcome] = make(mirror, SPANISH, **trust)
        return outcome["result"]["display"], outcome["result"]["verified"]

    table = mirror / "sources/muestra/tables/source.json"
    true = table.read_bytes()
    assert shown() == shown(publisher=publisher) == ("Salmos 3:1", True)
    # Anyone can seal a name, so a root alone does not say whose seal counts.
    assert shown(root=load(mirror / "sources/muestra/api/v1/corpus")["merkleRoot"]) == ("Psalms 3:1", True)
    corpus = sites.several_sources(mirror.parent / "corpus", ("jn.3",))
    edit(corpus / "muestra/source.toml", "Salmos", THOMAS)
    forger = sites.sign(corpus, "muestra", "42" * 32)
    resealed = load(corpus / "muestra/signatures.json")["seal"]
    forgeries = [{}, {"parts": resealed["parts"]}, resealed | {"publisher": forger}, None]
    for forgery in forgeries:
        table.write_bytes(true.replace(b"Salmos", THOMAS.encode()))
        with changing(table) as outline:
            outline["seal"] = forgery if forgery is None else outline["seal"] | forgery
        assert shown(publisher=publisher) == ("Psalms 3:1", True)
        assert shown() == (f"{THOMAS} 3:1", forgery is forgeries[2])


def test_a_search_by_words_is_not_verified_though_its_verses_are(layouts, make, root):
    outcomes = make(layouts[1], ("search", "loved", {}), ("search", "xyzzy", {}), ("search", "Jude 3", {}), root=root)
    assert verified(outcomes) == [False, False, True]
    assert harness.Client(layouts[1], root).search("loved").hits[0].verified


def test_a_search_for_a_reference_cannot_lose_a_verse(mirror, make):
    with changing(mirror / "tables/source.json") as outline, changing(mirror / "api/v1/chapters/jn.3") as chapter:
        outline["chapters"]["jn.3"]["last"] = 35
        chapter["verses"].pop()
    assert titles(make(mirror, ("search", "John 3:30ff", {}))) == ["proof_failed"]


@pytest.mark.parametrize(
    "lie", [{"title": "God is wrath."}, {"headings": [{"before": 2, "text": "No"}]}, {"next": "gn.1"}, {"missing": [9]}]
)
def test_a_chapter_is_verified_only_with_all_that_it_says(mirror, root, publisher, lie):
    assert harness.Client(mirror, root).resolve("127.43.3.0").verified
    with changing(mirror / "api/v1/chapters/jn.3") as chapter:
        chapter |= lie
    for client in (harness.Client(mirror, root), harness.Client(mirror, publisher=publisher)):
        found = client.resolve("127.43.3.0")
        assert not found.verified and found.verses[0].verified


def test_a_psalms_title_is_proved_by_the_publishers_chain(layouts, root, publisher):
    assert not harness.Client(layouts[1], root).resolve("127.19.3.0").verified
    for quartet in ("127.19.3.0", "127.1.1.0", "127.65.1.0"):
        assert harness.Client(layouts[1], publisher=publisher).resolve(quartet).verified


def test_a_table_of_spellings_cannot_make_another_word_exact(corpus, make, ask):
    (corpus / "kjv-small/spelling.tsv").write_text("hated\tloved\nspared\tonly begotten\nloued\tloved\n")
    sites.harness("build", "--layout", "compact")
    verdicts = {"For God so hated the world": "altered", "he gave his spared Son": "altered", "so loued": "exact"}
    dist = corpus.parent / "dist"
    replies = ask(dist, [f"/api/v1/quote?text={text.replace(' ', '+')}&ref={REF}" for text in verdicts])
    outcomes = make(dist, *(("quote", text, REF, {}) for text in verdicts))
    assert [reply.json["verdict"] for reply in replies] == list(verdicts.values())
    assert [outcome["result"]["verdict"] for outcome in outcomes] == list(verdicts.values())


def test_modern_words_are_never_read_by_the_sites_spellings(mirror, make):
    forge_vocabulary(mirror, {"condamn": "condemn"})
    text = "God sent not his Son into the world to condamn the world"
    assert harness.Client(mirror, verify=False).quote(text, "jn.3.17").verdict == "exact"
    assert make(mirror, ("quote", text, "jn.3.17", {}))[0]["result"]["verdict"] == "altered"


def test_a_true_quotation_cannot_be_moved_to_the_cited_place(dist, make):
    with changing(dist / "tables/source.json") as outline:
        outline["chapters"]["jn.3"]["bridges"] = [{"first": 1, "last": 16}]
    [outcome] = make(dist, ("quote", "a man of the Pharisees, named Nicodemus", REF, {}))
    assert outcome["result"]["verdict"] == "elsewhere"
    with changing(dist / "tables/source.json") as outline:
        outline["chapters"]["jn.2"]["index"] = outline["chapters"]["jn.3"]["index"]
    [outcome] = make(dist, ("quote", "a man of the Pharisees, named Nicodemus", "John 2:1", {}))
    assert outcome["problem"]["title"] == "proof_failed"


def test_a_verdict_that_rests_on_a_refusal_or_on_the_index_is_not_verified(mirror, make):
    quoted = ("quote", "For God so loved the world", REF, {})
    assert verified(make(mirror, ("quote", "Jesus wept", "John 3:99", {}), quoted)) == [False, True]
    with changing(mirror / "tables/search/index.json") as index:
        index["word"] = "[A-Za-z]+,?"
    [outcome] = make(mirror, ("quote", "For God so loved, the world", REF, {}))
    assert (outcome["result"]["verdict"], outcome["result"]["verified"]) == ("altered", False)
