"""/api/v1/random. test_check.py tries it on each host, through `harness check`."""

from collections import Counter

import jsonschema
import pytest

from tests.client import both
from tests.resolver.asking import in_quickjs
from tests.sites import load

RANDOM = "/api/v1/random"


@pytest.mark.parametrize("layout", [0, 1])
def test_it_is_a_verse_with_the_bytes_of_its_own_address_and_is_never_cached(layouts, layout, ask):
    replies = ask(layouts[layout], [RANDOM] * 20)
    for reply in replies:
        assert reply.body == (layouts[0] / "api/v1/verses" / reply.json["ref"]).read_text("utf-8")
        assert reply.headers["cache-control"] == "no-store"
    assert len({reply.body for reply in replies}) > 1


def test_each_verse_of_an_edition_with_gaps_has_a_like_chance(layouts):
    verses = {path.name for path in (layouts[0] / "sources/muestra/api/v1/verses").glob("*.*.*")}
    drawn = Counter(
        reply.json["ref"] for reply in in_quickjs(layouts[1], [f"{RANDOM}?source=muestra"] * 200 * len(verses))
    )
    assert drawn.keys() == verses
    # The draws cannot be seeded. These bounds are seven standard deviations wide.
    assert 100 < min(drawn.values()) <= max(drawn.values()) < 300


@pytest.mark.parametrize(
    ("query", "books"), [("book=Psalms", {"ps"}), ("testament=new", {"jn", "jd"}), ("book=43&testament=NT", {"jn"})]
)
def test_a_book_or_testament_narrows_it(layouts, query, books):
    assert {reply.json["book"]["id"] for reply in in_quickjs(layouts[0], [f"{RANDOM}?{query}"] * 150)} == books


@pytest.mark.parametrize(
    ("query", "title"),
    [
        ("book=jn&testament=OT", "not_found"),
        ("testament=DC", "not_found"),
        ("book=Nothing", "book_unknown"),
        ("testament=middle", "book_unknown"),
        ("book=Ruth", "source_not_ingested"),
    ],
)
def test_with_nothing_to_choose_from_it_says_why(layouts, query, title):
    assert in_quickjs(layouts[0], [f"{RANDOM}?{query}"])[0].json["title"] == title


def test_openapi_describes_it(layouts):
    described = load(layouts[0] / "openapi.json")
    operation = described["paths"][RANDOM]["get"]
    assert [each["name"] for each in operation["parameters"]] == ["book", "testament", "source"]
    schema = operation["responses"]["200"]["content"]["application/json"]["schema"]
    jsonschema.validate(in_quickjs(layouts[0], [RANDOM])[0].json, schema | {"components": described["components"]})


@pytest.mark.parametrize("make", [both.in_python, both.in_javascript])
def test_each_client_proves_the_verse(layouts, make):
    drawn, refused = make(layouts[1], ("random", {"book": "Jude"}), ("random", {"testament": "DC"}))
    verse = drawn["result"]
    assert verse["text"] == load(layouts[0] / "api/v1/verses" / verse["ref"])["text"]
    assert (verse["book"]["id"], verse["verified"], refused["problem"]["title"]) == ("jd", True, "not_found")


def test_a_forged_verse_is_refused(dist):
    for path in (dist / "api/v1/chapters").glob("jd.*"):
        path.write_text(path.read_text("utf-8").replace('"text":"', '"text":"Not '), "utf-8")
    assert both.in_python(dist, ("random", {"book": "Jude"}))[0]["problem"]["title"] == "proof_failed"
