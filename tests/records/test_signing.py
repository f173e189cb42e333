"""Keys, signing, and what becomes of signatures as a corpus changes."""

import os
import re
import shutil
from pathlib import Path

import pytest

from generator.model.canon import BY_ID
from generator.model.edition import Chapter, Edition, Metadata
from tests.sites import REPO, SEED, add_source, edit, excerpt, harness, load, sign, snapshot

FROZEN = REPO / "tests/frozen/format-1"


def test_a_key_is_private_and_never_overwritten(corpus):
    publisher = harness("keygen", "my.key").split()[0]
    secret = Path("my.key").read_text()
    assert os.name == "nt" or Path("my.key").stat().st_mode & 0o777 == 0o600
    assert "never overwritten" in harness("keygen", "my.key", status=1)
    assert Path("my.key").read_text() == secret
    assert publisher in harness("sign", "kjv-small", "--key", "my.key")
    harness("build")
    harness("verify", "--publisher", publisher)
    published = [*snapshot("corpus").values(), *snapshot("dist").values()]
    assert not any(secret.strip().encode() in content for content in published if content)


def test_signing_names_the_sources_that_are_still_unsigned(corpus):
    add_source(corpus, "other", excerpt("jd.1"))
    harness("keygen", "my.key")
    assert "unsigned   other." in harness("sign", "kjv-small", "--key", "my.key")
    assert "unsigned" not in harness("sign", "other", "--key", "my.key")


def test_schema_1_is_signed_as_it_always_was(tmp_path):
    corpus = shutil.copytree(FROZEN, tmp_path / "corpus")
    harness("build")
    assert load("dist/.well-known/harness.json")["records"] == {
        "dna": "uhC0kN_NvhHJ-I4cmgUl1D-4PHCkjnGGALjwjjjIBUMZ5zQMIF0Ny",
        "publisher": "uhCAk60JFusX-zx-IqYnLofIjdwq4NejWzCTm_SR_6_cFxbGA4GC7",
        "root": "uhCEkF9Ue9LvMo1q7-ABUnrE6ZNrkfcVt8IeEOAkkkKV9VPwp5mg-",
    }
    (corpus / "sample/signatures.json").unlink()
    edit(corpus / "sample/source.toml", "Salmos", "Los Salmos")
    sign(corpus, "sample")
    signed = load(corpus / "sample/signatures.json")
    del signed["seal"]
    assert signed == load(FROZEN / "sample/signatures.json")


@pytest.mark.parametrize("saved", [SEED.encode(), f"\ufeff {SEED.upper()}\r\n".encode(), SEED.encode("utf-16")])
def test_signing_again_changes_nothing(corpus, saved):
    sign(corpus, "kjv-small")
    before = snapshot(corpus)
    Path("saved.key").write_bytes(saved)
    harness("sign", "kjv-small", "--key", "saved.key")
    assert snapshot(corpus) == before


def test_another_key_takes_over_and_nothing_is_lost(corpus):
    first = sign(corpus, "kjv-small")
    earlier = (corpus / "kjv-small/signatures.json").read_bytes()
    harness("build")
    second = sign(corpus, "kjv-small", "ab" * 32)
    assert [path.read_bytes() for path in corpus.glob("*/signatures.replaced-*")] == [earlier]
    harness("build")
    harness("verify", "--publisher", second)
    assert "signed by another key" in harness("verify", "--publisher", first, status=1)
    assert "not by the trusted" in harness("get", "jn.3.16", "--publisher", first, status=1)


def test_refusals(corpus):
    add_source(corpus, "draft", excerpt("jd.1"), pinned=False)
    add_source(
        corpus,
        "vast",
        Edition(Metadata("Vast"), (Chapter(BY_ID["jd"], 1, dict.fromkeys(range(1, 256), "a" * 20_000)),)),
    )
    Path("my.key").write_text(SEED)
    Path("other.key").write_text("some other secret")
    before = snapshot(corpus)
    for source, key, words in [
        ("draft", "my.key", "harness pin draft"),
        ("geneva-1599", "my.key", "has no text"),
        ("nothing", "my.key", "has no source"),
        ("vast", "my.key", "jd.1 cannot be signed"),
        ("kjv-small", "other.key", "is not a key"),
        ("kjv-small", "none.key", "No such file"),
    ]:
        output = harness("sign", source, "--key", key, status=1)
        assert words in output and "secret" not in output
    assert snapshot(corpus) == before
    assert "in its own case" in harness("verify", "--publisher", sign(corpus, "kjv-small").lower(), status=2)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('[\n    "', '[\n    "AAAA', "these are not"),
        ('[\n    "', f'[\n    "{"A" * 86}==", "', "these are not"),
        ('"uhCAk', '"uhCEk', "damaged"),
        ("{", "", "damaged"),
        ('"schema": 1', '"schema": 2', "Upgrade harness"),
    ],
)
def test_bad_signatures_stop_the_build_before_it_writes(corpus, old, new, words):
    sign(corpus, "kjv-small")
    edit(corpus / "kjv-small/signatures.json", old, new)
    assert words in harness("build", status=1)
    assert not Path("dist").exists()


def test_a_revision_starts_unsigned_and_a_restored_text_stays_signed(corpus):
    publisher = sign(corpus, "kjv-small")
    harness("build")
    edit(corpus / "kjv-small/43-jn.tsv", "Jesus wept", "Iesus wept")
    harness("revise", "kjv-small", "second")
    assert not list(corpus.glob("second/signatures*"))
    for book in corpus.glob("kjv-small/*.tsv"):
        book.unlink()
    harness("ingest", "kjv-small", "dist/exports/kjv-small.jsonl.gz")
    assert "harness sign second" in harness("pin", "second")
    assert re.findall("signed  (.*)", harness("build")) == [f"by {publisher}", "no"]
    harness("verify", "--publisher", publisher, "--source", "kjv-small")
    assert "second is not signed" in harness("verify", "--publisher", publisher, status=1)


def test_without_its_signatures_a_site_is_as_if_never_signed(corpus):
    harness("build", "--out", "never")
    publisher = sign(corpus, "kjv-small")
    harness("build")
    (corpus / "kjv-small/signatures.json").unlink()
    harness("build")
    assert snapshot("dist") == snapshot("never")
    for command in (["verify"], ["get", "jn.3.16"]):
        assert "is not signed" in harness(*command, "--publisher", publisher, status=1)


@pytest.mark.parametrize("given", ["dist/exports/kjv.jsonl.gz", "corpus/kjv-small"])
def test_a_mirror_keeps_the_signatures(signed, given):
    given = signed.dist.parent / given
    Path("corpus").mkdir()
    Path("corpus/sources.toml").write_text("format = 1\n")
    assert "signatures hold" in harness("ingest", "kjv-small", given)
    harness("build")
    harness("verify", "--publisher", signed.publisher)
    assert "signatures are left out" in harness("ingest", "renamed", given)
    assert not Path("corpus/renamed/signatures.json").exists()
