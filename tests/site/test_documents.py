import gzip
import json
from hashlib import sha256

import jsonschema
import pytest
from openapi_spec_validator import validate

from generator.errors import InputError
from generator.protocol import addresses
from tests.resolver.asking import in_quickjs
from tests.sites import ROOT_1769, harness, load


def test_the_verse_object(whole_site):
    verse = load(whole_site / "api/v1/verses/jn.11.35")
    assert list(verse.items()) == [
        ("ref", "jn.11.35"),
        ("display", "John 11:35"),
        ("book", {"id": "jn", "name": "John", "ordinal": 43, "testament": "NT"}),
        ("chapter", 11),
        ("verse", 35),
        ("text", "Jesus wept."),
        ("source", "kjv-1769"),
        ("sha256", sha256(b"jn.11.35\nJesus wept.").hexdigest()),
        ("quartet", "127.43.11.35"),
        ("url", "https://example.org/foundation/jn/11#v35"),
    ]


@pytest.mark.slow
def test_the_whole_site_verifies(whole_site):
    assert harness("verify", whole_site, "--root", ROOT_1769).count(ROOT_1769) == 3


@pytest.mark.parametrize(
    ("quartet", "path"), [("43.3.16", "verses/jn.3.16"), ("19.23.0", "chapters/ps.23"), ("66.0.0", "books/re")]
)
def test_quartets_are_the_same_bytes(whole_site, quartet, path):
    api = whole_site / "api/v1"
    assert (api / f"resolve/127.{quartet}").read_bytes() == (api / path).read_bytes()


def test_chapters_lead_across_books_and_carry_titles(whole_site):
    chapters = whole_site / "api/v1/chapters"
    assert load(chapters / "gn.1")["prev"] is load(chapters / "re.22")["next"] is None
    assert load(chapters / "ml.4")["next"] == "mt.1"
    assert load(chapters / "ps.23")["title"] == "A Psalm of David."
    assert load(chapters / "ps.119")["headings"][1] == {"before": 9, "text": "BETH."}


def test_every_kind_of_document_fits_openapi(small_site):
    spec = load(small_site / "openapi.json")
    validate(spec)
    samples = {
        "/api/v1/verses/{ref}": ["jn.3.16", "jn.3"],
        "/api/v1/chapters/{ref}": ["gn.1", "ps.3", "ps.119", "jd.1"],
        "/api/v1/books/{book}": ["jn"],
        "/api/v1/resolve/{quartet}": ["127.43.3.16", "127.43.3.0", "127.43.0.0", "127.0.0.1"],
        "/api/v1/proofs/{ref}": ["jn.3.16"],
        "/api/v1/search": ["?q=light"],
        "/api/v1/quote": ["?text=God+so+loved&ref=jn.3.16"],
        "/api/v1/markup/{ref}": ["ps.23"],
        "/api/v1/annotations/{ref}": ["ps.23"],
    }

    def check(document, schema):
        validator = jsonschema.Draft202012Validator(schema | {"components": spec["components"]})
        validator.validate(document)
        assert not validator.is_valid({})

    for path, item in spec["paths"].items():
        if "get" in item and (content := item["get"]["responses"]["200"]["content"].get("application/json")):
            examples = [each["example"] for each in item["get"].get("parameters", []) if "example" in each]
            targets = [path.partition("{")[0] + sample for sample in samples.get(path, examples or [""])]
            for reply in in_quickjs(small_site, targets):
                assert reply.status == 200, targets
                check(reply.json, content["schema"])
    for problem in (small_site / "problems").iterdir():
        check(load(problem), {"$ref": "#/components/schemas/Problem"})
    verse = json.loads(gzip.decompress((small_site / "exports/kjv.jsonl.gz").read_bytes()).splitlines()[1])
    check(verse, {"$ref": "#/components/schemas/Verse"})


@pytest.mark.parametrize(
    ("given", "base"),
    [("HTTPS://Example.org/", "https://example.org"), ("http://[::1]:80/My/bible/", "http://[::1]:80/My/bible")],
)
def test_base_urls_are_tidied(given, base):
    assert addresses.base_url(given) == base


@pytest.mark.parametrize(
    "given",
    ["example.org", "ftp://a.org", "https://a.org/?q", "https://u:p@a.org", "https://a.org/a b", "https://a.org/a\nb"]
    + [f"https://a.org/{path}" for path in ("..", "$x", '"', "*", "api", "a//b")],
)
def test_unsafe_base_urls_are_refused(given):
    with pytest.raises(InputError, match="base URL"):
        addresses.base_url(given)
