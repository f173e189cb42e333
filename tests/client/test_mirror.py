"""A mirror that changes a verse and recomputes its hashes is refused by every call."""

import json
import shutil
from itertools import product

import pytest

import harness
from generator.client.tools import ProvingTools
from generator.protocol import tool_table
from tests import sites
from tests.client.hosts import hosting
from tests.client.mirror import (
    FALSE,
    FORGED_INDEXES,
    FORGERIES,
    HIDDEN_VERSES,
    REF,
    TRUE,
    forge,
    forge_index,
    hide_verse,
)
from tests.sites import edit, load

FULL, COMPACT = 0, 1
CALLS = {
    "verse": lambda client: client.verse("John 3:16"),
    "chapter": lambda client: client.passage("John 3"),
    "list": lambda client: client.passage("Psalm 23:1; John 2:25-3:17"),
    "hit": lambda client: client.search("begotten everlasting"),
    "near": lambda client: client.search("whosoever believeth perish eternal life"),
    "reference": lambda client: client.search("John 3:16"),
    "parallel": lambda client: client.parallel(REF),
    "forged quotation": lambda client: client.quote(f"For {FALSE}", REF),
    "true quotation": lambda client: client.quote("so loved", REF),
    "quartet": lambda client: client.resolve("127.43.3.16"),
    "quartet of a chapter": lambda client: client.resolve("127.43.3.0"),
    "span": lambda client: client.resolve("127.43.3.14-18"),
}


def refusals(site, **trust):
    titles = set()
    with harness.Client(site, **trust) as client:
        for call in CALLS.values():
            with pytest.raises(harness.Error) as refusal:
                call(client)
            titles.add(refusal.value.title)
    return titles


@pytest.mark.parametrize(
    ("layout", "forgery"),
    [
        pytest.param(*case, marks=() if case == (COMPACT, "proofs") else pytest.mark.slow)
        for case in product((FULL, COMPACT), FORGERIES)
    ],
)
def test_every_call_refuses_it_given_the_root(layouts, tmp_path, layout, forgery, root, publisher):
    mirror = forge(layouts[layout], tmp_path / "mirror", forgery)
    assert FALSE in harness.Client(mirror, verify=False).verse(REF).text
    with hosting(mirror) as host:
        for site in (mirror, host.url):
            assert refusals(site, root=root) == {"root_untrusted" if forgery == "root" else "proof_failed"}
    assert refusals(mirror, publisher=publisher) == {"publisher_untrusted" if forgery == "root" else "proof_failed"}
    if forgery == "root":
        # The forgery is whole: only a trusted root or publisher shows it up.
        assert FALSE in harness.Client(mirror).verse(REF).text
    else:
        assert refusals(mirror) == {"proof_failed"}


def test_the_same_calls_succeed_on_the_true_site(layouts, root, publisher):
    with hosting(layouts[0]) as host, harness.Client(host.url, root, publisher) as client:
        results = {name: call(client) for name, call in CALLS.items()}
    assert [name for name, result in results.items() if not result.verified] == ["hit", "near", "parallel"]
    assert [hit.ref for hit in results["near"].hits] == ["jn.3.15"] and results["near"].near[0].ref == REF


def test_a_draft_must_have_the_root_that_is_given(layouts, tmp_path):
    root = load(layouts[1] / "sources/draft/api/v1/corpus")["merkleRoot"]
    assert harness.Client(layouts[1], root).verse(REF).verified
    with pytest.raises(harness.Error, match="export of draft"):
        harness.Client(forge(layouts[1], tmp_path / "mirror", "leaf"), root).verse(REF)
    site = shutil.copytree(layouts[1], tmp_path / "chapter")
    edit(site / "sources/draft/api/v1/chapters/jn.3", TRUE, FALSE)
    with pytest.raises(harness.Error, match="does not lead to the root"):
        harness.Client(site, root).verse(REF)


def test_all_of_a_verse_but_its_text_is_remade(dist):
    true = load(dist / "api/v1/verses/jn.3.16")
    chapter = load(dist / "api/v1/chapters/jn.3")
    lies = {"display": "Mark 1:1", "quartet": "127.41.1.1", "url": "javascript:1", "sha256": "0", "verse": 1, "x": 1}
    chapter["verses"][15] = {"ref": REF, "x": 1} | chapter["verses"][15] | lies
    (dist / "api/v1/chapters/jn.3").write_text(json.dumps(chapter, separators=(",", ":")))
    edit(dist / "tables/source.json", '"name":"John"', '"name":"Mark"')
    client = harness.Client(dist)
    assert client.verse(REF).json() == client.resolve("127.43.3.16").json() == true
    assert true.items() <= client.search("begotten everlasting").hits[0].json().items()
    edit(dist / "tables/site.json", '"base":"https:', '"base":"javascript:')
    assert refusals(dist) == {"site_damaged"}


@pytest.mark.parametrize("quotation", FORGED_INDEXES)
def test_a_forged_index_cannot_make_a_misquotation_exact(dist, quotation):
    true = harness.Client(dist).quote(quotation, REF)
    assert (true.verdict, true.verified) == ("altered", True)
    forge_index(dist, quotation)
    assert harness.Client(dist, verify=False).quote(quotation, REF).verdict == "exact"
    assert harness.Client(dist).quote(quotation, REF) == true
    assert "altered:" in sites.harness("quote", quotation, "--ref", REF, status=1)
    tool = next(tool for tool in tool_table.table()["tools"] if tool["name"] == "checkQuote")
    assert (
        ProvingTools(harness.Client("dist"), "dist", None, None).fetch(tool, {"text": quotation, "ref": REF})["verdict"]
        == "altered"
    )


def test_a_url_leads_to_the_site_that_was_asked(small_site):
    with hosting(small_site) as host, harness.Client(f"{host.url}/") as client:
        assert client.verse(REF).url == harness.Client(small_site).verse(REF).url.replace(sites.BASE, host.url)


def test_a_true_verse_cannot_stand_in_for_another(dist):
    chapter = load(dist / "api/v1/chapters/jn.3")
    chapter["verses"][15] = load(dist / "api/v1/verses/jn.11.35") | {"verse": 16}
    (dist / "api/v1/chapters/jn.3").write_text(json.dumps(chapter))
    with pytest.raises(harness.Error, match="swapped"):
        harness.Client(dist).quote("Jesus wept", REF)


@pytest.mark.parametrize(("chapter", "hidden", "asked"), HIDDEN_VERSES)
def test_no_verse_can_be_left_out(layouts, tmp_path, chapter, hidden, asked):
    mirror = hide_verse(layouts[FULL], tmp_path / "mirror", chapter, hidden)
    with hosting(mirror) as host:
        for site, ref in product((mirror, host.url), asked):
            assert harness.Client(layouts[FULL]).passage(ref).verified
            with pytest.raises(harness.Error) as refusal:
                harness.Client(site).passage(ref)
            assert refusal.value.title == "proof_failed"


def test_a_range_is_no_verse_though_the_edition_has_only_one_of_it(layouts, tmp_path):
    client = harness.Client(hide_verse(layouts[FULL], tmp_path / "mirror", "jn.3", 17), verify=False)
    with pytest.raises(harness.Error, match="is not one verse"):
        client.verse("John 3:17-18")


def test_a_chapters_quartet_cannot_lose_its_last_verse(layouts, tmp_path):
    client = harness.Client(hide_verse(layouts[FULL], tmp_path / "mirror", "jn.3", 36))
    for quartet in ("127.43.3.0", "127.43.3.30-35"):
        with pytest.raises(harness.Error, match="left out"):
            client.resolve(quartet)
