"""The layers that a site has once: stored, exported, verified, sealed and mirrored."""

import shutil
from hashlib import sha256
from pathlib import Path

import pytest

from generator import bundled
from generator.features.crossrefs import CROSSREFS
from generator.store import site_layers
from tests import servers
from tests.sites import BASE, edit, harness, load, sign, small_corpus, snapshot
from tests.study.crossrefs import ATTRIBUTION, EXPORT, TABLE, add

STORED = "_layers/crossrefs.tsv"
REFS = ("ps.23", "jn.3", "jd.1")


def build(corpus, dist):
    return harness("build", "--corpus", corpus, "--out", dist, "--base-url", BASE, "--layout", "compact")


@pytest.fixture(scope="module")
def signed(build_once):
    def fill(home):
        small_corpus(home / "corpus", REFS)
        add(home / "corpus")
        sign(home / "corpus", "kjv-small")
        build(home / "corpus", home / "dist")

    return build_once("site-layers", fill)


def publisher(home):
    return load(home / "dist/.well-known/harness.json")["records"]["publisher"]


def test_a_layer_that_is_replaced_or_removed_is_kept(corpus):
    add(corpus)
    first = (corpus / STORED).read_bytes()
    assert "format = 2" in (corpus / "sources.toml").read_text()
    assert f"(site)\tcrossrefs\t3 rows\t{ATTRIBUTION}" in harness("layer", "list", "--corpus", corpus)
    assert "in place of the earlier layer" in add(corpus, "jn.3.1\tjn.3.2\n")
    second = (corpus / STORED).read_bytes()
    harness("layer", "remove", "crossrefs", "--corpus", corpus)
    assert {path.read_bytes() for path in (corpus / "_replaced-layers").iterdir()} == {first, second}
    assert not site_layers.read_all(corpus)
    assert "no crossrefs layer" in harness("layer", "remove", "crossrefs", "--corpus", corpus, status=1)


def test_the_frozen_layer_opens_whole():
    frozen = Path(__file__).parents[1] / "frozen/study-layers"
    layer = site_layers.read_all(frozen)["crossrefs"]
    assert layer.content == (frozen / STORED).read_bytes()
    assert (layer.attribution, layer.numbering) == (f"{ATTRIBUTION} https://example.org/refs", "org")
    assert list(layer.rows())[1] == ["ps.51.3", "2ch.36.22-23,ezr.1.1-3=4 ps.51.0=0"]


def test_the_export_is_the_stored_file_and_discovery_has_its_hash(signed):
    content = (signed / "dist" / EXPORT).read_bytes()
    assert content == (signed / "corpus" / STORED).read_bytes()
    listed = load(signed / "dist/.well-known/harness.json")["exports"]["layer--crossrefs.txt"]
    assert listed == {"url": f"{BASE}/{EXPORT}", "bytes": len(content), "sha256": sha256(content).hexdigest()}


def test_the_seal_covers_it(signed):
    said = harness("verify", signed / "dist", "--strict", "--publisher", publisher(signed))
    assert "the crossrefs layer" in said.rpartition("covering")[2].splitlines()[0]


@pytest.mark.slow
def test_a_layer_that_changed_after_signing_is_not_the_publishers(signed, tmp_path):
    corpus, dist = shutil.copytree(signed / "corpus", tmp_path / "copy"), tmp_path / "dist"
    trusting = ("verify", dist, "--publisher", publisher(signed))
    edit(corpus / STORED, "=40", "=41")
    assert "the present state of the crossrefs layer" in build(corpus, dist)
    assert "another version of the crossrefs layer" in harness(*trusting, status=1)
    harness("layer", "remove", "crossrefs", "--corpus", corpus)
    assert "the present state of the crossrefs layer" in build(corpus, dist)
    assert "lacks the crossrefs layer" in harness(*trusting, status=1)
    assert not (dist / EXPORT).exists()
    sign(corpus, "kjv-small")
    add(corpus)
    build(corpus, dist)
    assert "has not signed the crossrefs layer" in harness(*trusting, status=1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "old", "new", "fault"),
    [
        ("tables/crossrefs/jn.3.json", "jd.1.21", "jd.1.22", "wrong 16"),
        ("tables/crossrefs/index.json", '"eng"', '"org"', "wrong numbering"),
        ("tables/site.json", "Test Society", "Other Society", "wrong crossrefs"),
        (EXPORT, "jd.1.21", "jd.1.22", "its hash is not"),
    ],
)
def test_the_audit_names_an_altered_file(signed, tmp_path, file, old, new, fault):
    dist = shutil.copytree(signed / "dist", tmp_path / "dist")
    edit(dist / file, old, new)
    assert f"{file}: {fault}" in harness("verify", dist, status=1)


@pytest.mark.slow
def test_a_mirror_takes_it_from_beside_the_export(signed, tmp_path):
    def mirror(name, export):
        (corpus := tmp_path / name).mkdir()
        (corpus / "sources.toml").write_text("format = 1\n")
        return corpus, harness("ingest", "kjv-small", export, "--corpus", corpus)

    with servers.plain(signed / "dist") as origin:
        corpus, _ = mirror("by-url", f"{origin}/exports/kjv-small.jsonl.gz")
    build(corpus, tmp_path / "dist")
    assert snapshot(tmp_path / "dist/exports") == snapshot(signed / "dist/exports")
    corpus, said = mirror("alone", shutil.copy(signed / "dist/exports/kjv-small.jsonl.gz", tmp_path))
    assert "`harness layer add crossrefs layer--crossrefs.txt`" in said
    (tmp_path / "layer--crossrefs.txt").write_text((signed / "dist" / EXPORT).read_text().replace("=40", "=4"))
    assert "is not the one that the export names" in mirror("altered", tmp_path / "kjv-small.jsonl.gz")[1]
    harness("layer", "add", "crossrefs", signed / "dist" / EXPORT, "--corpus", corpus)
    assert (corpus / STORED).read_bytes() == (signed / "corpus" / STORED).read_bytes()


@pytest.mark.slow
def test_with_no_input_it_is_downloaded_and_the_bundled_corpus_is_copied(tmp_path, monkeypatch):
    (tmp_path / "refs.txt").write_text(TABLE)
    with servers.plain(tmp_path) as origin:
        monkeypatch.setitem(vars(CROSSREFS), "urls", (f"{origin}/refs.txt",))
        assert f"Downloading {origin}/refs.txt" in harness("layer", "add", "crossrefs")
    assert Path("corpus", STORED).exists()
    assert not (bundled.CORPUS / STORED).exists()


def test_a_bad_row_of_the_stored_file_is_named(corpus):
    add(corpus)
    edit(corpus / STORED, "jd.1.21=40", "Jude 21")
    assert "crossrefs.tsv:7: this is not a row" in harness("build", "--corpus", corpus, status=1)


@pytest.mark.parametrize("words", [("crossrefs", "--source", "x"), ("markup", "x", "--credit", "x"), ("markup",)])
def test_an_option_of_the_other_sort_of_layer_is_refused(corpus, words):
    assert "Usage" in harness("layer", "add", *words, "--corpus", corpus, status=2)
