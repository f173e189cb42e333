import os
import shutil
import ssl
import sys
from functools import cache

import filelock
import jinja2
import pytest

from generator import bundled
from generator.scaffold import wheel
from tests.library import collection
from tests.resolver import asking
from tests.sites import BASE, harness, several_sources, small_corpus
from tests.study import whole

MEMORY_FOLDER, ROOM_NEEDED = "/dev/shm", 10 * 2**30


def pytest_configure():
    """Making and copying sites' files on a disk would take a third of the tests' time."""
    is_linux = sys.platform == "linux" and os.path.isdir(MEMORY_FOLDER)
    is_usable = is_linux and not os.statvfs(MEMORY_FOLDER).f_flag & os.ST_NOEXEC
    if is_usable and shutil.disk_usage(MEMORY_FOLDER).free > ROOM_NEEDED:
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", MEMORY_FOLDER)


def pytest_itemcollected(item):
    if "browser" in item.fixturenames:
        item.add_marker(pytest.mark.slow)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI allows no skip: {report.longrepr}"
    return report


def pytest_sessionfinish(session):
    """Pytest keeps the folders of its last three runs, and a whole Bible is too large to keep."""
    if not hasattr(session.config, "workerinput"):
        for name in ("whole", "whole-study"):
            shutil.rmtree(session.config._tmp_path_factory.getbasetemp() / "shared" / name, ignore_errors=True)


@pytest.fixture(scope="session")
def build_once(tmp_path_factory):
    """`build_once(name, fill)` gives a folder that `fill(folder)` filled once for all workers. Only read it."""
    base = tmp_path_factory.getbasetemp()
    shared = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "shared"
    shared.mkdir(exist_ok=True)

    def build(name, fill):
        folder, done = shared / name, shared / f"{name}.done"
        with filelock.FileLock(shared / f"{name}.lock"):
            if not done.exists():
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                fill(folder)
                done.touch()
        return folder

    return build


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    os.environ["XDG_CACHE_HOME"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session", autouse=True)
def compile_each_template_once():
    """Compiling templates is most of a small build. Each build still reads them, so an edit is seen."""
    compile_template, compiled = jinja2.Environment.compile, {}

    def compile_once(environment, source, name=None, filename=None, **options):
        if not filename:
            return compile_template(environment, source, name, **options)
        # A template is compiled with its translations, and for a sandbox or not.
        key = (source, name, filename, repr(environment.globals.get("ui")), environment.sandboxed)
        if key not in compiled:
            compiled[key] = compile_template(environment, source, name, filename, **options)
        return compiled[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(jinja2.Environment, "compile", compile_once)
        yield


@pytest.fixture(scope="session", autouse=True)
def pack_the_wheel_once():
    """Each `harness init` would compress the whole program again."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(wheel, "pack", cache(wheel.pack))
        yield


@pytest.fixture(scope="session", autouse=True)
def load_certificates_once():
    """Each `httpx.get` would read every certificate again, though no test leaves loopback."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ssl, "create_default_context", cache(ssl.create_default_context))
        yield


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def corpus(tmp_path):
    """./corpus, with a few chapters of the KJV pinned as kjv-small."""
    return small_corpus(tmp_path / "corpus")


@pytest.fixture(scope="session")
def small_site(build_once):
    def fill(home):
        harness("build", "--corpus", small_corpus(home / "corpus"), "--out", home / "dist", "--base-url", BASE)

    return build_once("small", fill) / "dist"


@pytest.fixture
def dist(small_site, tmp_path):
    """./dist, a copy of the small site that may be damaged."""
    return shutil.copytree(small_site, tmp_path / "dist")


@pytest.fixture(scope="session")
def whole_site(build_once):
    def fill(home):
        harness("build", "--corpus", bundled.CORPUS, "--out", home / "dist", "--base-url", BASE)

    return build_once("whole", fill) / "dist"


@pytest.fixture(scope="session")
def whole_study(build_once):
    return whole.make(build_once)


@pytest.fixture(scope="session")
def library(build_once):
    """A folder with corpus/ and dist/, of more editions than a list may hold."""
    return build_once("library", collection.build)


@pytest.fixture(scope="session")
def layouts(build_once):
    """Several sources, built both ways: (full, compact)."""

    def fill(home):
        corpus = several_sources(home / "corpus")
        for layout in ("full", "compact"):
            harness("build", "--corpus", corpus, "--out", home / layout, "--base-url", BASE, "--layout", layout)

    home = build_once("layouts", fill)
    return home / "full", home / "compact"


@pytest.fixture(params=[asking.in_quickjs, pytest.param(asking.in_node, marks=pytest.mark.slow)])
def ask(request):
    return request.param
