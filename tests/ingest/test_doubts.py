from pathlib import Path

import pytest

from generator.store import registry
from tests.ingest.reading import read, save
from tests.sites import harness


def status(source):
    return registry.read(Path("corpus")).entry(source).status


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("The mill {was} old. {old: or, ancient}", "{was}"),
        ("The <i>mill</i>", "<i>"),
        ("The mill<7225>", "<7225>"),
        ("The millH7225 was", "H7225"),
        ("The mill[1] was", "[1]"),
        ("The mill,[a] then", "[a]"),
        ("Salt &amp; light", "&amp;"),
        ("#NAME?", "#NAME?"),
    ],
)
def test_a_text_in_doubt_is_stored_whole_as_a_draft(corpus, text, shown):
    *_, doubt, last = harness("ingest", "test", save(f"John 1:1 {text}")).splitlines()
    assert doubt.startswith("doubt") and f"John 1:1 ({shown})" in doubt
    assert last.endswith("`harness pin test`")
    assert status("test") == "draft"
    assert text in Path("corpus/test/43-jn.tsv").read_text()
    harness("pin", "test")
    assert status("test") == "pinned"


def test_the_translators_brackets_are_no_doubt(corpus):
    assert "doubt" not in harness("ingest", "test", save("John 1:1 It [was] [a] mill (an old one). [[So it is.]]"))
    assert status("test") == "pinned"


def test_a_registered_root_settles_the_doubts(corpus):
    path = save("John 1:1 The mill {was} old.")
    with Path("corpus/sources.toml").open("a") as listing:
        listing.write(f'\n[sources.test]\nroot = "{read(path).root}"\n')
    assert "warning      1 place with what may be a note" in harness("ingest", "test", path)
    assert status("test") == "pinned"


def test_a_mirror_and_a_copy_of_a_pinned_source_are_not_in_doubt(corpus):
    harness("ingest", "test", save("John 1:1 The mill {was} old."))
    harness("ingest", "early", "corpus/test")
    harness("build")
    harness("ingest", "early-mirror", "dist/exports/test.jsonl.gz")
    assert status("early-mirror") == "draft"
    harness("pin", "test")
    harness("build")
    harness("verify", "--strict")
    harness("ingest", "late", "corpus/test")
    harness("ingest", "mirror", "dist/exports/test.jsonl.gz")
    assert [status(source) for source in ("early", "late", "mirror")] == ["draft", "pinned", "pinned"]
