"""The frozen sample is what a user may have stored. It is never made again: every later release must open it."""

import shutil
from pathlib import Path

from generator.model.edition import Predecessor
from generator.model.markup import Mark
from generator.store import corpus, registry
from tests.sites import REPO, harness, load, sign

FROZEN = REPO / "tests/frozen/format-2"
PUBLISHER = "uhCAk60JFusX-zx-IqYnLofIjdwq4NejWzCTm_SR_6_cFxbGA4GC7"


def test_format_2_opens_whole_and_keeps_its_root():
    listed = registry.read(FROZEN)
    edition = corpus.open_source(listed, "sample")
    assert edition.root == "ccf9588c45746f800fb751198e307900c0ef5f261caae3a8cb424888f28dd020"
    assert edition.pin.digest == "8f418a44b0e662b71eef603cfc658b7e81f8ceecde05157844b164308ede5fa7"
    assert [ref for ref, _ in edition.verses()] == ["ps.22.1", "ps.22.2", "jn.1.1", "tob.1.1"]
    assert (edition.own_order, edition.metadata.numbering) == (("tob", "ps", "jn"), "lxx")
    assert edition.metadata.supersedes == Predecessor("first", corpus.open_source(listed, "first").root)
    markup = edition.layers["markup"]
    assert (markup.count, markup.stale) == (7, ())
    assert {Mark(1, "supplied", 5, 7), Mark(1, "note", 14, text="Una nota.")} <= set(markup.chapters["ps.22"])


def test_the_first_seal_holds_for_what_it_covered_and_is_widened_by_signing_again():
    own = shutil.copytree(FROZEN, Path("corpus"))
    assert "`harness sign sample --key FILE`" in harness("build")
    said = harness("verify", "--source", "sample", "--publisher", PUBLISHER, status=1)
    assert "FAIL       the publisher has not signed the edition's name, its language" in said
    assert "another version" not in said and "`harness sign sample --key FILE` again" in said
    assert sign(own, "sample") == PUBLISHER
    assert load(own / "sample/signatures.json")["signatures"] == load(FROZEN / "sample/signatures.json")["signatures"]
    assert "Sign again" not in harness("build")
    harness("verify", "--source", "sample", "--publisher", PUBLISHER)


def test_format_2_builds_and_keeps_its_signatures():
    harness("build", "--corpus", FROZEN)
    report = harness("verify", "--strict")
    assert PUBLISHER in report
    assert "headings; the book names; the record of what it supersedes; the markup layer\n" in report
    tobit = load("dist/api/v1/chapters/tob.1")
    assert (tobit["display"], tobit["prev"], tobit["next"]) == ("Tobías 1", None, "ps.22")
