import shutil
from pathlib import Path

import jsonschema
import pytest

from generator import __version__
from generator.build.model import FEW_SOURCES
from tests import servers
from tests.numbering.conftest import shaped
from tests.resolver.asking import in_quickjs
from tests.sites import add_source, edit, harness, load, small_corpus

# (source, ref, edition, its counterpart). A ~ marks an approximate one.
CASES = [
    ("kjv-small", "ps.23.1", "greek", "ps.22.1"),
    ("kjv-small", "ps.23", "greek", "ps.22"),
    ("kjv-small", "ps.23.2-4", "hebrew", "ps.23.2-4"),
    ("kjv-small", "ps.3.1", "hebrew", "ps.3.2"),
    ("kjv-small", "ps.3", "hebrew", "ps.3"),
    ("kjv-small", "ps.10", "greek", "ps.9.22-39"),
    ("kjv-small", "ml.4", "hebrew", "ml.3.19-24"),
    ("kjv-small", "1sm.20.42", "hebrew", "1sm.20.42-21.1"),
    ("kjv-small", "ml.4.1", "greek", None),
    ("kjv-small", "ps.3.2", "odd", "ps.3.1"),
    ("kjv-small", "ps.3.5", "odd", None),
    ("kjv-small", "ps.3.4-6", "odd", "ps.3.4-6"),
    ("kjv-small", "ps.23.1", "odd", "~ps.23.1"),
    ("kjv-small", "ps.10.1", "odd", "~ps.10.1"),
    ("odd", "ps.10.1", "greek", "~ps.9.22"),
    ("hebrew", "ps.3.1", "kjv-small", None),
    ("hebrew", "ml.3", "kjv-small", "ml.3-4"),
    ("hebrew", "ml.3.18-20", "kjv-small", "ml.3.18-4.2"),
    ("greek", "ps.9", "kjv-small", "ps.9-10"),
    ("greek", "ps.23.1", "kjv-small", None),
    ("greek", "ps.22.1", "odd", "~ps.23.1"),
    ("greek", "ezr.11.2", "odd", "ne.1.2"),
    ("odd", "ne.1", "greek", "ezr.11"),
    ("odd", "ps.3.1", "hebrew", "ps.3.2-3"),
    ("odd", "ps.3.4-6", "hebrew", "ps.3.5,ps.3.7"),
    ("odd", "ps.23.1", "greek", "~ps.22.1"),
    ("odd", "ps.23.1", "odd", "ps.23.1"),
    ("kjv-small", "ph.1.16", "odd", "~ph.1.16"),
    ("kjv-small", "ph.1.17-20", "odd", "~ph.1.17-20"),
    ("kjv-small", "ph.1.16-17", "odd", "ph.1.16-17"),
    ("kjv-small", "ph.1.15", "odd", "ph.1.15"),
    ("kjv-small", "ph.1.16", "kjv-small", "ph.1.16"),
]


def test_a_passage_is_found_in_each_numbering(numbered):
    replies = in_quickjs(numbered, [f"/sources/{source}/api/v1/parallel/{ref}" for source, ref, _, _ in CASES])
    for (source, ref, edition, expected), reply in zip(CASES, replies, strict=True):
        (found,) = (each for each in reply.json["editions"] if each["source"] == edition)
        assert (found["ref"] and "~" * found.get("approximate", False) + found["ref"]) == expected, (source, ref)
        assert not [path for path in reply.reads if path.startswith("sources/") and f"/{source}/" not in path]
    assert replies[0].json["editions"][1] == {"source": "greek", "ref": "ps.22.1", "display": "Ψαλμοί 22:1"}
    components = load(numbered / "openapi.json")["components"]
    schema = components["schemas"]["Parallel"]
    jsonschema.validate([reply.json for reply in replies], {"items": schema, "components": components})
    assert "max-age=300" in replies[0].headers["cache-control"]


def test_a_miss_suggests_the_other_numbering(numbered):
    misses = {
        "/sources/hebrew/api/v1/verses/Malachi%204:1": ("chapter_out_of_range", "ml.3.19"),
        "/sources/hebrew/api/v1/verses/ml.4.2-3": ("chapter_out_of_range", "ml.3.20-21"),
        "/sources/hebrew/api/v1/chapters/ml.4": ("chapter_out_of_range", "ml.3.19"),
        "/sources/hebrew/api/v1/resolve/127.39.4.1": ("chapter_out_of_range", "ml.3.19"),
        "/api/v1/parallel/ml.3.19": ("verse_out_of_range", "ml.4.1"),
        "/api/v1/verses/ps.23.7": ("verse_out_of_range", None),
        "/api/v1/verses/ps.23.2-99": ("verse_out_of_range", None),
        "/api/v1/parallel/127.19.0.0": ("ref_unparseable", None),
    }
    assert [(each.json["title"], each.json.get("suggestion")) for each in in_quickjs(numbered, list(misses))] == [
        *misses.values()
    ]


@pytest.mark.slow
def test_a_told_scheme_is_stored_exported_and_verified(corpus):
    Path("psalm.tsv").write_text("".join(f"ps.22.{n}\tWords {n}\n" for n in range(1, 7)))
    assert "the Septuagint's numbers (lxx), judging by" in harness("ingest", "plain", "psalm.tsv")
    assert "numbering" not in Path("corpus/plain/source.toml").read_text()
    assert "(vul), as you said" in harness("ingest", "told", "psalm.tsv", "--numbering", "VUL")
    assert {"format = 2", 'numbering = "vul"'} <= set(Path("corpus/told/source.toml").read_text().splitlines())
    harness("build", "--layout", "compact")
    harness("verify", "dist", "--strict")
    assert "(vul), as you said" in harness("ingest", "mirror", "dist/exports/told.jsonl.gz")
    edit("corpus/told/source.toml", '"vul"', '"rsc"')
    harness("build", "--layout", "compact")
    assert load("dist/sources/told/tables/source.json")["numbering"] == {"ps": "rsc"}
    edit("corpus/told/source.toml", '"rsc"', '"greek"')
    assert "Use one of: eng, org" in harness("build", status=1)


def test_verify_fails_a_changed_table_whatever_the_version(numbered):
    changes = {
        "tables/numbering.json": ('"toFirst":19', '"toFirst":18'),
        "tables/editions/ps.json": ('"scheme":"lxx"', '"scheme":"eng"'),
        "sources/hebrew/tables/source.json": ('"ml":"org"', '"ml":"eng"'),
    }
    dist = shutil.copytree(numbered, Path("dist"))
    for claim in ("tables/build.json", ".well-known/harness.json"):
        edit(dist / claim, f'"version":"{__version__}"', '"version":"9.9.9"')
    for path, (old, new) in changes.items():
        edit(dist / path, old, new)
    report = harness("verify", dist, status=1)
    assert [path for path in changes if f"{path}: wrong " not in report] == []


@pytest.mark.slow
def test_check_covers_the_parallel(numbered):
    dist = shutil.copytree(numbered, Path("dist").absolute())
    with servers.harnessd(dist) as url:
        assert "pass  A verse's parallel" in harness("check", url)
    (dist / "tables/numbering.json").unlink()
    with servers.harnessd(dist) as url:
        assert "FAIL  A verse's parallel" in harness("check", url, status=1)


@pytest.mark.slow
def test_the_reads_do_not_grow_with_the_editions():
    corpus = small_corpus(Path("corpus"), ("ps.23",))
    for n in range(FEW_SOURCES - 1):
        add_source(corpus, f"greek-{n}", shaped({"ps.22": 6}))
    harness("build", "--layout", "compact")
    (reply,) = in_quickjs(Path("dist").absolute(), ["/api/v1/parallel/ps.23.1"])
    assert [each["ref"] for each in reply.json["editions"]] == ["ps.23.1", *["ps.22.1"] * (FEW_SOURCES - 1)]
    assert len(reply.reads) == 4
