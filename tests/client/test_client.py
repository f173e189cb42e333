"""The client's results, what it trusts, and its errors."""

import dataclasses
import io
import json
import pickle
import random
import shutil
import subprocess
import sys
import zipfile
from functools import partial
from itertools import combinations_with_replacement

import pytest

import harness
from generator.client import records
from generator.errors import HarnessError
from generator.scaffold import wheel
from generator.verify import hashes
from tests.client.hosts import hosting
from tests.client.mirror import forge
from tests.client.test_mirror import CALLS
from tests.engine import calling
from tests.layers.marked import marked
from tests.resolver import asking
from tests.sites import add_source, load


def refusal(call, *arguments, **options):
    with pytest.raises(harness.Error) as caught:
        call(*arguments, **options)
    return caught.value


def assert_has_each_key(record, document):
    if isinstance(record, dict):
        assert record == document
    elif isinstance(document, dict):
        for key in document.keys() - {"address", "chapters"}:
            assert_has_each_key(getattr(record, key), document[key])
    elif isinstance(document, list):
        for pair in zip(record, document, strict=True):
            assert_has_each_key(*pair)
    else:
        assert record == document


@pytest.mark.parametrize(
    ("call", "arguments", "address"),
    [
        ("verse", ["John 3:16"], "verses/jn.3.16"),
        ("passage", ["Ps 23; Jn 2:25-3:2"], "passages/ps.23,jn.2.25-3.2"),
        ("passage", ["Psalm 3 (muestra)"], "passages/ps.3?source=muestra"),
        ("search", ["God world"], "search?q=God+world"),
        ("search", ["Jude 3"], "search?q=Jude+3"),
        ("parallel", ["Psalm 3:1"], "parallel/ps.3.1"),
        ("quote", ["For God so liked the world", "jn.3.16"], "quote?text=For+God+so+liked+the+world&ref=jn.3.16"),
        ("resolve", ["127.43.3.16"], "resolve/127.43.3.16"),
        ("resolve", ["127.19.3.0"], "resolve/127.19.3.0"),
        ("resolve", ["127.43.2.24-3.2"], "resolve/127.43.2.24-3.2"),
    ],
)
def test_a_result_is_the_apis_answer_with_an_attribute_for_each_key(layouts, call, arguments, address):
    for site in layouts:
        answer = asking.in_quickjs(site, [f"/api/v1/{address}"])[0].json
        result = getattr(harness.Client(site), call)(*arguments)
        assert result.json() == answer | ({"merkleRoot": result.root} if call == "passage" else {})
        assert_has_each_key(result, answer)


def test_a_result_is_frozen_and_keeps_a_later_releases_keys(small_site):
    verse = harness.Client(small_site).verse("John 11:35")
    with pytest.raises(dataclasses.FrozenInstanceError):
        verse.text = "Jesus laughed."
    verse.json()["book"]["name"] = "Mark"
    assert verse.json()["book"]["name"] == verse.book.name == "John"
    later = records.load(harness.Verse, verse.json() | {"new": 1, "verified": False}, verse.root, verified=True)
    assert later == verse == pickle.loads(pickle.dumps(verse)) and later.json()["new"] == 1
    assert harness.Client(small_site).resolve("127.43.0.0").json() == load(small_site / "api/v1/books/jn")


def test_an_editions_own_address_chooses_it(layouts):
    with hosting(layouts[1]) as host:
        for site in (f"{host.url}/sources/muestra/", layouts[1] / "sources/muestra"):
            assert harness.Client(site).verse("ps.3.1").source == "muestra"


def test_a_whole_site_may_be_under_a_path_like_an_editions(small_site, tmp_path):
    shutil.copytree(small_site, "www/sources/bible")
    with hosting(tmp_path / "www") as host:
        for site in (f"{host.url}/sources/bible", "www/sources/bible"):
            assert harness.Client(site).verse("jn.3.16").source == "kjv-small"


def test_a_root_covers_its_own_source_and_no_other(layouts, root, publisher):
    site = layouts[1]
    spanish = load(site / "sources/muestra/api/v1/corpus")["merkleRoot"]
    client = harness.Client(site, root.upper())
    assert refusal(client.verse, "ps.3.1", source="muestra").title == "root_untrusted"
    assert refusal(client.search, "Psalm 3:1 (muestra)").title == "root_untrusted"
    assert refusal(client.search, "xyzzy", source="draft").title == "root_untrusted"
    assert refusal(client.topic, "hope", source="muestra").title == "root_untrusted"
    assert harness.Client(site, spanish).verse("ps.3.1").source == "muestra"
    both = harness.Client(site, {"kjv-small": root, "muestra": spanish})
    assert (both.verse("ps.3.1").root, both.verse("ps.3.1", source="muestra").root) == (root, spanish)
    assert "no trusted root" in refusal(both.verse, "jn.3.16", source="draft").detail
    assert refusal(harness.Client(site, {}).verse, "jn.3.16").title == "root_untrusted"
    signed = harness.Client(site, publisher=publisher)
    assert signed.verse("ps.3.1", source="muestra").verified
    assert refusal(signed.verse, "jn.3.16", source="draft").title == "publisher_untrusted"


def test_a_quotation_is_looked_for_in_trusted_editions_only(layouts, root, publisher):
    text = harness.Client(layouts[1]).verse("ps.3.1", source="muestra").text
    for trust in ({}, {"publisher": publisher}):
        found = harness.Client(layouts[1], **trust).quote(text, "ps.3.1")
        assert (found.verdict, found.source, found.verified) == ("elsewhere", "muestra", True)
    client = harness.Client(layouts[1], root)
    assert client.quote(text, "ps.3.1").verdict == "not_found"
    assert refusal(client.quote, text, "Psalm 3:1 (muestra)").title == "root_untrusted"
    assert "muestra" in [edition.source for edition in client.parallel("ps.3.1").editions]
    for text, ref in (
        ("God so loued the world ... he gaue his onely", None),
        ("Iesus wept", "John 3:1"),
    ):
        found = client.quote(text, ref)
        assert found.verified and not found.differences


def test_what_is_not_proved_says_so(layouts):
    for client in (harness.Client(layouts[0], source="draft"), harness.Client(layouts[0], verify=False)):
        found = client.search("loved")
        assert (found.verified, found.hits[0].verified, found.root) == (False, False, None)
    assert "is a draft" in str(refusal(harness.Client(layouts[0], source="draft", drafts=False).verse, "jn.3.16"))
    assert not harness.Client(layouts[0]).quote("Cleanliness is next to godliness", "jn.3.16").verified


def test_an_error_carries_the_problem(layouts, root):
    client = harness.Client(layouts[0])
    error = refusal(client.verse, "John 3:99")
    assert isinstance(error, HarnessError) and (error.title, error.status, error.max) == ("verse_out_of_range", 404, 36)
    assert pickle.loads(pickle.dumps(error)).problem == {"title": error.title, "status": 404, "max": 36} | {
        "detail": "The verses of John 3 run from 1 to 36."
    }
    assert refusal(client.passage, "Jhon 3:16").suggestion == "jn.3.16"
    assert refusal(client.verse, "John 3").title == "argument_invalid"
    assert refusal(client.verse, "jn.3.16", source="geneva-1599").status == 501
    assert refusal(client.verse, "jn.3.16", source="none").title == "not_found"
    assert refusal(client.resolve, "John 3").title == "quartet_invalid"
    assert "no site is there" in str(refusal(harness.Client("nowhere").verse, "jn.3.16"))
    client.close()
    for error in (
        refusal(client.verse, "jn.3.16"),
        refusal(harness.Client(layouts[0]).verse, 316),
        refusal(harness.Client(layouts[0]).search, "\udcff"),
        refusal(harness.Client, None),
        refusal(harness.Client, "example.org/bible"),
        refusal(harness.Client, "dist", root=""),
        refusal(harness.Client, "dist", publisher=root),
        refusal(harness.Client, "dist", root=root, verify=False),
    ):
        assert error.title == "argument_invalid"


@pytest.mark.slow
def test_a_damaged_file_gives_an_error_or_the_true_text(dist):
    def damage(value):
        if not value or not isinstance(value, dict | list) or chance.random() < 0.1:
            return chance.choice([None, 0, -1, "(", [], {}, 1.5, 300, [[]], True])
        key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value[key] = damage(value[key])
        return value

    chance, true = random.Random(16), harness.Client(dist).passage("John 3").text
    names = ["tables/site.json", "tables/source.json", "api/v1/chapters/jn.3", "api/v1/proofs/jn.3.16"]
    paths = [dist / name for name in names] * 2 + sorted(dist.glob("tables/search/*"))
    refused = 0
    for path in chance.choices(paths, k=100):
        content = path.read_bytes()
        path.write_text(json.dumps(damage(json.loads(content))))
        client = harness.Client(dist)
        for name, call in CALLS.items():
            try:
                result = call(client)
            except harness.Error:
                refused += 1
            else:
                assert name != "chapter" or result.text == true
        path.write_bytes(content)
    assert refused


def test_two_proofs_cover_any_run_of_leaves():
    holds = partial(calling.call, "holdsRun")
    for count in range(1, 12):
        leaves = [hashes.leaf("gn.1.1", str(n)) for n in range(count)]
        tree = hashes.tree(leaves)
        proofs = [{"index": n, "count": count, "path": hashes.siblings(tree, n)} for n in range(count)]
        for first, last in combinations_with_replacement(range(count), 2):
            run, ends = leaves[first : last + 1], (proofs[first], proofs[last])
            assert holds(run, *ends, tree[-1][0])
            assert first == last or not holds(run[1:], *ends, tree[-1][0])
            for n in range(len(run)):
                assert not holds([*run[:n], "00" * 32, *run[n + 1 :]], *ends, tree[-1][0])


def test_annotations_are_of_proved_verses(tmp_path):
    (corpus := tmp_path / "corpus").mkdir()
    (corpus / "sources.toml").write_text('format = 1\ndefault = "marked"\n')
    add_source(corpus, "marked", marked())
    root = harness.build(layout="compact").sources[0]["root"]
    found = harness.Client("dist", root).annotations("Psalm 23:2")
    assert [(note.anchor, note.targets) for note in found.annotations] == [
        ("green pastures", ()),
        (None, ("re.7.17", "ez.34.14")),
    ]
    assert not found.verified
    mirror = forge(tmp_path / "dist", tmp_path / "mirror", "proofs")
    assert refusal(harness.Client(mirror, root).annotations, "John 3:16").title == "proof_failed"


def test_build_has_the_commands_defaults(corpus):
    built = harness.build(layout="compact")
    assert harness.Client("dist", built.sources[0]["root"]).verse("John 11:35").text == "Jesus wept."
    assert refusal(harness.build, layout="tiny").title == "argument_invalid"
    assert refusal(harness.build, "nowhere", corpus.parent / "out").title == "build_failed"


@pytest.mark.slow
def test_the_wheel_that_init_writes_has_the_package():
    names = zipfile.ZipFile(io.BytesIO(wheel.pack().content)).namelist()
    assert {"harness/__init__.py", "harness/__main__.py", "harness/py.typed"} <= set(names)


def test_the_package_is_cheap_to_import_and_is_a_command():
    assert all(getattr(harness, name).__doc__ for name in harness.__all__)
    code = "import sys, harness; print(*[name for name in sys.modules if name.startswith('generator')])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "generator\n"
    assert harness.__version__ in subprocess.check_output([sys.executable, "-m", "harness", "--version"], text=True)
