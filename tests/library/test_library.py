"""A site with more editions than a list may hold."""

import shutil
from pathlib import Path

import pytest

from tests import servers
from tests.agents.test_http import calling, results
from tests.client import both
from tests.library.collection import DRAFT, GERMAN, IDS, SPANISH, edition, text_of
from tests.resolver.asking import in_quickjs, quoting, searching, typed
from tests.sites import BASE, add_source, configure, edit, harness, load, stamps


@pytest.fixture
def site(library):
    return library / "dist"


def test_no_table_that_a_request_reads_lists_the_editions(site):
    assert load(site / "tables/site.json")["library"] == len(IDS) + 1
    for path in ("tables/site.json", "tables/editions/jn.json", "foundation/jn/3/index.html", "index.html"):
        assert GERMAN not in (site / path).read_text("utf-8"), path
    assert len(load(site / "api/v1/sources")["sources"]) == len(IDS) + 2


def test_any_edition_is_served_under_its_folder_and_by_the_query(site, ask):
    targets = [f"/sources/{GERMAN}/api/v1/verses/jn.3.16", f"/api/v1/verses/John%203:16?source={GERMAN}"]
    for reply in ask(site, targets):
        assert (reply.status, reply.json["text"]) == (200, text_of(GERMAN))
        assert not [path for path in reply.reads if "sources.json" in path or SPANISH in path]
    pinned, draft, absent = ask(site, [f"/sources/{each}/api/v1/verses/jn.3.16" for each in (GERMAN, DRAFT, "xx-9")])
    assert "immutable" in pinned.headers["cache-control"] and "immutable" not in draft.headers["cache-control"]
    assert absent.status == 404 and "no such source" in absent.json["detail"]


def test_only_a_passage_that_names_an_edition_reads_the_whole_list(site):
    asked = [typed(each, "passages") for each in ("John 3:16; Jude 1:1", "1 John 4", f"John 3:16 ({GERMAN})")]
    *plain, named = in_quickjs(site, asked)
    assert not [reply for reply in plain if "tables/sources.json" in reply.reads]
    assert text_of(GERMAN) in named.body


def test_what_a_smaller_site_copies_is_still_at_its_address(site):
    listed, export = in_quickjs(site, [f"/sources/{GERMAN}/api/v1/sources", f"/exports/{GERMAN}.jsonl.gz"])
    assert listed.json["sources"] == load(site / "api/v1/sources")["sources"]
    assert listed.json["corpus"]["source"] == GERMAN
    assert export.status == 302 and export.headers["location"].endswith(f"/sources/{GERMAN}/exports/{GERMAN}.jsonl.gz")


def test_parallels_are_of_the_same_language_or_of_those_named(site):
    base = f"/sources/{SPANISH}/api/v1/parallel/jn.3.16"
    asked = [base, f"{base}?editions={GERMAN}", f"{base}?editions=xx-9", f"{base}?editions={','.join(IDS)}"]
    usual, named, unknown, many = in_quickjs(site, asked)
    assert {each["source"][:2] for each in usual.json["editions"]} == {"es", "kj"}
    assert usual.json["total"] == len(IDS) + 1
    assert {each["source"]: each["ref"] for each in named.json["editions"]} == {SPANISH: "jn.3.16", GERMAN: "jn.3.16"}
    assert (unknown.status, many.status) == (404, 400)


def test_search_and_quotation_reach_an_edition_that_no_table_lists(site):
    asked = [searching("love", source=GERMAN), f"{quoting(text_of(SPANISH), 'jn.3.16')}&source={SPANISH}"]
    found, quoted = in_quickjs(site, asked)
    assert [each["ref"] for each in found.json["hits"]] == ["jn.3.16"]
    assert quoted.json["verdict"] == "exact"


@pytest.mark.parametrize("client", [both.in_python, pytest.param(both.in_javascript, marks=pytest.mark.slow)])
def test_a_client_proves_a_verse_of_any_edition(library, site, client):
    publisher = (library / "publisher").read_text()
    (outcome,) = client(site, ("verse", "John 3:16", {"source": SPANISH}), publisher=publisher)
    assert (outcome["result"]["text"], outcome["result"]["verified"]) == (text_of(SPANISH), True)


def test_the_tool_that_lists_editions_takes_a_language(site):
    (result,) = results(site, calling("listSources", q="de"))
    assert [each["id"] for each in result["structuredContent"]["sources"]] == sorted(n for n in IDS if "de" in n)


@pytest.mark.slow
def test_it_verifies_and_a_false_table_does_not(site):
    harness("verify", "--strict", site)
    copy = shutil.copytree(site, "copy")
    edit(f"{copy}/sources/{GERMAN}/tables/edition.json", '"chapters":[3]', '"chapters":[4]')
    assert f"sources/{GERMAN}/tables/edition.json" in harness("verify", copy, status=1)


@pytest.mark.slow
def test_a_library_for_a_plain_host_is_signed_at_once_and_verifies(library):
    corpus = shutil.copytree(library / "corpus", Path("corpus"))
    configure(corpus, 'host = "plain"')
    harness("pin", DRAFT)
    harness("sign", "--all", "--key", library / "test.key")
    harness("build", "--base-url", BASE, "--layout", "compact")
    assert Path(f"dist/exports/{GERMAN}.txt").exists()
    harness("verify", "dist", "--publisher", (library / "publisher").read_text())


@pytest.mark.slow
def test_check_passes(site):
    with servers.harnessd(site) as origin:
        assert "pass  The catalogue" in harness("check", origin)


@pytest.mark.slow
def test_one_more_edition_touches_no_file_of_another(library):
    shutil.copytree(library / "corpus", "corpus")
    harness("build", "--base-url", BASE, "--layout", "compact")
    before = stamps("dist/sources")
    add_source(Path("corpus"), "es-new", edition("es-new"))
    harness("build", "--base-url", BASE, "--layout", "compact")
    assert before.items() < stamps("dist/sources").items()
    harness("verify", "--strict", "dist")
