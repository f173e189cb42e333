import re
from pathlib import Path

import pytest

from generator.store import folder
from tests import outside
from tests.books.further import ORDER, empty_corpus, table
from tests.resolver.asking import in_quickjs, searching, typed
from tests.sites import BASE, harness, load, sign, snapshot


@pytest.fixture(scope="module")
def site(build_once):
    def fill(home):
        corpus = empty_corpus(home / "corpus")
        harness("ingest", "whole", table(name=home / "whole.tsv"), "--books", "all", "--corpus", corpus)
        sign(corpus, "whole")
        harness("build", "--corpus", corpus, "--out", home / "dist", "--base-url", BASE)

    return build_once("further-books", fill) / "dist"


FOUND = {
    "Tobit 1:2": "tob.1.2",
    "Tb 1": "tob.1",
    "4ma.1.1": "4ma.1.1",
    "IV Macc 1:1": "4ma.1.1",
    "127.101.1.2": "tob.1.2",
    "Psalm 151": "aps.1",
    "Ps 151:2": "aps.1.2",
    "Psalm 151 1:2": "aps.1.2",
    "Pss 150:1": "ps.150.1",
    "The Letter of Jeremiah 2": "lje.1.2",
}


def test_references_find_the_further_books(site):
    assert [reply.json.get("ref") for reply in in_quickjs(site, list(map(typed, FOUND)))] == list(FOUND.values())


def test_a_book_that_the_edition_lacks_is_unknown_and_nothing_is_suggested(site):
    lacking = [*map(typed, ("Sirach 1:1", "sir.1.1", "Baruch 3:9", "Judith")), typed("127.105.1.1", "resolve")]
    unknown = [typed("Baruk 3:9"), typed("127.67.1.1", "resolve"), typed("100", "books")]
    for n, reply in enumerate(in_quickjs(site, [*lacking, *unknown])):
        assert (reply.status, reply.json["title"], reply.json.get("suggestion")) == (404, "book_unknown", None)
        assert ("This edition lacks" in reply.json["detail"]) == (n < len(lacking))


def test_quartets_are_immutable_and_search_finds_the_further_books(site):
    verse, found = in_quickjs(site, [typed("127.101.1.1", "resolve"), searching("dog", book="Tobit")])
    assert "immutable" in verse.headers["cache-control"]
    assert verse.json["book"] == {"id": "tob", "name": "Tobit", "ordinal": 101, "testament": "DC"}
    assert [hit["ref"] for hit in found.json["hits"]] == ["tob.1.2"]


def test_only_pages_and_neighbours_follow_the_reading_order(site):
    tobit = load(site / "api/v1/chapters/tob.1")
    assert (tobit["prev"], tobit["next"], load(site / "api/v1/chapters/jn.1")["next"]) == ("gn.1", "ps.150", None)
    assert load(site / "api/v1/proofs/tob.1.1")["index"] == 4
    assert [book["id"] for book in load(site / "api/v1/books.json")["books"]][:5] == ["gn", "ps", "ml", "jn", "tob"]
    page = (site / "foundation/index.html").read_text()
    assert tuple(re.findall(r'<li><a href="/foundation/(\w+)', page)) == ORDER
    assert re.findall(r'"ruled"[^>]*>([^<]+)', page) == ["Old Testament", "New Testament"]


def test_the_site_verifies_and_mirrors_whole(site):
    harness("verify", site, "--strict")
    empty_corpus()
    export = site / "exports/whole.jsonl.gz"
    assert "the signatures hold" in harness("ingest", "whole", export)
    assert snapshot("corpus/whole") == snapshot(site.parent / "corpus/whole")
    assert "signatures are left out" in harness("ingest", "less", export, "--books", "66")
    assert len(folder.read_edition(Path("corpus/less")).books) == 4


@pytest.mark.slow
def test_the_1611_text_with_its_apocrypha_builds_signs_verifies_and_mirrors():
    corpus, mirror = empty_corpus(), empty_corpus("mirror")
    assert "80 books" in harness("ingest", "whole", outside.data("kjv-1611-upstream.zip"), "--books", "all")
    sign(corpus, "whole")
    harness("build", "--layout", "compact")
    harness("verify", "--strict")
    harness("ingest", "whole", "dist/exports/whole.jsonl.gz", "--corpus", mirror)
    assert snapshot(mirror / "whole") == snapshot(corpus / "whole")
    assert "The LORD is my shepheard" in load("dist/api/v1/chapters/ps.23")["verses"][0]["text"]
