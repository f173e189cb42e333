import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from generator import bundled
from generator.ingest import site_mirror
from generator.store import registry
from tests.ingest.reading import save
from tests.sites import ROOT_1769, edit, harness, load, snapshot


def test_fixing_a_typo(corpus):
    harness("build")
    pinned, cited = snapshot(corpus / "kjv-small"), load("dist/api/v1/verses/jn.11.35")["sha256"]
    edit(corpus / "kjv-small/43-jn.tsv", "Jesus wept.", "Jesus wept aloud.")
    assert "harness revise kjv-small NEW" in harness("build", status=1)
    assert "edits in John 11" in harness("revise", "kjv-small", "fixed")
    assert snapshot(corpus / "kjv-small") == pinned
    assert "jn.11.35\tJesus [-wept.-] {+wept aloud.+}\n" in harness("diff", "kjv-small", "fixed")
    (change,) = json.loads(harness("diff", "kjv-small", "fixed", "--json"))["changes"]
    assert (change["ref"], change["after"], change["words"][1]) == (
        "jn.11.35",
        "Jesus wept aloud.",
        {"op": "delete", "text": "wept."},
    )
    harness("build")
    assert not Path("dist/sources/fixed/api/v1/proofs").exists()
    assert "for up to a year" in harness("pin", "fixed", "--default")
    assert "pinned already" in harness("pin", "fixed", status=1)
    harness("build")
    harness("verify")
    assert load("dist/api/v1/verses/jn.11.35")["text"] == "Jesus wept aloud."
    assert load("dist/sources/kjv-small/api/v1/proofs/jn.11.35")["sha256"] == cited
    assert not Path("dist/sources/fixed").exists()


def test_revising_with_no_export_says_how_to_restore(corpus, small_site):
    edit(corpus / "kjv-small/43-jn.tsv", "Jesus wept.", "Jesus slept.")
    assert "harness ingest kjv-small URL" in harness("revise", "kjv-small", "fixed")
    assert "Jesus slept." in (corpus / "fixed/43-jn.tsv").read_text()
    for path in corpus.glob("kjv-small/*.tsv"):
        path.unlink()
    assert "must have" in harness("ingest", "kjv-small", save("John 1:1 a"), status=1)
    harness("ingest", "kjv-small", small_site / "exports/kjv.jsonl.gz")
    harness("build")


def test_a_draft_that_is_ingested_again_loses_only_its_text(corpus):
    harness("ingest", "mine", save("John 1:1 a\nJude 1:1 z"), "--draft")
    harness("layer", "add", "audio", save("John 1,https://example.org/1.mp3", "audio.csv"), "--source", "mine")
    recordings = (corpus / "mine/layers/audio.tsv").read_bytes()
    (corpus / "mine/to-do.txt").write_text("Ask about verse 1")
    said = harness("ingest", "mine", save("John 1:1 b"), "--draft")
    (kept,) = (corpus / "mine/replaced-layers").iterdir()
    assert kept.read_bytes() == recordings and kept.name in said
    harness("ingest", "mine", save("John 1:1 c"))
    assert kept.exists() and (corpus / "mine/to-do.txt").read_text() == "Ask about verse 1"
    assert [path.name for path in corpus.glob("mine/*.tsv")] == ["43-jn.tsv"]
    assert not list(corpus.glob("mine/layers/*"))


def test_a_pinned_source_is_never_replaced_but_a_draft_is(corpus):
    harness("ingest", "mine", save("John 1:1 a"), "--draft")
    assert "in place of the draft" in harness("ingest", "mine", save("John 1:1 b"))
    before = snapshot(corpus)
    assert "never replaced" in harness("ingest", "mine", save("John 1:1 c"), status=1)
    assert "exists already" in harness("revise", "mine", "kjv-small", status=1)
    assert snapshot(corpus) == before


def test_a_command_that_writes_copies_the_bundled_corpus():
    before = snapshot(bundled.CORPUS)
    harness("ingest", "web-1.0", save("John 1:1 a"), "--name", 'A "name"\n[x]')
    assert snapshot(bundled.CORPUS) == before
    assert snapshot("corpus/kjv-1769") == snapshot(bundled.CORPUS / "kjv-1769")
    assert "# layout" in Path("corpus/sources.toml").read_text()
    assert "1 changed" in harness("diff", "web-1.0", "kjv-1769")


@pytest.mark.slow
def test_a_new_site_installs_its_own_program_and_builds(tmp_path):
    harness("init", "site", "--base-url", "https://example.org/bible/")
    assert "already has" in harness("init", "site", status=1)
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-index", "--target", tmp_path / "installed"]
    subprocess.run([*pip, "-r", "requirements.txt"], cwd="site", check=True)
    assert (tmp_path / "installed/generator/_bundled/netlify.toml").exists()
    env = os.environ | {"PYTHONPATH": str(tmp_path / "installed")}
    subprocess.run(
        [tmp_path / "installed/bin/harness", "build", "--layout", "compact"], cwd="site", env=env, check=True
    )
    assert load("site/dist/api/v1/corpus")["merkleRoot"] == ROOT_1769
    assert load("site/dist/.well-known/harness.json")["llms"] == "https://example.org/bible/llms.txt"


@pytest.mark.parametrize("line", ['[sources."kjv-small"]', 'status = "pinned"'])
def test_an_edition_cannot_be_dropped_by_an_edit_of_the_registry(corpus, line):
    harness("ingest", "new", save("John 1:1 a"), "--default")
    shutil.copy(corpus / "sources.toml", "before")
    edit(corpus / "sources.toml", line, "[sources.other]" if "[" in line else "")
    assert "pinned" in harness("build", status=1)


def test_a_mirror_takes_a_sites_title_and_language_with_no_other_setting(corpus):
    Path("theirs/tables").mkdir(parents=True)
    Path("theirs/tables/build.json").write_text('{"title": "Biblia", "language": "es"}')
    site_mirror.take_own_files(corpus, "theirs/exports/rv.jsonl.gz")
    settings = registry.read(corpus).settings
    assert (settings.title, settings.language) == ("Biblia", "es")
