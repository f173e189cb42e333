"""A site with the KJV, the Hebrew, the Greek and every layer can be verified, mirrored and hosted."""

import filecmp
import shutil
from pathlib import Path

import pytest

from benchmarks.study import WORST_REQUESTS
from generator import bundled
from generator.hosts.cloudflare import FREE_FILES
from tests import servers
from tests.resolver import asking
from tests.sites import BASE, harness, load
from tests.study.whole import KJV, TEXTS

pytestmark = pytest.mark.slow


def files(folder):
    return sorted(path.relative_to(folder).as_posix() for path in Path(folder).rglob("*") if path.is_file())


def test_it_verifies(whole_study):
    printed = harness("verify", whole_study.dist, "--strict")
    assert printed.count("agree with the root") == 1 + len(TEXTS)


def test_its_exports_alone_make_the_same_site(whole_study):
    exports = whole_study.dist / "exports"
    harness("init", ".", "--empty")
    for source in (KJV, *TEXTS):
        harness("ingest", source, exports / f"{source}.jsonl.gz")
    # An edition that is only registered has no text, and so no export. It is a setting of the site.
    registered = "".join((bundled.CORPUS / "sources.toml").read_text().partition("[sources.kjv-1611]")[1:])
    with Path("corpus/sources.toml").open("a") as registry:
        registry.write(f"\n{registered}")
    harness("build", "--base-url", BASE, "--layout", "compact")
    assert files("dist") == files(whole_study.dist)
    assert filecmp.cmpfiles("dist", whole_study.dist, files("dist"), shallow=False)[1:] == ([], [])
    shutil.rmtree("dist")


def test_it_fits_cloudflares_free_plan(whole_study):
    printed = harness("host", "cloudflare", whole_study.dist, "--out", "project")
    assert "Cloudflare's" not in printed, "it warns of a limit"
    assets = files("project/assets")
    assert len(assets) <= FREE_FILES
    assert sum(line.startswith("/") for line in Path("project/assets/_headers").read_text().splitlines()) <= 100
    # The Worker's routes stand in for redirects.
    assert "_redirects" not in assets and len(load("project/wrangler.json")["assets"]["run_worker_first"]) <= 100
    shutil.rmtree("project")


def test_it_passes_check_on_harnessd(whole_study):
    with servers.harnessd(whole_study.dist) as origin:
        printed = harness("check", origin)
    passed = [line for line in printed.splitlines() if line.startswith("pass")]
    for subject in ("cross references", "words", "lexicon"):
        assert any(subject in line.lower() for line in passed), printed


def test_the_worst_requests_are_within_50_reads_and_alike_in_both_engines(whole_study):
    asking.in_both_engines(whole_study.dist, WORST_REQUESTS)
    cold = asking.in_node(whole_study.dist, [{"target": each, "failing": "no file"} for each in WORST_REQUESTS])
    for target, reply in zip(WORST_REQUESTS, cold, strict=True):
        assert reply.status == 200 and 0 < len(reply.reads) <= 50, target
