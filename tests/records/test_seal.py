"""The signature of what is beside the text: book names, layers and the like."""

from base64 import b64encode
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import pytest
from nacl.signing import SigningKey

from generator.model.edition import Metadata
from generator.model.layer_types import with_layer
from generator.model.markup import MARKUP, Mark
from generator.records import chain, seal
from tests.layers.marked import marked, plain
from tests.sites import REPO, SEED, add_source, edit, harness, load, sign

SIGNATURES = Path("corpus/it/signatures.json")
LAYER = Path("corpus/it/layers/markup.tsv")
# A mirror must not tidy these, or the seal would no longer hold.
NAMES = {"ps": "Psalms", "jn": 'São  "João" '}


@pytest.fixture
def publisher():
    Path("corpus").mkdir()
    Path("corpus/sources.toml").write_text('format = 1\ndefault = "it"\n[site]\nlayout = "compact"\n')
    add_source(Path("corpus"), "it", replace(marked(), metadata=Metadata("It  is ", book_names=NAMES, numbering="eng")))
    Path("corpus/it/spelling.tsv").write_text("# A remark\nmaketh\tmakes\n")
    return sign(Path("corpus"), "it")


def test_the_format_never_changes():
    parts = {"bookNames": "0" * 64, "layers/later": "1" * 64}
    message = f'{{"parts":{{"bookNames":"{"0" * 64}","layers/later":"{"1" * 64}"}},"pin":"{marked().pin.digest}",'
    key = SigningKey(bytes.fromhex(SEED))
    signature = b64encode(key.sign(f'harness seal 1\n{message}"source":"it"}}'.encode()).signature).decode()
    assert seal.holds({"parts": parts, "signature": signature}, "it", marked(), chain.agent(key))
    assert not seal.holds({"parts": parts, "signature": signature}, "other", marked(), chain.agent(key))
    named = replace(marked(), metadata=Metadata("It", book_names={"ps": "Salmos", "jn": "João"}))
    assert seal.parts_of(named)["bookNames"] == sha256('{"jn":"João","ps":"Salmos"}'.encode()).hexdigest()
    noted = with_layer(plain(), MARKUP, {"jn.3": [Mark(16, "note", 3, text="Or, só")]})
    rows = '{"jn.3":[{"kind":"note","start":3,"text":"Or, só","verse":16}]}'
    assert seal.parts_of(noted)["layers/markup"] == sha256(rows.encode()).hexdigest()


def test_a_mirror_keeps_the_seal(publisher):
    assert "Sign again" not in harness("build")
    Path("corpus").rename("original")
    harness("init", ".", "--empty")
    assert "do not cover" not in harness("ingest", "it", "dist/exports/it.jsonl.gz")
    harness("build", "--layout", "compact")
    output = harness("verify", "--strict", "--publisher", publisher)
    assert "its licence; its provenance; the book names; the numbering scheme; the spelling table; the markup" in output


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda: edit(LAYER, "Or, a song", "Or, a lie"), "has another version of the markup layer"),
        pytest.param(
            lambda: edit("corpus/it/source.toml", '"eng"', '"lxx"'),
            "has another version of the numbering scheme",
            marks=pytest.mark.slow,
        ),
        pytest.param(LAYER.unlink, "lacks the markup layer", marks=pytest.mark.slow),
        pytest.param(
            lambda: edit("corpus/it/source.toml", "Psalms", "Songs"),
            "has another version of the book names",
            marks=pytest.mark.slow,
        ),
    ],
)
def test_a_change_after_signing_builds_and_fails_for_the_publisher_until_signed_again(publisher, change, fault):
    change()
    assert "Sign again: `harness sign it" in harness("build")
    assert f"note       the site {fault}" in harness("verify")
    assert f"FAIL       the site {fault}" in harness("verify", "--publisher", publisher, status=1)
    sign(Path("corpus"), "it")
    assert "Sign again" not in harness("build")
    harness("verify", "--publisher", publisher)
    assert not list(Path("corpus").glob("*/signatures.replaced-*"))


def test_a_seal_with_an_altered_hash_is_refused(publisher, monkeypatch):
    edit(SIGNATURES, load(SIGNATURES)["seal"]["parts"]["layers/markup"], "0" * 64)
    assert "these are not" in harness("build", status=1)
    monkeypatch.setattr(seal, "holds", lambda *_: True)
    harness("build")
    assert "its seal is not the publisher's" in harness("verify", status=1)


def test_the_frozen_seal_of_a_whole_site_still_covers_it():
    assert "Sign again" not in harness("build", "--corpus", REPO / "tests/frozen/site-seal/corpus")
    said = harness("verify", "--publisher", "uhCAk60JFusX-zx-IqYnLofIjdwq4NejWzCTm_SR_6_cFxbGA4GC7")
    assert all(part in said for part in ("the spelling table", "the crossrefs layer", "templates/pages/base.html"))
