import os
import shutil

import pytest

from generator import bundled
from tests.resolver import asking
from tests.sites import BASE, harness, several_sources, small_corpus


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI allows no skip: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    os.environ["XDG_CACHE_HOME"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def corpus(tmp_path):
    """./corpus, with a few chapters of the KJV pinned as kjv-small."""
    return small_corpus(tmp_path / "corpus")


@pytest.fixture(scope="session")
def small_site(tmp_path_factory):
    home = tmp_path_factory.mktemp("small")
    harness("build", "--corpus", small_corpus(home / "corpus"), "--out", home / "dist", "--base-url", BASE)
    return home / "dist"


@pytest.fixture
def dist(small_site, tmp_path):
    """./dist, a copy of the small site that may be damaged."""
    return shutil.copytree(small_site, tmp_path / "dist")


@pytest.fixture(scope="session")
def whole_site(tmp_path_factory):
    out = tmp_path_factory.mktemp("whole") / "dist"
    harness("build", "--corpus", bundled.CORPUS, "--out", out, "--base-url", BASE)
    yield out
    shutil.rmtree(out)


@pytest.fixture(scope="session")
def layouts(tmp_path_factory):
    """Several sources, built both ways: (full, compact)."""
    home = tmp_path_factory.mktemp("layouts")
    corpus = several_sources(home / "corpus")
    for layout in ("full", "compact"):
        harness("build", "--corpus", corpus, "--out", home / layout, "--base-url", BASE, "--layout", layout)
    return home / "full", home / "compact"


@pytest.fixture(params=["python", "javascript"])
def ask(request):
    return getattr(asking, request.param)
