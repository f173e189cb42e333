"""What a dishonest copy of a site cannot make the JavaScript client return."""

import json
import shutil

import pytest

from tests.client import mirror
from tests.client.hosts import hosting
from tests.jsclient.calling import calls, titles
from tests.sites import load

JOHN = ("verse", "John 3:16")
EVERY_CALL = [
    JOHN,
    ("passage", "John 3"),
    ("search", "only begotten Son perish"),
    ("search", "John 3:16"),
    ("parallel", "John 3:16"),
    ("quote", mirror.FALSE, "John 3:16"),
    ("quote", "Nothing like any verse", "John 3:16"),
]


@pytest.fixture
def copy(layouts, tmp_path):
    return shutil.copytree(layouts[1], tmp_path / "mirror", ignore=shutil.ignore_patterns("foundation", "assets"))


@pytest.fixture
def ask_copy(layouts, copy):
    root = load(layouts[1] / "api/v1/corpus")["merkleRoot"]
    with hosting(copy) as host:
        yield lambda *made: calls(layouts[1], host.url, *made, root=root)


def change(path, how):
    how(document := load(path))
    path.write_text(json.dumps(document, separators=(",", ":"), ensure_ascii=False))


@pytest.mark.slow
@pytest.mark.parametrize("forgery", mirror.FORGERIES)
@pytest.mark.parametrize("layout", [0, 1], ids=["full", "compact"])
def test_every_call_refuses_a_changed_verse(layouts, tmp_path, layout, forgery):
    site = layouts[layout]
    discovery = load(site / ".well-known/harness.json")
    trusted = {"root": discovery["corpus"]["merkleRoot"], "publisher": discovery["records"]["publisher"]}
    with hosting(mirror.forge(site, tmp_path / "mirror", forgery)) as host:
        for name, value in trusted.items():
            refusal = f"{name}_untrusted" if forgery == "root" else "proof_failed"
            assert set(titles(calls(site, host.url, *EVERY_CALL, **{name: value}))) == {refusal}


def test_a_changed_verse_within_a_range_and_a_true_verse_in_anothers_place(copy, ask_copy):
    change(copy / "api/v1/chapters/jn.3", lambda chapter: chapter["verses"][15].update(text=mirror.FALSE))
    change(copy / "api/v1/chapters/jn.1", lambda chapter: chapter["verses"][0].update(ref="jn.1.2"))
    outcomes = ask_copy(JOHN, ("passage", "John 3:10-20"), ("verse", "John 1:1"), ("passage", "John 3:17-20"))
    assert titles(outcomes) == ["proof_failed"] * 3 + [None]


def test_the_first_false_passage_is_named_though_another_fails_sooner(copy, ask_copy):
    change(copy / "api/v1/chapters/jn.3", lambda chapter: chapter["verses"][15].update(text=mirror.FALSE))
    # A swapped verse shows before any proof is read.
    change(copy / "api/v1/chapters/jn.1", lambda chapter: chapter["verses"][0].update(ref="jn.1.2"))
    [outcome] = ask_copy(("passage", "John 3:16; 1:1"))
    assert outcome["problem"]["detail"].startswith("jn.3.16 does not lead to the root")


@pytest.mark.slow
@pytest.mark.parametrize("chapter, hidden, asked", mirror.HIDDEN_VERSES)
def test_no_verse_can_be_left_out(layouts, tmp_path, chapter, hidden, asked):
    copy = mirror.hide_verse(layouts[0], tmp_path / "mirror", chapter, hidden)
    with hosting(copy) as host:
        assert set(titles(calls(copy, host.url, *(("passage", each) for each in asked)))) == {"proof_failed"}


def test_names_and_links_are_not_the_mirrors_to_choose(copy, ask_copy):
    def rename(table):
        table["names"] |= {"john": "ps", "gospelofjohn": "ps"}
        table["books"]["jn"]["name"] = "Mark"

    honest = ask_copy(("verse", "John 3:1"))[0]["result"]
    change(copy / "tables/source.json", rename)
    change(copy / "tables/site.json", lambda site: site.update(base="https://example.com", names={"john": "ps"}))
    false = {"display": "Mark 1:1", "url": "https://example.com", "quartet": "127.1.1.1", "sha256": "0", "more": 1}
    change(copy / "api/v1/chapters/jn.3", lambda chapter: chapter["verses"][0].update(false))
    outcomes = ask_copy(("verse", "John 3:1"), ("verse", "Gospel of John 3:1"))
    assert [outcome["result"] for outcome in outcomes] == [honest, honest]


@pytest.mark.slow
@pytest.mark.parametrize("quotation", mirror.FORGED_INDEXES)
def test_a_forged_index_cannot_make_a_misquotation_exact(copy, ask_copy, quotation):
    [honest] = ask_copy(("quote", quotation, mirror.REF))
    assert (honest["result"]["verdict"], honest["result"]["verified"]) == ("altered", True)
    mirror.forge_index(copy, quotation)
    false, true = (
        each["result"] for each in ask_copy(*(("quote", text, mirror.REF) for text in (quotation, "For God")))
    )
    assert false == honest["result"]
    assert (true["verdict"], true["verified"]) == ("exact", True)
