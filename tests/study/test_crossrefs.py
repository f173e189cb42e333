"""Cross references, as the resolver serves them for editions with different numbers."""

from dataclasses import replace
from hashlib import sha256

import pytest

from generator.model.canon import BY_ID
from generator.model.edition import Chapter, Edition, Metadata
from tests import servers
from tests.resolver import asking
from tests.sites import BASE, add_source, excerpt, harness, kjv, load, small_corpus
from tests.study.crossrefs import ATTRIBUTION, add

TABLE = """from,to,votes
Ps 51:1,Mal 4:5-6,3
Ps 51:1,John 3:16,9
Ps 51:1,Ps 51:2,3
Ps 51:2,Ps 51:1,4
Ps 51:2,Mal 4:5-6,8
Ps 51:2,Mal 3:1,8
John 3:16,2Chr.36.22-Ezra.1.3,5
John 3:16,Mal 3:17-4:2,6
John 3:16,Rom 5:8,7
3 John 15,John 3:16,2
""" + "".join(f"John 3:17,Ps 51:{n},{n}\n" for n in range(1, 20))


def numbered(book, chapter, last, **more):
    return Chapter(BY_ID[book], chapter, {n: f"{book} {chapter} {n}" for n in range(1, last + 1)}, **more)


@pytest.fixture(scope="module")
def home(build_once):
    def fill(home):
        corpus = small_corpus(home / "corpus", ("2ch.36", "ezr.1", "ps.51", "ml.3", "ml.4", "jn.3", "3jn.1"))
        hebrew = (numbered("ps", 51, 21), numbered("ml", 3, 24))
        add_source(corpus, "hebrew", Edition(Metadata("Hebrew", numbering="org"), hebrew))
        psalm = numbered("ps", 51, 19, bridges={1: 2})
        psalm = replace(psalm, verses={n: text for n, text in psalm.verses.items() if n != 2})
        add_source(corpus, "bridged", Edition(Metadata("Bridged"), (psalm, *excerpt("ml.4", "jn.3").chapters)))
        (home / "report").write_text(add(corpus, TABLE))
        harness("build", "--corpus", corpus, "--out", home / "dist", "--base-url", BASE, "--layout", "compact")

    return build_once("crossrefs", fill)


VOTED = {
    "ps.51.1": [("jn.3.16", 9), ("ml.4.5-6", 3), ("ps.51.2", 3)],
    "Psalm%2051:1-2": [("jn.3.16", 9), ("ml.4.5-6", 8), ("ml.3.1", 8), ("ps.51.1", 4), ("ps.51.2", 3)],
    "jn.3.16": [("ml.3.17-4.2", 6), ("2ch.36.22-23,ezr.1.1-3", 5)],
    "jn.3.1": [],
    "ps.51.1?source=hebrew": [],
    "ps.51.3?source=hebrew": [("ml.3.23-24", 3), ("ps.51.4", 3)],
    "ps.51.1?source=bridged": [("jn.3.16", 9), ("ml.4.5-6", 8), ("ps.51.1", 4)],
    "jn.3.16?source=bridged": [("ml.4.1-2", 6)],
}
COUNTS = {"crossrefs/jn.3.17": 15, "crossrefs/jn.3.17?all=1": 19, "crossrefs/jn.3.17?all=0": 15}
COUNTS |= {f"resolve/127.43.3.17/links?limit={n}": count for n, count in (("", 15), (2, 2), (999, 19), ("x", 15))}
REFUSED = {f"resolve/{each}/links": "quartet_invalid" for each in ("127.43.3.0", "127.0.0.1", "127.43.3.16-18", "x")}
REFUSED |= {"crossrefs/jn": "ref_unparseable", "resolve/127.64.1.15/links": "verse_out_of_range"}
REFUSED |= {"crossrefs/ps.51.2?source=bridged": "not_found", "crossrefs/jn.3?source=hebrew": "source_not_ingested"}
CHAPTERS = {"": {"1": 3, "2": 3}, "?source=hebrew": {"3": 2, "4": 3}, "?source=bridged": {"1": 3}}
PATHS = [*(f"crossrefs/{ref}" for ref in VOTED), *COUNTS, *REFUSED, *(f"crossrefs/ps.51{each}" for each in CHAPTERS)]
PATHS += ["resolve/127.43.3.16/links"]


@pytest.fixture(scope="module")
def replies(home):
    return dict(zip(PATHS, asking.in_quickjs(home / "dist", [f"/api/v1/{path}" for path in PATHS]), strict=True))


def test_both_engines_give_the_same_bytes(home, replies):
    in_javascript = asking.in_node(home / "dist", [f"/api/v1/{path}" for path in PATHS])
    assert [(each.status, each.body) for each in in_javascript] == [(r.status, r.body) for r in replies.values()]


def test_each_edition_has_them_in_its_own_numbers_with_the_most_votes_first(replies):
    found = {ref: replies[f"crossrefs/{ref}"].json["references"] for ref in VOTED}
    assert {ref: [(each["ref"], each["votes"]) for each in listed] for ref, listed in found.items()} == VOTED
    assert found["ps.51.3?source=hebrew"][0]["text"] == "ml 3 23 ml 3 24"


def test_a_link_previews_three_verses_and_has_the_hash_of_the_first(replies):
    reply, texts = replies["resolve/127.43.3.16/links"], dict(kjv().verses())
    assert reply.json["links"] == replies["crossrefs/jn.3.16"].json["references"]
    assert reply.json["links"][1] == {
        "ref": "2ch.36.22-23,ezr.1.1-3",
        "votes": 5,
        "display": "2 Chronicles 36:22-23; Ezra 1:1-3",
        "text": " ".join(texts[ref] for ref in ("2ch.36.22", "2ch.36.23", "ezr.1.1")),
        "address": "127.14.36.22",
        "sha256": sha256(f"2ch.36.22\n{texts['2ch.36.22']}".encode()).hexdigest(),
    }
    assert (reply.json["attribution"], reply.headers["cache-control"]) == (ATTRIBUTION, "public, max-age=300")


def test_counts_and_refusals(replies):
    assert {path: (replies[path].json["count"], replies[path].json["total"]) for path in COUNTS} == {
        path: (count, 19) for path, count in COUNTS.items()
    }
    assert {each: replies[f"crossrefs/ps.51{each}"].json["verses"] for each in CHAPTERS} == CHAPTERS
    assert {path: replies[path].json["title"] for path in REFUSED} == REFUSED


def test_the_report_counts_what_each_edition_lacks(home):
    report = (home / "report").read_text()
    assert "kjv-small: 28 served; 1 left out, 0 from and 1 to verses that it lacks: Romans 5:8" in report
    assert "bridged: 25 served, 1 of them in part; 4 left out" in report


def test_a_site_without_the_layer_names_the_command(small_site, ask):
    for reply in ask(small_site, ["/api/v1/crossrefs/jn.3.16", "/api/v1/resolve/127.43.3.16/links"]):
        assert (reply.status, reply.json["title"]) == (501, "source_not_ingested")
        assert "`harness layer add crossrefs`" in reply.json["detail"]
    assert "/api/v1/crossrefs/{ref}" not in load(small_site / "openapi.json")["paths"]


def test_the_answers_fit_the_openapi_document(home, replies):
    import jsonschema

    document = load(home / "dist/openapi.json")
    for path, reply in replies.items():
        if reply.status == 200:
            route = "/api/v1/resolve/{quartet}/links" if "links" in path else "/api/v1/crossrefs/{ref}"
            schema = document["paths"][route]["get"]["responses"]["200"]["content"]["application/json"]["schema"]
            jsonschema.Draft202012Validator(schema | {"components": document["components"]}).validate(reply.json)


@pytest.mark.slow
def test_check_covers_them_where_a_verses_quartet_is_a_file(home, tmp_path):
    harness("build", "--corpus", home / "corpus", "--out", tmp_path / "full", "--base-url", BASE)
    with servers.harnessd(tmp_path / "full") as origin:
        passed = [line for line in harness("check", origin).splitlines() if line.startswith("pass")]
    assert len([line for line in passed if "cross references" in line or "site's layers" in line]) == 2
