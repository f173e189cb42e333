"""What a correction takes over from the source that it supersedes, and what readers are told."""

from dataclasses import replace
from pathlib import Path

import pytest

from generator.model.edition import Metadata, Predecessor
from generator.store import folder
from tests.ingest.reading import save
from tests.layers.marked import MARKS, marked
from tests.sites import add_source, edit, harness, load, small_corpus, snapshot

OLD = Metadata("Mine", "en-GB", "ltr", "CC0", "By hand", {"jn": "Johannes"}, numbering="eng")


@pytest.fixture
def corpus():
    Path("corpus").mkdir()
    Path("corpus/sources.toml").write_text('format = 1\ndefault = "old"\n[site]\nlayout = "compact"\n')
    add_source(Path("corpus"), "old", replace(marked(), metadata=OLD))


def corrected():
    lines = "".join(f"{ref}\t{text}\n" for ref, text in marked().verses())
    return save("ref\ttext\n" + lines.replace("green pastures", "grassy fields"), "new.tsv")


def listed(path="dist/api/v1/sources"):
    return {each["id"]: (each.get("supersedes"), each.get("supersededBy")) for each in load(path)["sources"]}


def test_a_replacement_keeps_the_metadata_and_the_rows_that_still_fit(corpus):
    before = snapshot("corpus/old")
    output = harness("ingest", "new", corrected(), save('{"license": "MIT"}', "meta.json"), "--replaces", "old")
    new = folder.read_edition(Path("corpus/new"))
    assert new.metadata == replace(OLD, supersedes=Predecessor("old", marked().root))
    assert new.layers["markup"].chapters == {"ps.23": MARKS["ps.23"][1:4], "jn.3": MARKS["jn.3"]}
    assert (
        "whose words changed: the title of Psalms 23, Psalms 23:2" in output and "though the input says: MIT" in output
    )
    assert snapshot("corpus/old") == before
    harness("ingest", "named", "new.tsv", "--replaces", "old", "--name", "Other")
    assert folder.read_metadata(Path("corpus/named")).name == "Other"


def test_only_a_pinned_source_is_replaced(corpus):
    harness("ingest", "draft", corrected(), "--draft")
    before = snapshot("corpus")
    assert "needs a pinned source" in harness("ingest", "new", "new.tsv", "--replaces", "draft", status=1)
    assert "has no source 'other'" in harness("ingest", "new", "new.tsv", "--replaces", "other", status=1)
    assert snapshot("corpus") == before


def test_readers_are_told_once_the_revision_is_pinned(corpus):
    harness("build")
    edit("corpus/old/19-ps.tsv", "green pastures", "grassy fields")
    warning = "made for other words in Psalms 23:2, so it is not published"
    assert warning in harness("revise", "old", "new")
    harness("build")
    before, page = snapshot("dist"), Path("dist/foundation/ps/23/index.html")
    assert listed() == {"old": (None, None), "new": (None, None)} and "superseded" not in page.read_text()

    assert warning in harness("pin", "new")
    harness("build")
    assert listed() == {"old": (None, ["new"]), "new": ("old", None)}
    assert 'superseded by <a href="/sources/new/foundation/ps/23">new</a>' in page.read_text()
    assert "superseded by new" in Path("dist/index.html").read_text()
    assert [each["supersededBy"] for each in load("dist/tables/editions/ps.json")] == [["new"], []]
    changed = {path for path, content in snapshot("dist").items() if before.get(path) != content}
    assert {path for path in changed if path.startswith(("api/", "exports/old"))} == {"api/v1/sources"}
    harness("build", "--out", "fresh")
    assert snapshot("fresh") == snapshot("dist")
    harness("verify", "--strict")


@pytest.mark.slow
def test_a_mirror_keeps_the_record_and_verify_holds_the_list_to_it(corpus):
    harness("ingest", "new", corrected(), "--replaces", "old")
    harness("build")
    harness("init", "mirror", "--empty")
    for source in ("old", "new"):
        harness("ingest", source, f"dist/exports/{source}.jsonl.gz", "--corpus", "mirror/corpus")
        assert snapshot(f"mirror/corpus/{source}").get(folder.SUPERSEDES) == snapshot(f"corpus/{source}").get(
            folder.SUPERSEDES
        )
    for path in ("dist/api/v1/sources", "dist/sources/new/api/v1/sources"):
        edit(path, ',"supersedes":"old"', "")
        edit(path, ',"supersededBy":["new"]', "")
    assert "wrong supersedes for new" in harness("verify", status=1)


@pytest.mark.slow
def test_another_text_under_the_old_id_is_not_superseded(corpus):
    harness("ingest", "new", corrected(), "--replaces", "old")
    edit("corpus/new/supersedes.json", marked().root, "0" * 64)
    harness("build")
    assert listed() == {"old": (None, None), "new": (None, None)}
    harness("verify", "--strict")


def test_a_revision_stays_at_format_1_and_keeps_its_record_when_given_another_text():
    small_corpus(Path("corpus"), ["jd.1"])
    harness("revise", "kjv-small", "new")
    assert all("format = 1" in path.read_text() for path in Path("corpus").rglob("*.toml"))
    harness("ingest", "new", corrected(), "--draft")
    assert folder.read_predecessor(Path("corpus/new")).source == "kjv-small"
    edit("corpus/new/supersedes.json", "kjv-small", "<b>")
    assert "supersedes.json is damaged" in harness("build", status=1)
